package io.codaprof.internal.predict.calibrate;

import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.predict.machine.Machine;
import io.codaprof.internal.predict.machine.Processors;
import io.codaprof.internal.predict.network.Line;
import io.codaprof.internal.predict.network.SimpleNetwork;
import io.codaprof.internal.predict.replay.Replay;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceException;
import io.codaprof.internal.trace.walk.TraceWalk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How a run really went, beside its replay on the machine that traced it. The arrays hold seconds
 * by rank, and are empty where those are unknown.
 *
 * @param check empty if none was possible
 * @param whyUnchecked in that case, a sentence
 * @param ownWork what Coda took from the initial thread to instrument classes and write the log
 * @param compilers the time of the JIT compilers, in the whole life of a JVM
 */
@SuppressWarnings("ArrayRecordComponent") // Nobody changes or compares them.
public record TracedRun(
    Optional<SelfCheck> check,
    String whyUnchecked,
    double[] collections,
    double[] ownWork,
    double[] compilers) {
  private static final double[] UNKNOWN = {};

  /** What is known before the replay. */
  private record Measured(
      double seconds,
      boolean fromLogs,
      Placement placement,
      MessageTimes withinNode,
      MessageTimes betweenNodes) {}

  /** Takes a trace that can be replayed, and the directory for a replay's temporary file. */
  public static TracedRun of(Trace trace, Path scratch, Progress progress) throws IOException {
    int ranks = trace.header().ranks();
    Optional<Measured> measured;
    double[] collections = UNKNOWN;
    double[] ownWork = UNKNOWN;
    if (trace.hasClockTimes()) {
      TraceWalk walk = TraceWalk.of(trace);
      List<Map<String, String>> places =
          IntStream.range(0, ranks)
              .mapToObj(rank -> Objects.requireNonNull(walk.header(rank)).attributes())
              .toList();
      Placement placement = new Placement(places);
      TraceTimes times = new TraceTimes(walk, placement.nodes);
      walk.run(times);
      measured =
          Optional.of(
              new Measured(times.seconds(), true, placement, times.withinNode, times.betweenNodes));
      collections = times.collections;
      ownWork = times.ownWork;
    } else {
      measured =
          RunProfile.read(
                  trace,
                  profile ->
                      new Measured(
                          RunProfile.seconds(profile),
                          false,
                          new Placement(RunProfile.places(profile)),
                          new MessageTimes(),
                          new MessageTimes()))
              .filter(run -> run.placement.nodes.length == ranks);
    }
    Optional<SelfCheck> check = Optional.empty();
    String whyUnchecked = "";
    if (measured.isEmpty()) {
      whyUnchecked =
          "Logs of format 1 have no clock times, and no profile of all their ranks lies beside them."
              + " Trace again.";
    } else if (!(measured.get().seconds > 0)) {
      whyUnchecked = "The traced run took no time.";
    } else {
      try {
        check = Optional.of(replay(trace, measured.get(), scratch, progress));
      } catch (TraceException e) {
        // The guess at the eager limit can make a deadlock that the user's machine does not have.
        whyUnchecked = "On what is known of the traced machine, " + e.getMessage();
      }
    }
    double[] compilers =
        RunProfile.read(trace, profile -> RunProfile.compilerSeconds(profile, ranks))
            .orElse(UNKNOWN);
    return new TracedRun(check, whyUnchecked, collections, ownWork, compilers);
  }

  /** The machine comes from the placement and from single messages, never from the run's length. */
  private static SelfCheck replay(Trace trace, Measured run, Path scratch, Progress progress)
      throws IOException {
    // On multicore every send waits for its receive, which a replay charges three latencies for.
    boolean rendezvous = "multicore".equals(trace.header().attributes().get(Attributes.DEVICE));
    int latencies = rendezvous ? 3 : 1;
    Line within = run.withinNode.line(Line.USUAL_WITHIN_NODE, latencies);
    Line between = run.betweenNodes.line(Line.USUAL_BETWEEN_NODES, latencies);
    Placement placement = run.placement;
    Machine machine =
        new Machine(
            "the traced machine",
            Processors.of(1),
            0,
            rendezvous ? -1 : 128 << 10,
            ranks -> new SimpleNetwork(rank -> placement.nodes[rank], within, between));
    return new SelfCheck(
        run.seconds,
        Replay.run(trace, machine, scratch, progress).seconds(),
        run.fromLogs,
        placement.cores(),
        run.withinNode.count() + run.betweenNodes.count(),
        within,
        between);
  }
}
