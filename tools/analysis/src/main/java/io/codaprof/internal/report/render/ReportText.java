package io.codaprof.internal.report.render;

import io.codaprof.analysis.Metric;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.output.Table;
import io.codaprof.internal.report.ReportMetrics;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Small pieces of a report's text. */
public final class ReportText {
  static final int WIDTH = 100;
  static final String LOWER_BOUND =
      "~ is a lower bound: not all visits were counted, or not on one call path.";

  static final String INFERRED =
      "Inferred values are estimates from samples, taken out of the measured caller's own value.";

  private ReportText() {}

  /** A constant's name in CSV and JSON. */
  static String key(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static String heading(String what, Metric metric) {
    return metric.unit().equals("sec") ? what + " s" : what;
  }

  static Sheet.Style style(Metric metric) {
    if (metric.kind() != Metric.Kind.INTEGER_SUM && ReportMetrics.mayBeCount(metric)) {
      return Sheet.Style.COUNT_OR_REAL;
    }
    return metric.kind() == Metric.Kind.INTEGER_SUM ? Sheet.Style.COUNT : Sheet.Style.REAL;
  }

  static String cut(String text, int width) {
    return text.codePointCount(0, text.length()) <= width
        ? text
        : text.substring(0, text.offsetByCodePoints(0, width - 3)) + "...";
  }

  /** Lines that fit the screen; those after the first are indented as far as the lead is long. */
  public static List<String> wrap(String lead, String text) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder(lead);
    // A word that is too long for a line is broken, since its end may be what tells it from
    // another.
    Pattern words = Pattern.compile("[^ ]{1," + (WIDTH - lead.length()) + "}");
    for (String word :
        words.matcher(Table.plain(text)).results().map(MatchResult::group).toList()) {
      if (line.length() + word.length() > WIDTH) {
        lines.add(line.toString().stripTrailing());
        line = new StringBuilder(" ".repeat(lead.length()));
      }
      line.append(word).append(' ');
    }
    lines.add(line.toString().stripTrailing());
    return lines;
  }
}
