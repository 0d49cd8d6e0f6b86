package io.codaprof.internal.model.report;

import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.model.language.Definition;
import io.codaprof.internal.model.language.ModelException;
import io.codaprof.internal.model.report.Terms.Term;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each term's share of a prediction, as a tree in which the children add up to their parent. */
public final class Contributions {
  private static final int MOST_ROWS = 200_000;
  private static final int DEEPEST = 1000;
  private static final int LONGEST_LABEL = 100;

  /** A term, or without one the rest that is too small to list. */
  record Row(int depth, String label, double value, @Nullable Term term) {}

  private final ModelValue prediction;

  /** The terms, each before its children, and larger ones first. */
  final List<Row> rows = new ArrayList<>();

  /** Terms below the least share, such as 0.01, are not split, and siblings are summed. */
  public Contributions(ModelValue prediction, double leastShare) throws ModelException {
    this.prediction = prediction;
    double least = leastShare * Math.abs(prediction.value);
    Terms terms = new Terms(prediction.model);
    Definition outside = new Definition("", List.of(), prediction.function, ModelValue.PLACE);
    Term whole = new Term(prediction.function, outside, new double[0], 1);
    Deque<Row> open = new ArrayDeque<>();
    open.push(new Row(0, prediction.function.text(), prediction.value, whole));
    while (!open.isEmpty()) {
      Row row = open.pop();
      rows.add(row);
      if (rows.size() > MOST_ROWS || row.depth > DEEPEST) {
        throw new ModelException(
            "the model has too many terms to list. Raise --threshold, or choose a part with --function.");
      }
      if (row.term != null && Math.abs(row.value) >= least) {
        List<Row> children = children(terms, row.term, row.depth + 1, least);
        for (int i = children.size() - 1; i >= 0; i--) {
          open.push(children.get(i));
        }
      }
    }
  }

  private static List<Row> children(Terms terms, Term parent, int depth, double least)
      throws ModelException {
    List<Row> children = new ArrayList<>();
    for (Term term : terms.split(parent)) {
      children.add(new Row(depth, term.part().text(), terms.contribution(term), term));
    }
    children.sort(Comparator.comparingDouble(row -> -Math.abs(row.value)));
    int large = (int) children.stream().filter(row -> Math.abs(row.value) >= least).count();
    List<Row> small = children.subList(large, children.size());
    if (small.size() > 1) {
      double sum = small.stream().mapToDouble(Row::value).sum();
      Row rest = new Row(depth, "(" + small.size() + " smaller terms)", sum, null);
      small.clear();
      children.add(rest);
    }
    return children;
  }

  public void writeText(Writer out) throws IOException {
    prediction.writeText(out);
    sheet().text().writeText(out.append('\n'));
  }

  public void writeJson(Writer out) throws IOException {
    prediction.json("coda-model-explain").put("terms", sheet()).write(out);
  }

  private Sheet<Row> sheet() {
    ShortNames labels = new ShortNames(rows.stream().map(Row::label).toList());
    return new Sheet<>(rows)
        .field("depth", Row::depth)
        .field("term", Row::label)
        .field("value", Row::value)
        .field("share", this::share)
        .right("Share", row -> NumberText.percent(share(row)))
        .right("Value", row -> ReportFormat.numeral(row.value))
        .left("Term", row -> "  ".repeat(row.depth) + labels.fit(row.label, LONGEST_LABEL));
  }

  public void writeSvg(Writer out) throws IOException {
    out.append(new ContributionPlot(prediction, rows).document());
  }

  private double share(Row row) {
    return row.value / prediction.value + 0.0;
  }
}
