package io.codaprof.internal.diff;

import io.codaprof.analysis.Location;
import io.codaprof.internal.analysis.PathLabel;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.diff.Comparison.Side;
import io.codaprof.internal.diff.DiffSummary.Change;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.output.Table;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.report.CountingRemedy;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A comparison for people. */
public final class DiffText {
  private static final int PATH_WIDTH = 70;

  private final Comparison comparison;
  private final Side a;
  private final Side b;
  private final Changes changes;
  private final String metric;
  private final ShortNames shortNames;
  private final int top;
  private final boolean colour;

  /**
   * Lists have at most {@code top} rows; with 0 they have all, and call paths are not shortened.
   */
  public DiffText(Comparison comparison, int top, boolean colour) {
    this.comparison = comparison;
    this.a = comparison.a;
    this.b = comparison.b;
    this.changes = comparison.changes;
    this.metric = Table.plain(comparison.metric);
    shortNames = ShortNames.of(a.file, b.file);
    this.top = top;
    this.colour = colour;
  }

  public void write(Appendable out) throws IOException {
    out.append(describe("A", a)).append(describe("B", b));
    DiffSummary summary = new DiffSummary(comparison);
    for (String sentence : summary.sentences()) {
      out.append(sentence).append('\n');
    }
    writeChanges(summary.changes(), out);
    writeOneSided("A", a, out);
    writeOneSided("B", b, out);
    if (changes.hasEstimates()) {
      out.append(
          """

          Times with ~ are estimates from samples. An inferred method is listed only if
          it differs by more than chance; otherwise its time counts for its caller.
          """);
    }
    if (comparison.match.paths().stream().anyMatch(DiffText::isInexact)) {
      List<CountingRemedy> remedies =
          Stream.of(a, b).flatMap(side -> CountingRemedy.of(side.file).stream()).toList();
      out.append("\nVisits with ~ are lower bounds")
          .append(
              remedies.contains(CountingRemedy.THROTTLING)
                  ? ", and a throttled region's later time is not measured.\n"
                  : ".\n")
          .append(CountingRemedy.advice(remedies))
          .append('\n');
    }
  }

  public void writeVerdict(Threshold threshold, Appendable out) throws IOException {
    String limit =
        "more than "
            + NumberText.exact(threshold.percent)
            + "% and "
            + NumberText.seconds(threshold.noiseSeconds);
    if (!threshold.isExceeded()) {
      heading("Passed: no call path grew by " + limit + ".", out);
      return;
    }
    String without = comparison.unpredicted.isEmpty() ? "MPI_Init" : "MPI_Init and other threads";
    heading(
        "Failed: %s with callees, without %s, grew by %s".formatted(metric, without, limit), out);
    writeRows(
        sheet(threshold.regressions)
            .right("A (s)", found -> NumberText.real(found.before()))
            .right("B (s)", found -> NumberText.real(found.after()))
            .right("%", found -> DiffSummary.relative(found.before(), found.after()))
            .left("Call path", found -> name(found.path())),
        out);
  }

  private static String describe(String letter, Side side) {
    long threads = side.file.locations().stream().mapToLong(Location::threads).sum();
    String strategy = side.file.attributes().get(Attributes.AGGREGATION);
    String facts =
        NumberText.count(side.rankCount, "rank")
            + ", "
            + NumberText.count(threads, "thread")
            + (strategy == null ? "" : ", aggregation " + strategy)
            + Predicted.machine(side.file).map(name -> ", predicted for " + name).orElse("");
    return Table.plain(letter + ": " + side.file.path() + " (" + facts + ")") + "\n";
  }

  private void writeChanges(List<Change> changed, Appendable out) throws IOException {
    if (changed.isEmpty()) {
      heading("No call path differs in " + metric + " or visits.", out);
      return;
    }
    heading("Largest changes in exclusive " + metric, out);
    writeRows(
        sheet(changed)
            .right("A (s)", row -> row.path().a().isEmpty() ? "-" : seconds(row, row.before()))
            .right("B (s)", row -> row.path().b().isEmpty() ? "-" : seconds(row, row.after()))
            .right("B - A", row -> (row.growth() > 0 ? "+" : "") + NumberText.real(row.growth()))
            .right("%", Change::relative)
            .right("Visits A", row -> visits(a, row.path()))
            .right("Visits B", row -> visits(b, row.path()))
            .left("Call path", row -> name(row.path())),
        out);
  }

  /** Lists only where a one-sided subtree begins. */
  private void writeOneSided(String letter, Side side, Appendable out) throws IOException {
    List<MatchedPath> only =
        comparison.match.paths().stream()
            .filter(
                path ->
                    !path.isInBoth() && !side.paths.apply(path).isEmpty() && hasMeasuredCode(path))
            .toList();
    if (only.isEmpty()) {
      return;
    }
    heading(
        "Only in " + letter + ": " + NumberText.count(only.size(), "call path") + ", at or below",
        out);
    List<MatchedPath> outermost =
        only.stream()
            .filter(path -> path.parent().map(MatchedPath::isInBoth).orElse(true))
            .sorted(Comparator.comparingDouble(path -> -side.time[path.index()]))
            .toList();
    writeRows(
        sheet(outermost)
            .right("With callees (s)", path -> NumberText.real(side.time[path.index()]))
            .right("Visits", path -> visits(side, path))
            .left("Call path", this::name),
        out);
  }

  private <T> Sheet<T> sheet(List<T> rows) {
    return new Sheet<>("", rows, top == 0 ? rows.size() : top);
  }

  private static void writeRows(Sheet<?> sheet, Appendable out) throws IOException {
    sheet.text().writeText(out);
    if (sheet.omitted() > 0) {
      out.append("... and " + NumberText.count(sheet.omitted()) + " more; --top 0 shows all\n");
    }
  }

  private void heading(String text, Appendable out) throws IOException {
    out.append('\n').append(colour ? "\033[1m" + text + "\033[0m" : text).append('\n');
  }

  private static String seconds(Change change, double time) {
    return (change.isEstimate() ? "~" : "") + NumberText.real(time);
  }

  private static boolean hasMeasuredCode(MatchedPath path) {
    return !path.isOnlyInferred()
        && (!SpecialRegions.isThreads(path.representative().region())
            || path.children().stream().anyMatch(callee -> !callee.isOnlyInferred()));
  }

  private String visits(Side side, MatchedPath path) {
    if (!comparison.hasVisits
        || side.paths.apply(path).stream().allMatch(p -> p.region().isInferred())) {
      return "-";
    }
    double visits = side.visits[path.index()];
    boolean inexact =
        (side == a ? path.splitInA : path.splitInB)
            || side.paths.apply(path).stream()
                .anyMatch(
                    p -> "false".equals(p.region().attributes().get(Attributes.VISITS_EXACT)));
    return (inexact ? "~" : "")
        + (visits == Math.rint(visits) ? NumberText.count(visits) : NumberText.ratio(visits));
  }

  private static boolean isInexact(MatchedPath path) {
    return Comparison.isMarked(path, Attributes.VISITS_EXACT, "false");
  }

  /** The region in full, after as many of its callers, without their packages, as fit. */
  private String name(MatchedPath path) {
    Deque<String> names = new ArrayDeque<>(List.of(PathLabel.of(path.representative())));
    int width = names.element().length();
    for (Optional<MatchedPath> at = path.parent(); at.isPresent(); at = at.get().parent()) {
      String name = PathLabel.of(at.get().representative());
      name = top == 0 ? name : shortNames.withoutPackages(name);
      width += name.length() + " > ".length();
      if (top != 0 && width > PATH_WIDTH && names.size() > 1) {
        names.push("...");
        break;
      }
      names.push(name);
    }
    return String.join(" > ", names);
  }
}
