package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.analysis.Metric;
import io.codaprof.analysis.Tuple;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Standout;
import io.codaprof.internal.reader.RowAccess;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * How far one rank or thread is above its peers in a call path's own value.
 *
 * @param paths one call path, or those that differ only in the attributes of their entities; with a
 *     throttled method, its inferred ones too
 * @param thread the culprit among threads; empty among ranks, and where only a tuple tells of it
 * @param peers the divisor of the mean: all ranks, or the rank's threads that ran the call path
 * @param recorded the record that tells of the culprit, if the values do not come from cells
 */
public record Imbalance(
    Across across,
    List<CallPath> paths,
    LocationGroup rank,
    Optional<Location> thread,
    double worst,
    double mean,
    long peers,
    Optional<Standout> recorded) {
  Imbalance(
      Across across,
      List<CallPath> paths,
      LocationGroup rank,
      Optional<Location> thread,
      double worst,
      double mean,
      long peers) {
    this(across, paths, rank, thread, worst, mean, peers, Optional.empty());
  }

  /** Who is compared. */
  public enum Across {
    RANKS,
    THREADS
  }

  /** What the visits say about the cause. */
  public enum Cause {
    MORE_WORK,
    SLOWER_WORK,
    BOTH,
    UNKNOWN
  }

  /** The culprit's visits and the peers' mean, or NaN. From tuples, the most visits of a thread. */
  public record Visits(double culprit, double mean, Cause cause) {}

  public CallPath path() {
    return paths.get(0);
  }

  public String label() {
    long entities =
        paths.stream().filter(each -> each.region().id() == path().region().id()).count();
    return entities == 1
        ? Branch.label(path())
        : path().region().name() + " (" + entities + " entities)";
  }

  public boolean isInferred() {
    return paths.stream().map(CallPath::region).anyMatch(InferredRegions::is);
  }

  /** What the culprit would save if all had an equal part. */
  public double excess() {
    return worst - mean;
  }

  public double ratio() {
    return worst / mean;
  }

  public List<Location> locations() {
    return thread.map(List::of).orElse(rank.locations());
  }

  /** The culprit's rank, also where a sum of ranks holds it. */
  public int rankNumber() {
    return recorded.map(Standout::rank).orElse(rank.rank());
  }

  public String culprit() {
    String process = "rank " + rankNumber();
    if (across == Across.RANKS) {
      return process;
    }
    return recorded.map(Standout::thread).or(() -> thread.map(Imbalance::name)).orElse("a thread")
        + " of "
        + process;
  }

  /** The name of the thread, or of the threads that share the location. */
  public static String name(Location thread) {
    if (!ClusterLocation.is(thread)) {
      return thread.attributes().getOrDefault(Attributes.THREAD_NAME, thread.name());
    }
    String members = ClusterLocation.someMembers(thread);
    return thread.threads() == 1
        ? members
        : "the average of " + thread.threads() + " threads (" + members + ")";
  }

  /** Compares the culprit's visits with its peers', reading only single rows. */
  public Visits visits(Survey survey) throws IOException {
    Visits found = visits(survey.file(), survey.threads(), survey.scope().splits());
    boolean mayBeWaiting = survey.mayHideWaiting() && found.cause != Cause.MORE_WORK;
    return mayBeWaiting ? new Visits(found.culprit, found.mean, Cause.UNKNOWN) : found;
  }

  Visits visits(CubeFile file, Threads threads, SplitPaths splits) throws IOException {
    Metric visits = ReportMetrics.visits(file).orElse(null);
    if (visits == null
        || RegionMarks.hasInexactVisits(path().region())
        || isInferred()
        || splits.areCutBy(paths)) {
      return new Visits(Double.NaN, Double.NaN, Cause.UNKNOWN);
    }
    if (recorded.isPresent()) {
      return judge(recorded.get().visits(), recorded.get().meanVisits());
    }
    double[] row = rowOf(file, visits, paths);
    double ofRank = sum(rank, row);
    if (across == Across.RANKS) {
      return judge(ofRank, Totals.sum(row) / peers);
    }
    if (thread.isPresent()) {
      int id = thread.get().id();
      return judge(row[id] / threads.visiting(paths, row)[id], ofRank / peers);
    }
    Metric stats = ReportMetrics.tuples(file, visits).orElse(null);
    double most = stats == null ? Double.NaN : merge(rank, file.tuples(stats, path())).maximum();
    return judge(most, ofRank / peers);
  }

  private Visits judge(double culprit, double meanVisits) {
    // The ratio of values is that of visits times that of values per visit.
    double explained = Math.log(culprit / meanVisits) / Math.log(ratio());
    Cause cause;
    if (Double.isNaN(explained)) {
      cause = Cause.UNKNOWN;
    } else if (explained > 2 / 3.0) {
      cause = Cause.MORE_WORK;
    } else {
      cause = explained < 1 / 3.0 ? Cause.SLOWER_WORK : Cause.BOTH;
    }
    return new Visits(culprit, meanVisits, cause);
  }

  /** The sum of these call paths' own values, for each location. */
  public static double[] rowOf(CubeFile file, Metric metric, List<CallPath> paths)
      throws IOException {
    double[] sums = new double[file.locations().size()];
    for (CallPath path : paths) {
      double[] row = RowAccess.exclusive(file, metric, path);
      for (int id = 0; id < sums.length; id++) {
        sums[id] += row[id];
      }
    }
    return sums;
  }

  static double sum(LocationGroup rank, double[] row) {
    double sum = 0;
    for (Location location : rank.locations()) {
      sum += row[location.id()];
    }
    return sum;
  }

  static Tuple merge(LocationGroup rank, List<Tuple> row) {
    return rank.locations().stream().map(l -> row.get(l.id())).reduce(Tuple.EMPTY, Tuple::merge);
  }
}
