package io.codaprof.internal.mpj;

import io.codaprof.internal.Log;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.finalization.Finalization;
import io.codaprof.internal.finalization.FinalizationRole;
import io.codaprof.internal.finalization.Outcome;
import io.codaprof.internal.finalization.Participant;
import io.codaprof.internal.finalization.RankIdentity;
import io.codaprof.internal.finalization.SnapshotSaver;
import io.codaprof.internal.mpj.tracing.RankTrace;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.snapshot.RankList;
import io.codaprof.internal.unification.Neighbours;
import io.codaprof.internal.unification.Transport;
import io.codaprof.internal.waiting.WaitAnalysis;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One rank's part in finalization. */
final class RankFinalization implements Participant {
  static final Duration SUSPICIOUS_WAIT = Duration.ofMinutes(1);
  private static final Duration LONG_WAIT = Duration.ofSeconds(15);
  private static final int MOST_IDLE_RULES = 10;

  private final Measurement measurement;
  private final Settings settings;
  private final RankIdentity identity;
  private final SnapshotSaver saver;
  private final String lastCall;
  private final @Nullable RankTrace trace;
  private final long beganAt = System.nanoTime();
  private @Nullable Node arrival;
  private @Nullable RankRecording recording;
  private @Nullable ExperimentDirectory directory;
  private @Nullable Transport opened;
  private boolean joined;
  private boolean saidWaiting;
  private volatile Duration waited = Duration.ZERO;
  private volatile @Nullable ProcessProfile frozen;

  RankFinalization(
      Measurement measurement,
      RankIdentity identity,
      SnapshotSaver saver,
      String lastCall,
      @Nullable RankTrace trace) {
    this.trace = trace;
    this.measurement = measurement;
    this.settings = measurement.settings();
    this.identity = identity;
    this.saver = saver;
    this.lastCall = lastCall;
  }

  /** Times the wait for the other ranks, which is the job's serial tail, on this thread. */
  void recordWait(@Nullable RankRecording instants) {
    int region = measurement.regions().define(RegionDef.FINALIZE);
    Recorder recorder = measurement.recorders().current();
    int caller = recorder.currentNode().id;
    arrival = recorder.enter(region);
    if (instants != null && instants.isOfThisThread()) {
      instants.arrives(caller, recorder.currentNode().id);
      recording = instants;
    }
  }

  /** Finalizes with the other ranks, or else saves a snapshot. */
  void run(Transport transport) {
    opened = transport;
    FinalizationRole role = role();
    joined = true;
    Outcome outcome = Finalization.run(transport, role, this);
    measurement.estimator().setIdle(false);
    if (outcome.failure().isPresent()) {
      endWait();
      saver.afterFailure(outcome.failure().get(), identity, frozen);
    } else {
      saver.discard();
      if (outcome.summary().isPresent() && settings.get(Setting.SUMMARY)) {
        Log.info(outcome.summary().get().text());
      }
    }
    if (outcome.summary().isPresent()) {
      for (String warning :
          measurement.eventMetrics().warningsOfMissing(outcome.summary().get().metrics())) {
        Log.warn(warning);
      }
    }
    if (identity.rank() == 0) {
      reportIdleRules();
    }
  }

  /** Releases the other ranks after a failure, unless the attempt got far enough to do that. */
  static void withdraw(
      @Nullable RankFinalization attempt, Binding mpj, Settings settings, Throwable cause) {
    try {
      if (mpj.state() == Binding.State.RUNNING && (attempt == null || !attempt.joined)) {
        // Opening may be collective, so it must not happen twice.
        Transport opened = attempt == null ? null : attempt.opened;
        Finalization.withdraw(
            opened == null ? MpjTransport.open(mpj, Channel.FINALIZATION_TAG) : opened,
            settings.get(Setting.TIMEOUT),
            cause);
      }
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      // The others say for whom they wait, and save.
    }
  }

  /** When this rank arrived, by {@link System#nanoTime}. */
  long beganAt() {
    return beganAt;
  }

  /** How long this rank has waited for the others to arrive. */
  Duration waited() {
    return waited;
  }

  /** The final profile, once all ranks have arrived. */
  @Nullable ProcessProfile frozen() {
    return frozen;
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

  private FinalizationRole role() {
    String runId = settings.get(Setting.RUN_ID);
    return new FinalizationRole(
        settings.get(Setting.AGGREGATION),
        settings.keeping(),
        settings.get(Setting.COMPRESS),
        settings.get(Setting.TIMEOUT),
        Map.of(
            Setting.AGGREGATION.variable(), settings.get(Setting.AGGREGATION).keyword(),
            Setting.MAX_CALLPATH_DEPTH.variable(),
                settings.get(Setting.MAX_CALLPATH_DEPTH).toString(),
            Setting.CLUSTER_TOLERANCE.variable(),
                settings.get(Setting.CLUSTER_TOLERANCE).toString(),
            Setting.MAX_CLUSTERS.variable(), settings.get(Setting.MAX_CLUSTERS).toString(),
            Setting.RUN_ID.variable(), runId),
        identity.fileAttributes(settings),
        identity.systemPath(settings));
  }

  @Override
  public void stillWaiting(Duration soFar, int[] absent) {
    waited = soFar;
    if (!saidWaiting && absent.length > 0 && soFar.compareTo(LONG_WAIT) >= 0) {
      saidWaiting = true;
      Log.info(waitMessage(identity.rank(), identity.ranks(), absent, soFar, lastCall));
    }
  }

  /** A rank hears only its neighbours in the tree, and so nothing of those below an absent one. */
  static String waitMessage(int rank, int ranks, int[] absent, Duration soFar, String call) {
    int[] unheard =
        Arrays.stream(absent)
            .filter(peer -> peer > rank)
            .flatMap(
                child ->
                    IntStream.range(
                        child + 1, Math.min(ranks, child + Integer.lowestOneBit(child))))
            .toArray();
    return "rank "
        + rank
        + " has waited "
        + soFar.toSeconds()
        + " s in "
        + call
        + " for "
        + RankList.phrase(absent)
        + (unheard.length == 0 ? "" : ", and perhaps " + RankList.phrase(unheard))
        + ". Every rank must call "
        + call
        + ".";
  }

  @Override
  public ProcessProfile freeze() {
    if (recording != null) {
      recording.allHaveArrived();
    }
    endWait();
    ProcessProfile profile = measurement.freeze();
    frozen = profile;
    measurement.estimator().setIdle(true);
    if (trace != null) {
      trace.endThreads(true);
    }
    return profile;
  }

  @Override
  public ProcessProfile analyse(ProcessProfile profile, Neighbours links) throws IOException {
    boolean oneClock = identity.ranks() == 1 || identity.device().equals("multicore");
    return WaitAnalysis.addTo(
        profile, links, recording, trace == null ? null : trace.atEnd(oneClock));
  }

  private void endWait() {
    if (arrival != null) {
      arrival.close();
      arrival = null;
    }
  }

  @Override
  public Path target() throws IOException {
    directory = ExperimentDirectory.create(identity.directory());
    return directory.stagingFile();
  }

  @Override
  public Path publish(Path written) throws IOException {
    return Objects.requireNonNull(directory).publish(written, settings);
  }
}
