package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The metrics of a result, and how a thread's cells go into them. Immutable. */
final class MetricLayout {
  private static final int ABSENT = -1;

  private final List<MetricDef> metrics;
  private final int inputs;
  private final int threadCount;
  private final int visits;

  /** Tells inferred call paths from others. Null if the layout adds nothing that counts threads. */
  private final @Nullable CallPaths paths;

  /** For each added tuple, the input metric that it describes. The tuples come last. */
  private final int[] sampled;

  private MetricLayout(
      List<MetricDef> metrics,
      int inputs,
      int threadCount,
      int[] sampled,
      @Nullable CallPaths paths) {
    this.paths = paths;
    this.metrics = List.copyOf(metrics);
    this.inputs = inputs;
    this.threadCount = threadCount;
    this.sampled = sampled;
    int named = MetricDef.indexOf(metrics, MetricDef.VISITS.name());
    this.visits = named >= 0 && metrics.get(named).kind().isSum() ? named : ABSENT;
  }

  static MetricLayout unchanged(List<MetricDef> input) {
    return new MetricLayout(input, input.size(), ABSENT, new int[0], null);
  }

  /** A layout of the input's metrics and {@code num_threads}. */
  static MetricLayout counting(List<MetricDef> input, CallPaths paths) {
    List<MetricDef> metrics = new ArrayList<>(input);
    int threadCount = append(metrics, MetricDef.NUM_THREADS) ? input.size() : ABSENT;
    return new MetricLayout(metrics, input.size(), threadCount, new int[0], paths);
  }

  /** A layout of the input's metrics, {@code num_threads} and a tuple for each measured sum. */
  static MetricLayout withStatistics(List<MetricDef> input, CallPaths paths) {
    MetricLayout counting = counting(input, paths);
    List<MetricDef> metrics = new ArrayList<>(counting.metrics);
    int[] sampled = new int[input.size()];
    int tuples = 0;
    for (int i = 0; i < input.size(); i++) {
      MetricDef metric = input.get(i);
      if (metric.kind().isSum()
          && !metric.name().equals(MetricDef.NUM_THREADS.name())
          && !isEstimate(metric)
          && append(metrics, statisticsOf(metric))) {
        sampled[tuples++] = i;
      }
    }
    return new MetricLayout(
        metrics, input.size(), counting.threadCount, Arrays.copyOf(sampled, tuples), paths);
  }

  List<MetricDef> metrics() {
    return metrics;
  }

  /** The index of the time, which a strategy needs for this purpose. */
  int timeFor(String purpose) {
    int time = MetricDef.indexOf(metrics, MetricDef.TIME.name());
    if (time < 0 || !metrics.get(time).kind().isSum()) {
      throw new IllegalArgumentException(
          "The aggregation "
              + purpose
              + " threads by the summed metric 'time', which this profile lacks."
              + " Use 'sum', 'set' or 'callpath'.");
    }
    return time;
  }

  /** The bits of a thread's visits, or null if there is no such metric. */
  long @Nullable [] visitsOf(LocationValues thread) {
    return visits == ABSENT ? null : thread.column(visits).words();
  }

  /** An OpenMP worker has cells for the calls that led to its parallel region, but no visits. */
  static boolean isVisited(long @Nullable [] counts, int cell) {
    // The bits of a count are positive where the count is, whether it is a long or a double.
    return counts == null || counts[cell] > 0;
  }

  /** Folds each cell of one thread into the named cell of columns that have this layout. */
  void fold(Column[] columns, int[] cells, LocationValues thread) {
    for (int metric = 0; metric < inputs; metric++) {
      columns[metric].mergeAll(cells, thread.column(metric));
    }
    if (paths == null) {
      return;
    }
    long[] counts = visitsOf(thread);
    long[] threads = threadCount == ABSENT ? null : columns[threadCount].words();
    boolean[] came = new boolean[cells.length];
    for (int i = 0; i < came.length; i++) {
      // A thread has a cell for an inferred call path only if it was seen there.
      came[i] = counts == null || counts[i] > 0 || Inferred.is(paths.region(thread.path(i)));
      if (threads != null && came[i]) {
        threads[cells[i]]++;
      }
    }
    int firstTuple = columns.length - sampled.length;
    for (int tuple = 0; tuple < sampled.length; tuple++) {
      Column source = thread.column(sampled[tuple]);
      for (int i = 0; i < cells.length; i++) {
        if (came[i]) {
          columns[firstTuple + tuple].addSample(cells[i], source.getDouble(i));
        }
      }
    }
  }

  /** The spread of a thread's few samples would mostly be noise. Other tools may use the names. */
  private static boolean isEstimate(MetricDef metric) {
    int index = MetricDef.indexOf(Inferred.ESTIMATES, metric.name());
    return index >= 0 && Inferred.ESTIMATES.get(index).description().equals(metric.description());
  }

  /** Adds a metric, or returns false if the input has it; it then merges like any other. */
  private static boolean append(List<MetricDef> metrics, MetricDef added) {
    int known = MetricDef.indexOf(metrics, added.name());
    if (known < 0) {
      metrics.add(added);
      return true;
    }
    if (metrics.get(known).kind() != added.kind()) {
      throw new IllegalArgumentException(
          "The strategy adds the metric '"
              + added.name()
              + "', but the profile has a metric of that name and another type."
              + " Rename that metric, or use the aggregation 'none'.");
    }
    return false;
  }

  static MetricDef statisticsOf(MetricDef metric) {
    // concat, here and in the names of locations: '+' is slow to link in a cold JVM.
    return new MetricDef(
        metric.name().concat("_stats"),
        metric.displayName().concat(" per thread"),
        metric.unit(),
        "Count, minimum, maximum, sum and sum of squares of the threads' exclusive "
            .concat(metric.name()),
        MetricDef.Kind.TUPLE);
  }
}
