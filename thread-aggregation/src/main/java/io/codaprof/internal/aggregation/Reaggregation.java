package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Clustering;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.Standout;
import io.codaprof.internal.profile.ThreadProfile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Applies a strategy to stored profiles, as far as their data allows. One instance serves all
 * processes of a run, so that they end up with the same metrics.
 */
public final class Reaggregation {
  /** The data cannot give what the strategy promises. The message says what it can give. */
  public static final class UnfitException extends Exception {
    UnfitException(String message) {
      super(message);
    }
  }

  private final Aggregation from;
  private final Aggregation to;
  private final boolean threadsApart;

  private Reaggregation(Aggregation from, Aggregation to, boolean threadsApart) {
    this.from = from;
    this.to = to;
    this.threadsApart = threadsApart;
  }

  /**
   * Checks that the change is possible.
   *
   * @param threadsApart whether every location of every process holds one thread
   */
  public static Reaggregation of(
      Aggregation from, Aggregation to, List<MetricDef> metrics, boolean threadsApart)
      throws UnfitException {
    if (from == to || to == Aggregation.SUM) {
      return new Reaggregation(from, to, threadsApart);
    }
    if (!threadsApart) {
      throw new UnfitException(
          (from == Aggregation.NONE
                  ? "some of its locations hold several threads"
                  : "it is already aggregated by '" + from.keyword() + "'")
              + ", and '"
              + to.keyword()
              + "' needs each thread's own values. Use 'sum', or measure again under 'none'.");
    }
    if (to == Aggregation.KEY || to == Aggregation.CLUSTER) {
      require(
          metrics,
          MetricDef.TIME,
          to,
          to == Aggregation.KEY ? "ranks threads" : "compares threads");
    }
    if (to != Aggregation.KEY && to != Aggregation.NONE) {
      require(metrics, MetricDef.VISITS, to, "tells where a thread has been");
    }
    return new Reaggregation(from, to, threadsApart);
  }

  private static void require(List<MetricDef> metrics, MetricDef needed, Aggregation to, String use)
      throws UnfitException {
    if (!hasSum(metrics, needed)) {
      throw new UnfitException(
          "it has no summed metric '%s', by which '%s' %s. Use 'sum'."
              .formatted(needed.name(), to.keyword(), use));
    }
  }

  /** The metrics that the result lacks although the input has them or the strategy adds them. */
  public List<String> lost(List<MetricDef> input) {
    List<String> names = new ArrayList<>();
    if (from != to) {
      for (MetricDef metric : input) {
        if (to != Aggregation.SET && isStatistics(metric, input)) {
          names.add(metric.name());
        }
      }
      boolean counted = threadsApart ? hasSum(input, MetricDef.VISITS) : hasCount(input);
      if (to != Aggregation.NONE && !counted) {
        names.add(MetricDef.NUM_THREADS.name());
      }
    }
    return names;
  }

  /** The first location must be the one that holds the initial thread. */
  public ProcessProfile apply(ProcessProfile process, Clustering clustering) {
    if (from == to) {
      return process;
    }
    List<MetricDef> kept = new ArrayList<>(process.metrics());
    kept.removeIf(each -> isStatistics(each, process.metrics()) || (threadsApart && isCount(each)));
    ProcessProfile measured = with(process, kept);
    ProcessProfile result = threadsApart ? fromThreads(measured, clustering) : summed(measured);
    List<MetricDef> truthful = new ArrayList<>(result.metrics());
    truthful.removeIf(each -> lost(process.metrics()).contains(each.name()));
    return with(result, truthful);
  }

  private ProcessProfile fromThreads(ProcessProfile process, Clustering clustering) {
    Accumulator strategy =
        new BuiltInStrategies().create(to, process.metrics(), process.paths(), clustering);
    int order = 0;
    for (ProfileLocation each : process.locations()) {
      // A first region of its own keeps a thread from taking over another's location, and
      // one that is still running is never bundled.
      strategy.add(
          new ThreadProfile(
              threadName(each),
              order == 0,
              order,
              order,
              0,
              ThreadProfile.STILL_RUNNING,
              each.values()));
      order++;
    }
    return new ProcessProfile(
        strategy.metrics(),
        process.paths(),
        strategy.locations(),
        withStandouts(process, strategy.attributes()));
  }

  private static ProcessProfile summed(ProcessProfile process) {
    MergedValues all = new MergedValues(MetricLayout.unchanged(process.metrics()));
    long threads = 0;
    for (ProfileLocation location : process.locations()) {
      all.add(location.values());
      threads += location.threads();
    }
    String name = ThreadGrouping.countedName("sum", threads);
    ProfileLocation sum =
        new ProfileLocation(name, ProfileLocation.Kind.SUM, threads, Map.of(), all.values());
    return new ProcessProfile(
        process.metrics(),
        process.paths(),
        List.of(sum),
        withStandouts(process, PeerComparison.standoutsOf(process)));
  }

  /** The attributes of the process, with this record of threads in place of an earlier one. */
  private static Map<String, String> withStandouts(
      ProcessProfile process, Map<String, String> standouts) {
    Map<String, String> attributes = new HashMap<>(process.attributes());
    attributes.keySet().removeIf(key -> key.startsWith(Standout.PREFIX));
    attributes.putAll(standouts);
    return attributes;
  }

  private static ProcessProfile with(ProcessProfile process, List<MetricDef> metrics) {
    if (metrics.size() == process.metrics().size()) {
      return process;
    }
    List<ProfileLocation> locations = new ArrayList<>();
    for (ProfileLocation each : process.locations()) {
      List<Column> columns = new ArrayList<>();
      for (MetricDef metric : metrics) {
        columns.add(each.values().column(MetricDef.indexOf(process.metrics(), metric.name())));
      }
      LocationValues values = new LocationValues(each.values().paths(), columns);
      locations.add(
          new ProfileLocation(each.name(), each.kind(), each.threads(), each.attributes(), values));
    }
    return new ProcessProfile(metrics, process.paths(), locations, process.attributes());
  }

  static String threadName(ProfileLocation location) {
    Map<String, String> facts = location.attributes();
    return facts.getOrDefault(
        Attributes.THREAD_NAME, facts.getOrDefault(Attributes.MEMBER_PREFIX + 0, location.name()));
  }

  private static boolean isStatistics(MetricDef metric, List<MetricDef> all) {
    return metric.kind() == MetricDef.Kind.TUPLE
        && all.stream()
            .anyMatch(each -> MetricLayout.statisticsOf(each).name().equals(metric.name()));
  }

  private static boolean isCount(MetricDef metric) {
    return metric.name().equals(MetricDef.NUM_THREADS.name());
  }

  private static boolean hasCount(List<MetricDef> metrics) {
    return hasSum(metrics, MetricDef.NUM_THREADS);
  }

  private static boolean hasSum(List<MetricDef> metrics, MetricDef wanted) {
    int index = MetricDef.indexOf(metrics, wanted.name());
    return index >= 0 && metrics.get(index).kind().isSum();
  }
}
