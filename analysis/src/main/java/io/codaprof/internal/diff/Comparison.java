package io.codaprof.internal.diff;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.PathSums;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.analysis.Progress;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The time and visits of two profiles, on the union of their call trees. */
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

    final double[] ownTime;
    final double[] time;
    final double[] visits;
    final double totalTime;

    private Side(
        Comparison of,
        CubeFile file,
        Function<MatchedPath, List<CallPath>> paths,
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
      ownTime = read(of, PathSums.summable(file, TIME), progress);
      time = of.match.inclusive(ownTime);
      visits =
          of.hasVisits
              ? read(of, PathSums.summable(file, VISITS), progress)
              : new double[ownTime.length];
      totalTime = of.match.roots().stream().mapToDouble(root -> time[root.index()]).sum();
    }

    private double[] read(Comparison of, Metric metric, Progress progress) throws IOException {
      double[] sums = PathSums.exclusive(file, metric, file.locations(), progress);
      long divisor = of.perRank ? Math.max(1, rankCount) : 1;
      return of.match.paths().stream()
          .mapToDouble(
              node -> paths.apply(node).stream().mapToDouble(p -> sums[p.id()]).sum() / divisor)
          .toArray();
    }
  }

  static final String TIME = "time";
  static final String VISITS = "visits";

  final TreeMatch match;
  final boolean perRank;
  final boolean hasVisits;
  final Side a;
  final Side b;

  /** Reads both files, which must stay open while the comparison is used. */
  public Comparison(CubeFile fileA, CubeFile fileB, boolean perRank, Progress progress)
      throws IOException {
    this.perRank = perRank;
    match = new TreeMatch(fileA.roots(), fileB.roots());
    hasVisits =
        Stream.of(fileA, fileB)
            .allMatch(file -> file.metric(VISITS).filter(PathSums::isSummable).isPresent());
    a = new Side(this, fileA, MatchedPath::a, progress);
    b = new Side(this, fileB, MatchedPath::b, progress);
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
