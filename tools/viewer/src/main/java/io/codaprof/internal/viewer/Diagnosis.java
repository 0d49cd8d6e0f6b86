package io.codaprof.internal.viewer;

import com.google.gson.JsonElement;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Scope;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.viewer.FileJson.FindingInfo;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The parts of a model that take a survey of the file, and which the trees do not wait for. */
record Diagnosis(List<FindingInfo> findings, Map<String, JsonElement> reports) {
  static Diagnosis of(CubeFile file, Progress progress) throws IOException {
    if (file.metrics().stream().allMatch(metric -> metric.problem().isPresent())
        || !PathSums.isSummable(ReportMetrics.preferred(file))) {
      return new Diagnosis(List.of(), Map.of());
    }
    Survey survey = Survey.of(file, ReportMetrics.preferred(file), Scope.all(file), progress);
    return new Diagnosis(FindingEvidence.of(survey), ReportParts.of(survey));
  }
}
