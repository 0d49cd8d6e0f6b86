package io.codaprof.internal.systemtree;

import java.util.ArrayList;
import java.util.List;

/**
 * Merges contents with no rank in common: splits runs where they overlap, merges the overlap, and
 * joins neighbours again.
 *
 * <p>Runs are joined as if their members came one by one, each extending the last run where it can.
 * So the records do not remember where earlier merges split them, and like nodes stay joinable.
 */
final class Merger {
  private Merger() {}

  static Contents merge(Contents left, Contents right) {
    return new Contents(
        mergeProcesses(left.processes, right.processes), mergeNodes(left.children, right.children));
  }

  private static List<ProcessRun> mergeProcesses(List<ProcessRun> left, List<ProcessRun> right) {
    if (left.isEmpty() || right.isEmpty()) {
      return left.isEmpty() ? right : left;
    }
    List<ProcessRun> merged = new ArrayList<>(left.size() + right.size());
    ProcessCursor a = new ProcessCursor(left);
    ProcessCursor b = new ProcessCursor(right);
    while (!a.isDone() || !b.isDone()) {
      append(merged, a.rank() < b.rank() ? a.takeBelow(b.rank()) : b.takeBelow(a.rank()));
    }
    return merged;
  }

  private static void append(List<ProcessRun> runs, ProcessRun next) {
    int end = runs.size() - 1;
    if (end >= 0) {
      ProcessRun last = runs.get(end);
      int gap = (int) (next.firstRank() - last.lastRank());
      if (last.locations() == next.locations() && (last.count() == 1 || last.stride() == gap)) {
        int joined = next.stride() == gap ? next.count() : 1;
        runs.set(
            end, new ProcessRun(last.firstRank(), last.count() + joined, gap, last.locations()));
        if (joined < next.count()) {
          runs.add(next.slice(joined, next.count()));
        }
        return;
      }
    }
    runs.add(next);
  }

  private static List<NodeRun> mergeNodes(List<NodeRun> left, List<NodeRun> right) {
    if (left.isEmpty() || right.isEmpty()) {
      return left.isEmpty() ? right : left;
    }
    List<NodeRun> merged = new ArrayList<>(left.size() + right.size());
    NodeCursor a = new NodeCursor(left);
    NodeCursor b = new NodeCursor(right);
    while (!a.isDone() && !b.isDone()) {
      int order = a.name().compareTo(b.name());
      if (order == 0) {
        int overlap = Math.min(a.remaining(), b.remaining());
        appendOverlap(merged, a.take(overlap), b.take(overlap));
      } else {
        append(merged, order < 0 ? a.takeBefore(b.name()) : b.takeBefore(a.name()));
      }
    }
    NodeCursor rest = a.isDone() ? b : a;
    while (!rest.isDone()) {
      append(merged, rest.take(rest.remaining()));
    }
    return merged;
  }

  /** Merges two runs over the same nodes: at once if they advance in step, else node by node. */
  private static void appendOverlap(List<NodeRun> runs, NodeRun a, NodeRun b) {
    Shift step = a.step();
    if (step.sameAs(b.step())) {
      Contents both = merge(a.contents(), b.contents());
      if (step.nameLevels() == 0 || both.namesAscendUpTo(step.times(a.count() - 1))) {
        append(runs, new NodeRun(a.name(), a.count(), step, both));
        return;
      }
    }
    for (int i = 0; i < a.count(); i++) {
      Contents both = merge(a.contentsOf(i), b.contentsOf(i));
      append(runs, new NodeRun(a.name().plus(i), 1, Shift.NONE, both));
    }
  }

  private static void append(List<NodeRun> runs, NodeRun next) {
    int end = runs.size() - 1;
    if (end >= 0 && runs.get(end).name().stepsTo(next.name()) == runs.get(end).count()) {
      NodeRun last = runs.get(end);
      Shift gap = Shift.between(last.contents(), next.contents());
      if (gap != null && (last.count() == 1 || gap.sameAs(last.step().times(last.count())))) {
        Shift step = last.count() == 1 ? gap : last.step();
        int joined = next.step().sameAs(step) ? next.count() : 1;
        runs.set(end, new NodeRun(last.name(), last.count() + joined, step, last.contents()));
        if (joined < next.count()) {
          runs.add(next.slice(joined, next.count()));
        }
        return;
      }
    }
    runs.add(next);
  }

  private static final class ProcessCursor {
    private final List<ProcessRun> runs;
    private int run;
    private int taken;

    ProcessCursor(List<ProcessRun> runs) {
      this.runs = runs;
    }

    boolean isDone() {
      return run == runs.size();
    }

    long rank() {
      return isDone() ? Long.MAX_VALUE : runs.get(run).rank(taken);
    }

    ProcessRun takeBelow(long rank) {
      ProcessRun current = runs.get(run);
      int end = current.countBelow(rank);
      ProcessRun slice = current.slice(taken, end);
      taken = end % current.count();
      run += end / current.count();
      return slice;
    }
  }

  private static final class NodeCursor {
    private final List<NodeRun> runs;
    private int run;
    private int taken;

    NodeCursor(List<NodeRun> runs) {
      this.runs = runs;
    }

    boolean isDone() {
      return run == runs.size();
    }

    NodeName name() {
      return runs.get(run).name().plus(taken);
    }

    /** The nodes left in the current run. */
    int remaining() {
      return runs.get(run).count() - taken;
    }

    NodeRun takeBefore(NodeName name) {
      return take(runs.get(run).countBefore(name) - taken);
    }

    NodeRun take(int count) {
      NodeRun slice = runs.get(run).slice(taken, taken + count);
      taken += count;
      if (remaining() == 0) {
        run++;
        taken = 0;
      }
      return slice;
    }
  }
}
