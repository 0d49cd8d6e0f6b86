package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.analysis.SpecialRegions;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Which threads stand behind a file's locations. */
public final class Threads {
  private final CubeFile file;
  private final double[] held;
  private final Optional<Metric> counts;
  private final List<LocationGroup> ranks;
  private final boolean allSingle;
  private final long total;
  private final long rankCount;

  /** The call paths that submit tasks. Workers borrow them without a visit. */
  private final BitSet submitters = new BitSet();

  public Threads(CubeFile file) {
    this.file = file;
    held = new double[file.locations().size()];
    boolean shared = false;
    boolean single = true;
    for (Location location : file.locations()) {
      long threads = location.threads();
      held[location.id()] = (double) threads;
      shared |= threads > 1;
      single &= threads == 1;
    }
    allSingle = single;
    counts = shared ? ReportMetrics.sum(file, ReportMetrics.NUM_THREADS) : Optional.empty();
    ranks = file.groups().stream().filter(group -> in(group) > 0).toList();
    total = ranks.stream().mapToLong(Threads::in).sum();
    rankCount = ranks.stream().mapToLong(Processes::held).sum();
    for (CallPath path : file.callPaths()) {
      if (SpecialRegions.isAsync(path.region())) {
        for (Optional<CallPath> up = path.parent();
            up.isPresent() && !submitters.get(up.get().id());
            up = up.get().parent()) {
          submitters.set(up.get().id());
        }
      }
    }
  }

  /** The processes that have threads. Score-P adds others to hold a node's counters. */
  public List<LocationGroup> ranks() {
    return ranks;
  }

  /** The ranks of the job. They are more than {@link #ranks} if some are summed. */
  public long rankCount() {
    return rankCount;
  }

  /**
   * The locations that sum several ranks with several threads each, where kept ranks have their
   * threads apart and nothing tells how many of the summed ones ran a call path.
   */
  public List<Location> uncounted() {
    if (counts.isPresent() || ranks.stream().allMatch(rank -> rank.locations().size() == 1)) {
      return List.of();
    }
    return ranks.stream()
        .filter(rank -> Processes.isSum(rank) && in(rank) > Processes.held(rank))
        .flatMap(rank -> rank.locations().stream())
        .toList();
  }

  public long total() {
    return total;
  }

  static long in(LocationGroup group) {
    long threads = 0;
    for (Location location : group.locations()) {
      threads += location.type().equals("metric") ? 0 : location.threads();
    }
    return threads;
  }

  /** Whether each cell of these call paths that is not 0 stands for one thread, and no other. */
  boolean areCountedByCells(List<CallPath> paths) {
    return allSingle && paths.size() == 1 && !submitters.get(paths.get(0).id());
  }

  /** For each location, how many of its threads can have had a part in this row of a call path. */
  double[] visiting(CallPath path, double[] row) throws IOException {
    if (counts.isPresent()) {
      return file.exclusive(counts.get(), path);
    }
    // A borrowed path's own time is rounding, and not always 0.
    Optional<Metric> visits =
        submitters.get(path.id()) ? ReportMetrics.visits(file) : Optional.empty();
    double[] sign = visits.isPresent() ? file.exclusive(visits.get(), path) : row;
    double[] visiting = new double[row.length];
    for (int id = 0; id < row.length; id++) {
      visiting[id] = sign[id] == 0 ? 0 : held[id];
    }
    return visiting;
  }

  /** For each location, how many threads can have had a part in this sum of rows. */
  public double[] visiting(List<CallPath> paths, double[] row) throws IOException {
    if (paths.size() == 1) {
      return visiting(paths.get(0), row);
    }
    double[] visiting = new double[row.length];
    for (CallPath path : paths) {
      double[] more = visiting(path, row);
      for (int id = 0; id < row.length; id++) {
        visiting[id] = Math.min(held[id], visiting[id] + more[id]);
      }
    }
    return visiting;
  }
}
