package io.codaprof.internal.diff;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.report.Inconsistency;
import io.codaprof.internal.report.ReportMetrics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** A time and the visits of two profiles, on the union of their call trees. */
public final class Comparison {
  /**
   * One profile. Its values are by {@link MatchedPath#index()}, and already divided if per rank.
   */
  static final class Side {
    final CubeFile file;
    final Function<MatchedPath, List<CallPath>> paths;
    final int[] ranks;

    /** More than there are in {@link #ranks} if some are summed. */
    final long rankCount;

    final SampledTime sampled;
    final double[] ownTime;
    final double[] time;
    final double[] visits;
    final double totalTime;

    /** The sentence that says so, if the file is inconsistent in what is compared. */
    final Optional<String> inconsistency;

    private Side(
        Comparison of,
        String letter,
        CubeFile file,
        Function<MatchedPath, List<CallPath>> paths,
        Function<MatchedPath, List<CallPath>> others,
        Progress progress)
        throws IOException {
      this.file = file;
      this.paths = paths;
      // An accelerator is a group too, but no rank.
      ranks =
          file.groups().stream()
              .filter(
                  group -> !group.type().equals("accelerator") && !group.type().equals("metrics"))
              .mapToInt(LocationGroup::rank)
              .distinct()
              .sorted()
              .toArray();
      rankCount = ranks.length + Processes.hidden(file);
      Metric compared = inSeconds(file, of.metric);
      double[] seconds = PathSums.exclusive(file, compared, file.locations(), progress);
      inconsistency = Inconsistency.notice(file, compared, letter);
      sampled = new SampledTime(of, file, paths, others, seconds, divisor(of));
      ownTime = sampled.own;
      time = of.match.inclusive(ownTime);
      visits =
          of.hasVisits
              ? read(of, PathSums.summable(file, VISITS), progress)
              : new double[ownTime.length];
      totalTime = of.match.roots().stream().mapToDouble(root -> time[root.index()]).sum();
    }

    private long divisor(Comparison of) {
      return of.perRank ? Math.max(1, rankCount) : 1;
    }

    /** The call paths whose time counts at each node, after a mapping of nodes. */
    List<List<CallPath>> timed(IntUnaryOperator countsFor) {
      List<List<CallPath>> timed =
          Stream.<List<CallPath>>generate(ArrayList::new).limit(ownTime.length).toList();
      for (CallPath path : file.callPaths()) {
        int node = sampled.nodeOf[path.id()];
        if (node != SampledTime.LEFT_OUT) {
          timed.get(countsFor.applyAsInt(node)).add(path);
        }
      }
      return timed;
    }

    private double[] read(Comparison of, Metric metric, Progress progress) throws IOException {
      double[] sums = PathSums.exclusive(file, metric, file.locations(), progress);
      long divisor = divisor(of);
      return Arrays.stream(of.match.byNode(paths, sums)).map(sum -> sum / divisor).toArray();
    }
  }

  public static final String TIME = "time";
  public static final String VISITS = "visits";

  /** The name of what is compared as time. */
  final String metric;

  final TreeMatch match;
  final boolean perRank;
  final boolean hasVisits;
  final Side a;
  final Side b;
  final Changes changes;

  /** Whether both files were sampled in the same way, or neither was. */
  final boolean sampledAlike;

  final boolean isSampled;

  /** Whether the metric is an estimate on measured call paths too. */
  final boolean isEstimate;

  /** Against a prediction: the measured call paths that no replay covers. */
  final BitSet unpredicted = new BitSet();

  public Comparison(CubeFile fileA, CubeFile fileB, boolean perRank, Progress progress)
      throws IOException {
    this(fileA, fileB, TIME, perRank, progress);
  }

  /** Reads both files, which must stay open while the comparison is used. */
  public Comparison(
      CubeFile fileA, CubeFile fileB, String metric, boolean perRank, Progress progress)
      throws IOException {
    this.metric = metric;
    this.perRank = perRank;
    sampledAlike = SampledTime.reach(fileA) == SampledTime.reach(fileB);
    isSampled = SampledTime.reach(fileA) + SampledTime.reach(fileB) > 0;
    isEstimate = MetricDef.indexOf(Inferred.ESTIMATES, metric) >= 0;
    match = new TreeMatch(fileA.roots(), fileB.roots());
    hasVisits = PathSums.hasSummable(fileA, VISITS) && PathSums.hasSummable(fileB, VISITS);
    a = new Side(this, "A", fileA, MatchedPath::a, MatchedPath::b, progress);
    b = new Side(this, "B", fileB, MatchedPath::b, MatchedPath::a, progress);
    changes = new Changes(this);
    if (Predicted.is(fileA) != Predicted.is(fileB)) {
      match.paths().forEach(path -> unpredicted.set(path.index(), isUnpredicted(path)));
    }
  }

  public TreeMatch match() {
    return match;
  }

  /** By node, the call paths of A whose time counts there. */
  public List<List<CallPath>> timedInA() {
    return a.timed(node -> changes.countsFor[node]);
  }

  /** As {@link #timedInA}, for B. */
  public List<List<CallPath>> timedInB() {
    return b.timed(node -> changes.countsFor[node]);
  }

  /** False for a node, and all below it, that a prediction cannot have. */
  public boolean isComparable(MatchedPath node) {
    return !unpredicted.get(node.index());
  }

  /** Start-up that is only inferred is part of its caller's measured time. */
  static boolean isStartUp(MatchedPath node) {
    return !node.isOnlyInferred()
        && Activity.of(node.representative().region()) == Activity.STARTUP;
  }

  private static Metric inSeconds(CubeFile file, String name) throws CubeFileException {
    Metric metric = file.metric(name).orElse(null);
    if (metric != null && isSummedTime(metric)) {
      return metric;
    }
    String cause =
        metric == null
            ? "there is no metric " + name
            : "the metric "
                + name
                + (PathSums.isSummable(metric) ? " is not in seconds" : " cannot be added up");
    List<String> times =
        file.metrics().stream().filter(Comparison::isSummedTime).map(Metric::name).toList();
    throw new CubeFileException(
        file.path()
            + ": "
            + cause
            + (times.isEmpty()
                ? ". The file has no time to compare."
                : ". Choose a time to compare: " + String.join(", ", times) + "."));
  }

  private static boolean isSummedTime(Metric metric) {
    return PathSums.isSummable(metric)
        && (metric.unit().equals("sec") || ReportMetrics.isTime(metric));
  }

  private boolean isUnpredicted(MatchedPath path) {
    CodeRegion region = path.representative().region();
    return path.parent().filter(parent -> unpredicted.get(parent.index())).isPresent()
        || isStartUp(path)
        || SpecialRegions.isAsync(region)
        || (!path.isInBoth() && region.name().equals(RegionDef.THREADS.name()));
  }

  /** The side's total, without what the other side lacks if it is a prediction. */
  double comparableTime(Side side) {
    return side.totalTime - unpredicted.stream().mapToDouble(path -> side.ownTime[path]).sum();
  }

  /** The metric at the start of a sentence. */
  String title() {
    return metric.equals(TIME) ? "Time" : metric;
  }

  /** What the numbers are, in running text. */
  String basis() {
    return perRank ? "the mean per rank of the sum over its threads" : "the sum over all threads";
  }

  /** Whether the node's region has this attribute value in either file. */
  static boolean isMarked(MatchedPath node, String attribute, String value) {
    return Stream.concat(node.a().stream(), node.b().stream())
        .anyMatch(path -> value.equals(path.region().attributes().get(attribute)));
  }
}
