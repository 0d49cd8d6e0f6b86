package io.codaprof.internal.predict.calibrate;

import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.predict.machine.Machine;
import io.codaprof.internal.predict.machine.Processors;
import io.codaprof.internal.predict.network.Line;
import io.codaprof.internal.predict.network.SimpleNetwork;
import io.codaprof.internal.predict.replay.Amount;
import io.codaprof.internal.predict.replay.Prediction;
import io.codaprof.internal.predict.replay.Replay;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceException;
import io.codaprof.internal.trace.walk.TraceWalk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How a run really went, beside its replay on the machine that traced it. The arrays hold seconds
 * by rank for the whole life of a JVM, and are empty where those are unknown.
 *
 * @param check empty if none was possible
 * @param whyUnchecked in that case, the cause
 * @param collections the pauses that the logs lack
 * @param compilers the time of the JIT compilers
 */
@SuppressWarnings("ArrayRecordComponent") // Nobody changes or compares them.
public record TracedRun(
    Optional<SelfCheck> check, String whyUnchecked, double[] collections, double[] compilers) {
  private static final long USUAL_EAGER_LIMIT = 128 << 10;

  /** Takes a trace that can be replayed, and the directory for a replay's temporary file. */
  public static TracedRun of(Trace trace, Path scratch, Progress progress) throws IOException {
    boolean timed = trace.hasClockTimes();
    double[] collections =
        timed ? new double[1] : RunProfile.jvmSeconds(trace, Inferred.JVM_GC_SECONDS);
    double[] compilers = RunProfile.jvmSeconds(trace, Inferred.JVM_JIT_SECONDS);
    try {
      SelfCheck check =
          timed ? againstLogs(trace, scratch, progress) : againstProfile(trace, scratch, progress);
      if (!(check.measured() > 0)) {
        throw new TraceException("the traced run took no time.");
      }
      return new TracedRun(Optional.of(check), "", collections, compilers);
    } catch (TraceException e) {
      // Even a deadlock is no error here: it may come from the guess at the eager limit.
      return new TracedRun(
          Optional.empty(), String.valueOf(e.getMessage()), collections, compilers);
    }
  }

  private static SelfCheck againstLogs(Trace trace, Path scratch, Progress progress)
      throws IOException {
    TraceWalk walk = TraceWalk.of(trace);
    Placement placement =
        new Placement(
            IntStream.range(0, walk.ranks())
                .mapToObj(rank -> Objects.requireNonNull(walk.header(rank)))
                .toList());
    MessageTimer timer = new MessageTimer(walk, placement.nodes);
    walk.run(timer);
    // A replay charges three latencies for a rendezvous.
    int latencies = isNeverEager(trace) ? 3 : 1;
    Line within = timer.withinNode.line(Line.USUAL_WITHIN_NODE, latencies);
    Line between = timer.betweenNodes.line(Line.USUAL_BETWEEN_NODES, latencies);
    Prediction replay =
        Replay.run(trace, machine(trace, placement, within, between), scratch, progress);
    double ownWork =
        replay.ranks().stream().mapToDouble(rank -> rank.seconds(Amount.OWN_WORK)).max().orElse(0);
    return new SelfCheck(
        replay.tracedSeconds() - ownWork,
        replay.seconds(),
        true,
        placement.cores(),
        timer.withinNode.count() + timer.betweenNodes.count(),
        within,
        between);
  }

  /** Such logs name no cores, so each rank replays on its own, and sharing sets a lower bound. */
  private static SelfCheck againstProfile(Trace trace, Path scratch, Progress progress)
      throws IOException {
    List<Header> ranks =
        RunProfile.read(trace, profile -> RunProfile.headers(profile, trace.header().ranks()))
            .orElse(List.of());
    Optional<Double> measured = RunProfile.read(trace, RunProfile::seconds);
    if (ranks.isEmpty() || measured.isEmpty()) {
      throw new TraceException(
          "logs of format 1 have no clock times, and no profile of all their ranks lies beside them."
              + " Trace again.");
    }
    Placement placement = new Placement(ranks);
    Line within = Line.USUAL_WITHIN_NODE;
    Line between = Line.USUAL_BETWEEN_NODES;
    Prediction replay =
        Replay.run(trace, machine(trace, placement, within, between), scratch, progress);
    double replayed = Math.max(replay.seconds(), placement.leastSeconds(replay));
    return new SelfCheck(measured.get(), replayed, false, placement.cores(), 0, within, between);
  }

  /** Nothing in it comes from the length of the run, or the check could not fail. */
  private static Machine machine(Trace trace, Placement placement, Line within, Line between) {
    return new Machine(
        "the traced machine",
        Processors.of(1),
        0,
        isNeverEager(trace) ? -1 : USUAL_EAGER_LIMIT,
        ranks -> new SimpleNetwork(rank -> placement.nodes[rank], within, between),
        Machine.TRACED_CORES);
  }

  private static boolean isNeverEager(Trace trace) {
    return "multicore".equals(trace.header().attributes().get(Attributes.DEVICE));
  }
}
