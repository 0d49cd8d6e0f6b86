package io.codaprof.internal.viewer;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import io.codaprof.internal.output.JsonReport;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.render.EfficiencyText;
import io.codaprof.internal.scaling.ScalingReport;
import io.codaprof.internal.scaling.ScalingStudy;
import java.io.IOException;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;

/** What the page takes from the commands' JSON, so that both say the same. */
final class ReportParts {
  private ReportParts() {}

  static Map<String, JsonElement> of(Survey survey) throws IOException {
    Map<String, JsonElement> parts = new HashMap<>();
    EfficiencyText efficiency = EfficiencyText.of(survey).orElse(null);
    if (efficiency != null) {
      JsonReport json = new JsonReport("coda-efficiency", 1, NumberText::exact);
      efficiency.json().forEach(json::put);
      StringWriter text = new StringWriter();
      json.write(text);
      parts.put("efficiency", JsonParser.parseString(text.toString()));
    }
    if (Double.isFinite(survey.wall())) {
      parts.put("run", new Gson().toJsonTree(Map.of("wall", survey.wall())));
    }
    return parts;
  }

  static JsonElement of(ScalingStudy study) throws IOException {
    StringWriter text = new StringWriter();
    new ScalingReport(study, ScalingReport.TEXT_PATHS).writeJson(text);
    return JsonParser.parseString(text.toString());
  }
}
