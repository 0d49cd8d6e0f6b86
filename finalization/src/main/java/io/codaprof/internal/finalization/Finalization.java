package io.codaprof.internal.finalization;

import io.codaprof.internal.Log;
import io.codaprof.internal.profile.KeptProcesses;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.unification.Failure;
import io.codaprof.internal.unification.InProcessNetwork;
import io.codaprof.internal.unification.Neighbours;
import io.codaprof.internal.unification.StartBarrier;
import io.codaprof.internal.unification.Transport;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns the profiles of all ranks into one CUBE file. See docs/architecture.md. */
public final class Finalization {

  private Finalization() {}

  /**
   * Finalizes together with all other ranks. It never throws, and waits without a deadline only for
   * ranks yet to call it.
   */
  public static Outcome run(Transport transport, FinalizationRole job, Participant participant) {
    // An interrupt that the program left pending would close the file's channel.
    boolean interrupted = Thread.interrupted();
    Neighbours links = null;
    Summary summary = null;
    String error = null;
    try {
      links = new Neighbours(transport, job.timeout());
      summary = takePart(links, job, participant);
    } catch (Throwable thrown) {
      error = describe(links, thrown);
    }
    try {
      // Without links the others would take this rank for a late one, so they get a second try.
      links = links == null ? new Neighbours(transport, job.timeout()) : links;
      error = links.conclude(error);
    } catch (Throwable thrown) {
      // A summary means that the file is in place, whatever became of the farewell.
      error = error != null || summary != null ? error : describe(links, thrown);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return new Outcome(Optional.ofNullable(error), Optional.ofNullable(summary));
  }

  /** Tells the others that this rank failed before it could take part. They would wait for ever. */
  public static void withdraw(Transport transport, Duration timeout, Throwable cause) {
    Neighbours links = new Neighbours(transport, timeout);
    links.conclude(describe(links, cause));
  }

  /**
   * Runs the same pipeline on this thread, over any number of processes in any order. Their ranks
   * may have gaps. It never throws.
   */
  public static Outcome write(Collection<RankProfile> processes, ProfileTarget output) {
    return write(processes, KeptProcesses.ALL, output);
  }

  /** Writes a profile on this thread, keeping only some of the processes in full. */
  public static Outcome write(
      Collection<RankProfile> processes, KeptProcesses keeping, ProfileTarget output) {
    try {
      long start = System.nanoTime();
      Neighbours links = alone();
      SelectedProcesses selected = SelectedProcesses.from(links, sorted(processes), keeping);
      Summary summary =
          new Pipeline(links, selected.processes()).write(selected.describedIn(output), start);
      return new Outcome(Optional.empty(), Optional.of(summary));
    } catch (Throwable thrown) {
      return new Outcome(Optional.of(Failure.describe("Coda", thrown)), Optional.empty());
    }
  }

  /** The links of a job of one rank, which never waits. */
  static Neighbours alone() {
    return new Neighbours(new InProcessNetwork(1).transport(0), Duration.ofMinutes(1));
  }

  private static @Nullable Summary takePart(
      Neighbours links, FinalizationRole job, Participant participant) throws IOException {
    Map<String, String> settings = new TreeMap<>(job.mustAgree());
    settings.putIfAbsent(Setting.AGGREGATION.variable(), job.aggregation().keyword());
    settings.put(Setting.KEEP_PROCESSES.variable(), job.keeping().text());
    links.whileWaiting(new WaitReporter(participant, links));
    StartBarrier.await(links, settings);
    links.whileWaiting(null);

    long arrived = System.nanoTime();
    ProcessProfile frozen = participant.freeze();
    links.keepAlive();
    RankProfile own =
        new RankProfile(links.rank(), job.systemPath(), participant.analyse(frozen, links));
    SelectedProcesses selected = SelectedProcesses.from(links, List.of(own), job.keeping());
    Pipeline pipeline = new Pipeline(links, selected.processes());
    if (!links.isRoot()) {
      pipeline.send();
      return null;
    }
    ProfileTarget output =
        new ProfileTarget(
            target(participant), job.aggregation(), job.compress(), job.fileAttributes());
    Summary summary = pipeline.write(selected.describedIn(output), arrived);
    try {
      return summary.movedTo(participant.publish(output.file()));
    } catch (IOException e) {
      throw new Failure(
          "the profile is complete in "
              + output.file()
              + ", but rank 0 could not give it its name ("
              + e
              + "). Rename it yourself.");
    }
  }

  private static Path target(Participant participant) throws Failure {
    try {
      return participant.target();
    } catch (IOException e) {
      // Its message already names cause and remedy.
      throw new Failure("rank 0 " + e.getMessage());
    }
  }

  private static List<RankProfile> sorted(Collection<RankProfile> processes) throws Failure {
    if (processes.isEmpty()) {
      throw new Failure("there is no process to write. Give at least one profile.");
    }
    List<RankProfile> sorted = new ArrayList<>(processes);
    Collections.sort(sorted);
    for (int i = 1; i < sorted.size(); i++) {
      if (sorted.get(i).rank() == sorted.get(i - 1).rank()) {
        throw new Failure(
            "two profiles have rank " + sorted.get(i).rank() + ". Combine only those of one run.");
      }
    }
    return sorted;
  }

  private static String describe(@Nullable Neighbours links, Throwable thrown) {
    try {
      return Failure.describe(links == null ? "this rank" : "rank " + links.rank(), thrown);
    } catch (OutOfMemoryError stillFull) {
      return "a rank ran out of memory. Give the JVM more with -Xmx.";
    }
  }

  /** Tells the participant how long arrival has taken. Its trouble must not cost the profile. */
  private static final class WaitReporter implements Runnable {
    private static final long INTERVAL_NANOS = 900_000_000;

    private final Participant participant;
    private final Neighbours links;
    private final long start = System.nanoTime();
    private long dueNanos = INTERVAL_NANOS;

    WaitReporter(Participant participant, Neighbours links) {
      this.links = links;
      this.participant = participant;
    }

    @Override
    public void run() {
      long waited = System.nanoTime() - start;
      if (waited >= dueNanos) {
        dueNanos = waited + INTERVAL_NANOS;
        try {
          participant.stillWaiting(Duration.ofNanos(waited), links.absent());
        } catch (RuntimeException | Error e) {
          dueNanos = Long.MAX_VALUE;
          Log.warn("while waiting for the other ranks: " + e);
        }
      }
    }
  }
}
