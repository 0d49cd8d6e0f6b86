package io.codaprof.internal.diff;

import io.codaprof.internal.analysis.Partial;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.diff.Comparison.Side;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What a comparison comes to, for the terminal and the viewer alike. */
public final class DiffSummary {
  /**
   * A call path whose own time or visits differ.
   *
   * @param growth in seconds; 0 if sampling explains it
   */
  public record Change(
      MatchedPath path, double before, double after, double growth, boolean isEstimate) {
    /** The growth in percent, or a word where there is none. */
    public String relative() {
      return path.b().isEmpty() ? "gone" : DiffSummary.relative(before, after);
    }

    public boolean isInTime() {
      return Math.abs(growth) > ROUNDING_SECONDS;
    }
  }

  /** Below the clock's resolution: what adding the same times in another order leaves. */
  private static final double ROUNDING_SECONDS = 1e-10;

  private final Comparison comparison;
  private final Side a;
  private final Side b;

  public DiffSummary(Comparison comparison) {
    this.comparison = comparison;
    a = comparison.a;
    b = comparison.b;
  }

  /** The totals, and what a reader must know to judge them. */
  public List<String> sentences() {
    List<String> lines = new ArrayList<>();
    boolean partialA = Partial.is(a.file);
    boolean partialB = Partial.is(b.file);
    if (partialA || partialB) {
      String which = partialA && partialB ? "A and B are" : partialA ? "A is" : "B is";
      lines.add(which + " partial, so a difference may be only the part of a run that is missing.");
    }
    a.inconsistency.ifPresent(lines::add);
    b.inconsistency.ifPresent(lines::add);
    // Against a prediction, the change of the whole would mostly be MPI_Init.
    String whole =
        comparison.unpredicted.isEmpty()
            ? both(a.totalTime, b.totalTime)
            : times(a.totalTime, b.totalTime);
    lines.add(Table.plain(comparison.title()) + ", as " + comparison.basis() + ": " + whole);
    double before = comparison.comparableTime(a);
    double after = comparison.comparableTime(b);
    if (!comparison.unpredicted.isEmpty()) {
      lines.add(
          "Without MPI_Init and other threads, which a prediction lacks: " + both(before, after));
      lines.add("The measured run still has its work before MPI_Init.");
    }
    if (!comparison.perRank && a.rankCount != b.rankCount) {
      lines.add(
          "The numbers of ranks differ. The mean per rank: "
              + both(before / Math.max(1, a.rankCount), after / Math.max(1, b.rankCount)));
      lines.add("coda diff --per-rank compares each call path that way.");
    }
    if (!comparison.hasVisits) {
      lines.add("Visits are not compared, since a file has none.");
    }
    if (!comparison.sampledAlike) {
      lines.add(
          "The runs were not sampled alike, so inferred time counts for its measured caller.");
    }
    return lines;
  }

  /** The largest first, without what a prediction lacks. */
  public List<Change> changes() {
    Changes all = comparison.changes;
    return comparison.match.paths().stream()
        .filter(comparison::isComparable)
        .map(
            path ->
                new Change(
                    path,
                    all.before[path.index()],
                    all.after[path.index()],
                    all.of(path),
                    all.isEstimated(path)))
        .filter(change -> change.isInTime() || differsInVisits(change.path()))
        .sorted(Comparator.comparingDouble(change -> -Math.abs(change.growth())))
        .toList();
  }

  static String relative(double before, double after) {
    if (before <= 0) {
      return after > 0 ? "new" : "-";
    }
    return (after >= before ? "+" : "") + NumberText.percent((after - before) / before);
  }

  private static String both(double before, double after) {
    return times(before, after) + " (" + relative(before, after) + ")";
  }

  private static String times(double before, double after) {
    return NumberText.seconds(before) + " in A, " + NumberText.seconds(after) + " in B";
  }

  /** A sample may or may not find a thread that entered no region, and the root counts threads. */
  private boolean differsInVisits(MatchedPath path) {
    boolean byChance =
        comparison.isSampled
            && (path.parent().isEmpty()
                || SpecialRegions.isThreads(path.representative().region()));
    return a.visits[path.index()] != b.visits[path.index()]
        && !path.hasInexactVisits()
        && !byChance;
  }
}
