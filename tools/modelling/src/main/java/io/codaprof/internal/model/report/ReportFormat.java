package io.codaprof.internal.model.report;

import io.codaprof.internal.model.language.Expression;
import io.codaprof.internal.model.language.ModelFile;
import io.codaprof.internal.output.JsonReport;
import io.codaprof.internal.output.Table;
import java.util.Map;
import java.util.stream.Collectors;

/** What the reports on a model write alike. */
final class ReportFormat {
  private static final int JSON_VERSION = 1;

  private ReportFormat() {}

  static JsonReport json(String format, Scenario scenario) {
    return new JsonReport(format, JSON_VERSION, Double::toString)
        .put("model", scenario.file())
        .put("metric", scenario.metric());
  }

  static String numeral(double value) {
    return Double.isFinite(value) ? Expression.numeral(value) : "-";
  }

  /** The values as the command line takes them, such as {@code p=4 n=100}. */
  static String assignments(Map<String, Double> values) {
    return values.entrySet().stream()
        .map(each -> each.getKey() + "=" + numeral(each.getValue()))
        .collect(Collectors.joining(" "));
  }

  static String metricLine(Scenario scenario) {
    boolean time = scenario.metric().equals(ModelFile.DEFAULT_METRIC);
    return "Metric: " + Table.plain(scenario.metric()) + (time ? ", in seconds" : "");
  }
}
