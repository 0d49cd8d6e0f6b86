package io.codaprof.internal.report.render;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.analysis.Partial;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Scope;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.TracedWaits;
import io.codaprof.internal.report.findings.Finding;
import io.codaprof.internal.report.findings.Findings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What {@code coda analyze} prints of the file that it has written. */
public final class AnalysisText {
  private AnalysisText() {}

  public static List<String> lines(CubeFile analysis) throws IOException {
    List<String> lines = new ArrayList<>();
    Partial.notice(analysis).ifPresent(notice -> lines.addAll(ReportText.wrap("", notice)));
    Scope scope = Scope.all(analysis);
    try (TracedWaits traced = TracedWaits.open(analysis, scope)) {
      lines.addAll(WaitSheet.overview(analysis, scope, traced));
    }
    lines.addAll(new Delays(analysis, scope, SummaryText.REGIONS).lines(UnaryOperator.identity()));
    Optional<List<String>> findings = findingsWithProfile(analysis);
    List<String> shown = findings.isPresent() ? findings.get() : findings(analysis).orElseThrow();
    lines.addAll(List.of("", shown.isEmpty() ? "No waiting in MPI stands out." : "Findings"));
    lines.addAll(shown);
    return lines;
  }

  /** The run's profile adds what a trace lacks, such as throttled methods and a lack of cores. */
  private static Optional<List<String>> findingsWithProfile(CubeFile analysis) {
    Path file = analysis.path().toAbsolutePath().normalize();
    Path folder = file.getParent();
    if (folder == null || !file.endsWith(Analysed.FILE)) {
      return Optional.empty();
    }
    try (CubeFile profile = CubeFile.open(folder.resolveSibling(ExperimentDirectory.PROFILE))) {
      return Analysed.traceFolder(profile).equals(Optional.of(folder))
          ? findings(profile)
          : Optional.empty();
    } catch (IOException missingOrUnreadable) {
      return Optional.empty();
    }
  }

  private static Optional<List<String>> findings(CubeFile file) throws IOException {
    Scope scope = Scope.all(file);
    try (TracedWaits traced = TracedWaits.open(file, scope)) {
      if (!traced.exist()) {
        return Optional.empty();
      }
      Survey survey = Survey.of(file, ReportMetrics.preferred(file), scope, Progress.NONE);
      ShortNames names = ShortNames.of(file);
      List<String> lines = new ArrayList<>();
      for (Finding finding : Findings.fromTrace(survey, traced)) {
        lines.addAll(ReportText.wrap("  - ", names.withoutPackages(finding.text())));
      }
      return Optional.of(lines);
    }
  }
}
