package io.codaprof.internal.traces.analyze;

import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.chains.Chains;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.walk.TraceWalk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The waiting, the delay costs and the critical path of one trace. */
public final class TraceAnalysis {
  /** A disturbance is told from this part of a rank's run. */
  private static final double NOTABLE = 0.01;

  private final Trace trace;
  private final long logBytes;
  private final TraceWalk walk;
  private final Results results;

  private TraceAnalysis(Trace trace) throws IOException {
    this.trace = trace;
    // First, so that an analysis of logs that still grow never passes for a later state's.
    logBytes = Analysed.logBytes(trace.folder());
    walk = TraceWalk.of(trace);
    results = new Results(walk);
  }

  /** Walks the trace once, and then reads backwards what it has left in {@code scratch}. */
  public static TraceAnalysis of(Trace trace, Path scratch, Progress progress) throws IOException {
    TraceAnalysis analysis = new TraceAnalysis(trace);
    Results results = analysis.results;
    try (Chains chains = new Chains(scratch);
        DelayCosts costs = new DelayCosts(results, scratch)) {
      ThreadCourse.Moment end =
          new WaitFinder(analysis.walk, results, chains, costs::note, progress).run();
      chains.follow(
          end.chain(), (thread, path, nanos) -> results.ofThread(thread).critical[path] += nanos);
      costs.settle(analysis.walk.threads());
    }
    return analysis;
  }

  public long events() {
    return walk.events();
  }

  /** Sentences on what makes the results less exact, beyond logs that are partial. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (walk.unmatched() > 0) {
      warnings.add(
          "Sends and receives without a partner in the trace, which count as no waiting: %s."
              .formatted(NumberText.count((double) walk.unmatched())));
    }
    if (walk.largestShift() > NOTABLE * walk.duration()) {
      warnings.add(
          "The hosts' clocks disagreed, so events were moved by up to %s. Shorter waits are uncertain."
              .formatted(NumberText.seconds(walk.largestShift() / 1e9)));
    }
    if (results.flushNanos > NOTABLE * walk.duration() * walk.ranks()) {
      warnings.add(
          "Threads lost %s to flushing the trace, which counts for the regions that they were in."
              .formatted(NumberText.seconds(results.flushNanos / 1e9)));
    }
    return warnings;
  }

  /** Creates a CUBE file that does not exist yet. */
  public void write(Path target) throws IOException {
    new AnalysisFile(walk, results).write(target, trace, logBytes);
  }
}
