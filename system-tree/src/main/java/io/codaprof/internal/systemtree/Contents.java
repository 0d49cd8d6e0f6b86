package io.codaprof.internal.systemtree;

import java.util.ArrayList;
import java.util.List;

/** What a node holds: processes by ascending rank, then child nodes by ascending name. */
final class Contents {
  final List<ProcessRun> processes;
  final List<NodeRun> children;

  // These cover everything below the node.
  final int recordCount;
  final int nodeLevels;
  final long processCount;
  final long locationCount;
  final long elementCount;
  final long lowestRank;
  final long highestRank;

  /** Takes the lists over. Only records from a faulty sender can overflow the exact arithmetic. */
  Contents(List<ProcessRun> processes, List<NodeRun> children) {
    this.processes = processes;
    this.children = children;
    int records = processes.size() + children.size();
    int levels = 0;
    long ranks = 0;
    long locations = 0;
    long elements = 0;
    long lowest = Long.MAX_VALUE;
    long highest = Long.MIN_VALUE;
    for (ProcessRun run : processes) {
      ranks += run.count();
      locations += (long) run.count() * run.locations();
      elements = Math.addExact(elements, run.elementCount());
      lowest = Math.min(lowest, run.firstRank());
      highest = Math.max(highest, run.lastRank());
    }
    for (NodeRun run : children) {
      Contents first = run.contents();
      long reach = Math.multiplyExact(run.step().ranks(), run.count() - 1);
      records += first.recordCount;
      levels = Math.max(levels, first.nodeLevels + 1);
      ranks += first.processCount * run.count();
      locations += first.locationCount * run.count();
      elements = Math.addExact(elements, run.elementCount());
      lowest = Math.min(lowest, Math.addExact(first.lowestRank, Math.min(reach, 0)));
      highest = Math.max(highest, Math.addExact(first.highestRank, Math.max(reach, 0)));
    }
    recordCount = records;
    nodeLevels = levels;
    processCount = ranks;
    locationCount = locations;
    elementCount = elements;
    lowestRank = lowest;
    highestRank = highest;
  }

  Contents shifted(Shift shift) {
    List<ProcessRun> movedProcesses = new ArrayList<>(processes.size());
    for (ProcessRun run : processes) {
      movedProcesses.add(
          new ProcessRun(
              run.firstRank() + shift.ranks(), run.count(), run.stride(), run.locations()));
    }
    List<NodeRun> movedChildren = new ArrayList<>(children.size());
    Shift inner = shift.oneLevelDown();
    for (NodeRun run : children) {
      NodeName name = run.name().plus(shift.names(0));
      movedChildren.add(new NodeRun(name, run.count(), run.step(), run.contents().shifted(inner)));
    }
    return new Contents(movedProcesses, movedChildren);
  }

  /**
   * Whether all names below stay in range, distinct and sorted under every shift up to this one.
   * Counting can make {@code n9} and {@code n09} meet at {@code n10}. Names that have met or
   * swapped never get back in order, so it is enough to try the largest shift.
   */
  boolean namesAscendUpTo(Shift shift) {
    NodeName previous = null;
    for (NodeRun run : children) {
      NodeName first = run.name().plus(shift.names(0));
      if (previous != null && previous.compareTo(first) >= 0) {
        return false;
      }
      previous = first.plus(run.count() - 1L);
      Shift inner = shift.oneLevelDown().plus(run.step().times(run.count() - 1));
      if (previous.digits() > NodeName.MAX_DIGITS || !run.contents().namesAscendUpTo(inner)) {
        return false;
      }
    }
    return true;
  }
}
