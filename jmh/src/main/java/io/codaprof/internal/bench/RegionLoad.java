package io.codaprof.internal.bench;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.Metric;
import io.codaprof.analysis.Tuple;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What any user can read from a file about one region, whichever strategy made the file.
 *
 * @param peak the most time that the file proves one thread to have spent here, over the mean of
 *     all workers
 * @param peakThread that thread, if it has a location to itself
 */
record RegionLoad(double seconds, double visits, double peak, Optional<String> peakThread) {
  /** The region must lie on one call path. */
  static RegionLoad of(CubeFile file, String region) throws IOException {
    List<CallPath> paths =
        file.callPaths().stream().filter(path -> path.region().name().equals(region)).toList();
    if (paths.size() != 1) {
      throw new IOException(file.path() + " has " + paths.size() + " call paths to " + region);
    }
    CallPath path = paths.get(0);
    double[] time = file.exclusive(file.metric("time").orElseThrow(), path);
    double[] visits = file.exclusive(file.metric("visits").orElseThrow(), path);
    Optional<Metric> counted = file.metric("num_threads");
    double[] visitors = counted.isPresent() ? file.exclusive(counted.get(), path) : null;
    Optional<Metric> statistics = file.metric("time_stats");
    List<Tuple> tuples = statistics.isPresent() ? file.tuples(statistics.get(), path) : null;

    double seconds = 0;
    double allVisits = 0;
    double most = 0;
    Optional<String> thread = Optional.empty();
    for (Location location : file.locations()) {
      int id = location.id();
      if (visits[id] > 0) {
        seconds += time[id];
        allVisits += visits[id];
        double mean = time[id] / (visitors == null ? (double) location.threads() : visitors[id]);
        double proven = tuples == null ? mean : tuples.get(id).maximum();
        if (proven > most) {
          most = proven;
          thread = threadName(location);
        }
      }
    }
    long workers =
        file.locations().stream().mapToLong(Location::threads).sum() - file.groups().size();
    return new RegionLoad(seconds, allVisits, most * (double) workers / seconds, thread);
  }

  double secondsPerVisit() {
    return seconds / visits;
  }

  private static Optional<String> threadName(Location location) {
    if (location.threads() > 1) {
      return Optional.empty();
    }
    Map<String, String> facts = location.attributes();
    return Optional.of(
        facts.getOrDefault(
            "Coda::thread_name", facts.getOrDefault("Coda::member.0", location.name())));
  }
}
