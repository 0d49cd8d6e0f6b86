package io.codaprof.internal.report;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.reader.RowAccess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A location of threads that behaved alike.
 *
 * @param mean the value of its average thread; of time, only the work
 */
public record ClusterLocation(Location location, double mean) {
  private static final int NAMED = 3;

  /** The file's clusters, the one with the largest mean first. */
  public static List<ClusterLocation> of(
      CubeFile file, Metric metric, Scope scope, Progress progress) throws IOException {
    double[] sums = new double[file.locations().size()];
    boolean time = ReportMetrics.isTime(metric);
    RowAccess.sweep(
        file,
        metric,
        progress,
        (path, row) -> {
          if (scope.contains(path)
              && SpecialRegions.counts(metric, path)
              && (!time || Activity.of(path.region()).isWork())) {
            for (int id = 0; id < sums.length; id++) {
              sums[id] += row[id];
            }
          }
        });
    return file.locations().stream()
        .filter(ClusterLocation::is)
        .map(location -> new ClusterLocation(location, sums[location.id()] / location.threads()))
        .sorted(Comparator.comparingDouble(ClusterLocation::mean).reversed())
        .toList();
  }

  public static boolean is(Location location) {
    return "cluster".equals(location.attributes().get(Attributes.KIND));
  }

  /** The largest distance of a member from the mean, as a fraction of the mean, or NaN. */
  public static double spread(Location location) {
    return RegionMarks.number(location.attributes(), Attributes.SPREAD);
  }

  /** The names that the file records, which may be fewer than the threads. */
  public static List<String> members(Location location) {
    List<String> names = new ArrayList<>();
    String name;
    while ((name = location.attributes().get(Attributes.MEMBER_PREFIX + names.size())) != null) {
      names.add(name);
    }
    return names;
  }

  /** The first members' names, such as "a, b, c and 5 more". */
  public static String someMembers(Location location) {
    List<String> names = members(location).stream().limit(NAMED).toList();
    long more = location.threads() - names.size();
    return names.isEmpty()
        ? location.name()
        : String.join(", ", names) + (more > 0 ? " and " + more + " more" : "");
  }
}
