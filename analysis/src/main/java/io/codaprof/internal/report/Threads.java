package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.analysis.Metric;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Which threads stand behind a file's locations. */
public final class Threads {
  private final CubeFile file;
  private final double[] held;
  private final Optional<Metric> counts;
  private final List<LocationGroup> ranks;
  private final long total;

  public Threads(CubeFile file) {
    this.file = file;
    held = file.locations().stream().mapToDouble(Location::threads).toArray();
    boolean shared = file.locations().stream().anyMatch(location -> location.threads() > 1);
    counts = shared ? Metrics.sum(file, Metrics.NUM_THREADS) : Optional.empty();
    ranks = file.groups().stream().filter(group -> in(group) > 0).toList();
    total = ranks.stream().mapToLong(Threads::in).sum();
  }

  /** The processes that have threads. Score-P adds others to hold a node's counters. */
  public List<LocationGroup> ranks() {
    return ranks;
  }

  public long total() {
    return total;
  }

  static long in(LocationGroup group) {
    return group.locations().stream()
        .filter(location -> !location.type().equals("metric"))
        .mapToLong(Location::threads)
        .sum();
  }

  /** For each location, how many of its threads can have had a part in this row of a call path. */
  double[] visiting(CallPath path, double[] row) throws IOException {
    if (counts.isPresent()) {
      return file.exclusive(counts.get(), path);
    }
    double[] visiting = new double[row.length];
    for (int id = 0; id < row.length; id++) {
      visiting[id] = row[id] == 0 ? 0 : held[id];
    }
    return visiting;
  }
}
