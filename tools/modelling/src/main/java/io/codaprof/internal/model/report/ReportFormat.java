package io.codaprof.internal.model.report;

import com.google.gson.stream.JsonWriter;
import io.codaprof.internal.analysis.Table;
import io.codaprof.internal.model.language.Expression;
import io.codaprof.internal.model.language.ModelFile;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import java.util.stream.Collectors;

/** What the reports on a model write alike. */
final class ReportFormat {
  private static final int JSON_VERSION = 1;

  interface Fields {
    void writeTo(JsonWriter json) throws IOException;
  }

  private ReportFormat() {}

  static void json(Writer out, String format, Scenario scenario, Fields fields) throws IOException {
    JsonWriter json = new JsonWriter(out);
    json.setIndent("  ");
    json.beginObject().name("format").value(format).name("version").value(JSON_VERSION);
    json.name("model").value(scenario.file().toString()).name("metric").value(scenario.metric());
    fields.writeTo(json);
    json.endObject().flush();
    out.append('\n');
  }

  /** Writes null for what is not finite. */
  static void number(JsonWriter json, double value) throws IOException {
    if (Double.isFinite(value)) {
      json.value(value);
    } else {
      json.nullValue();
    }
  }

  static void numbers(JsonWriter json, Map<String, Double> values) throws IOException {
    json.beginObject();
    for (Map.Entry<String, Double> each : values.entrySet()) {
      number(json.name(each.getKey()), each.getValue());
    }
    json.endObject();
  }

  static String numeral(double value) {
    return Double.isFinite(value) ? Expression.numeral(value) : "-";
  }

  /** As the command line takes them. */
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
