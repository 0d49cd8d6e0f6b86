package io.codaprof.internal.model.generate;

import io.codaprof.internal.model.fit.Design;
import io.codaprof.internal.model.fit.Fitting;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What users should know before they trust the formulas of some runs. */
public final class FitWarnings {
  private static final int MOST_GAPS = 3;
  private static final double COSTLY = 0.05;

  private FitWarnings() {}

  /** The warnings, as whole sentences. There is at least one run. */
  public static List<String> about(List<Run> runs) {
    Design design = new Design(runs.stream().map(Run::parameters).toList());
    List<String> doubts = new ArrayList<>(design.doubts());
    if (!design.varies()) {
      doubts.add(
          "No parameter varies, so all that was measured is a constant."
              + " To fit growth, give a directory of runs named like app.p4.n100.r1.");
    }
    List<Context> gaps = Context.of(runs).all().filter(FitWarnings::beginsGap).toList();
    for (Context gap : gaps.subList(0, Math.min(MOST_GAPS, gaps.size()))) {
      List<String> lacking = new ArrayList<>(runs.stream().map(Run::name).toList());
      gap.samples.forEach(sample -> lacking.remove(sample.run().name()));
      doubts.add(
          "%s is missing from %s%s, so it is fitted to the other runs%s."
              .formatted(
                  gap.chain(),
                  lacking.get(0),
                  lacking.size() == 1 ? "" : " and " + (lacking.size() - 1) + " more",
                  gap.parent == null || gap.first.kind != FoldedBlock.Kind.PATH
                      ? ""
                      : new Presence(gap, gap.parent)
                          .condition()
                          .map(text -> " and counts only if " + text)
                          .orElse("")));
    }
    if (gaps.size() > MOST_GAPS) {
      doubts.add(
          "The same goes for %s."
              .formatted(NumberText.count(gaps.size() - MOST_GAPS, "more path")));
    }
    Context.of(runs).all().flatMap(FitWarnings::aboutExpression).distinct().forEach(doubts::add);
    return doubts.stream().map(Table::plain).toList();
  }

  /** Names the call paths with a twentieth of some run whose own cost changes its regime. */
  public static List<String> aboutRegimes(List<Run> runs, Fitting fitting) {
    return Context.of(runs)
        .all()
        .filter(path -> path.first.kind == FoldedBlock.Kind.PATH)
        .filter(
            path ->
                path.samples.stream()
                    .anyMatch(each -> each.block().own >= COSTLY * each.run().program().total()))
        .flatMap(
            path ->
                fitting.fit(path.points(each -> each.block().ownPerExecution())).regime().stream()
                    .map(change -> Table.plain(path.chain() + " " + change + ".")))
        .toList();
  }

  private static Stream<String> aboutExpression(Context context) {
    String used = context.first.expression;
    return context.samples.stream()
        .flatMap(sample -> sample.block().variants.stream())
        .filter(other -> !other.equals(used))
        .limit(1)
        .map(
            other ->
                "Ranks or runs give %s the expressions '%s' and '%s'; the first is used."
                        .formatted(context.name(), used, other)
                    + " Give it one, and capture what differs.");
  }

  private static boolean beginsGap(Context context) {
    return context.parent != null && context.samples.size() < context.parent.samples.size();
  }
}
