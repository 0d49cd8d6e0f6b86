package io.codaprof.internal.mpj;

import io.codaprof.internal.Log;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.finalization.Finalization;
import io.codaprof.internal.finalization.Job;
import io.codaprof.internal.finalization.Outcome;
import io.codaprof.internal.finalization.Participant;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.record.Measurement;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.unification.Transport;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One rank's part in finalization. */
final class Ending implements Participant {
  private static final Duration SUSPICIOUS_WAIT = Duration.ofMinutes(1);
  private static final int MOST_IDLE_RULES = 10;

  private final Measurement measurement;
  private final Settings settings;
  private final String device;
  private final String lastCall;
  private int rank;
  private @Nullable Node arrival;
  private @Nullable ExperimentDirectory directory;
  private boolean saidWaiting;

  Ending(Measurement measurement, String device, String lastCall) {
    this.measurement = measurement;
    this.settings = measurement.settings();
    this.device = device;
    this.lastCall = lastCall;
  }

  /** Finalizes with the other ranks. The wait for them is the job's serial tail, so it is timed. */
  void together(Transport transport) {
    int region = measurement.regions().define(RegionDef.FINALIZE);
    arrival = measurement.recorders().current().enter(region);
    alone(transport);
  }

  /** Finalizes without recording a wait. */
  void alone(Transport transport) {
    rank = transport.rank();
    Outcome outcome = Finalization.run(transport, job(), this);
    if (outcome.failure().isPresent()) {
      Log.error(outcome.failure().get());
    } else if (outcome.summary().isPresent() && settings.get(Setting.SUMMARY)) {
      Log.info(outcome.summary().get().text());
    }
    if (rank == 0) {
      reportIdleRules();
    }
  }

  private void reportIdleRules() {
    List<String> idle = settings.selection().idleRules();
    if (!idle.isEmpty()) {
      int shown = Math.min(idle.size(), MOST_IDLE_RULES);
      Log.warn(
          "these rules matched nothing in the JVM of rank 0; others may load other classes:\n  "
              + String.join("\n  ", idle.subList(0, shown))
              + (shown < idle.size() ? "\n  and " + (idle.size() - shown) + " more" : ""));
    }
  }

  private Job job() {
    String runId = settings.get(Setting.RUN_ID);
    return new Job(
        settings.get(Setting.AGGREGATION),
        settings.get(Setting.COMPRESS),
        settings.get(Setting.TIMEOUT),
        Map.of(
            Setting.AGGREGATION.variable(), settings.get(Setting.AGGREGATION).keyword(),
            Setting.MAX_CALLPATH_DEPTH.variable(),
                settings.get(Setting.MAX_CALLPATH_DEPTH).toString(),
            Setting.RUN_ID.variable(), runId),
        Map.of(
            Attributes.RUN_ID,
            runId.isEmpty() ? ExperimentDirectory.newRunId() : runId,
            Attributes.COMMAND_LINE,
            Launch.commandLine(),
            Attributes.DEVICE,
            device,
            Attributes.JVM,
            System.getProperty("java.vm.name") + " " + System.getProperty("java.version")),
        Placement.of(rank, settings, System.getenv()));
  }

  @Override
  public void stillWaiting(Duration soFar) {
    if (rank == 0 && !saidWaiting && soFar.compareTo(SUSPICIOUS_WAIT) >= 0) {
      saidWaiting = true;
      Log.info("rank 0 waits for the other ranks. Each must call " + lastCall + ".");
    }
  }

  @Override
  public ProcessProfile freeze() {
    if (arrival != null) {
      arrival.close();
    }
    return measurement.freeze();
  }

  @Override
  public Path target() throws IOException {
    directory = ExperimentDirectory.create(settings.get(Setting.EXPERIMENT_DIRECTORY));
    return directory.stagingFile();
  }

  @Override
  public Path publish(Path written) throws IOException {
    return Objects.requireNonNull(directory).publish(written, settings);
  }
}
