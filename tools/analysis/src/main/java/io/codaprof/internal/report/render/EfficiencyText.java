package io.codaprof.internal.report.render;

import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.report.Efficiency;
import io.codaprof.internal.report.Efficiency.Factors;
import io.codaprof.internal.report.EfficiencyVerdict;
import io.codaprof.internal.report.Survey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The efficiencies on the first screen, as text and as JSON. */
public record EfficiencyText(
    Efficiency efficiency, EfficiencyVerdict verdict, long ranks, boolean predicted) {
  public static Optional<EfficiencyText> of(Survey survey) throws IOException {
    Efficiency it = Efficiency.of(survey).orElse(null);
    return it == null
        ? Optional.empty()
        : Optional.of(
            new EfficiencyText(
                it,
                EfficiencyVerdict.of(it),
                survey.threads().rankCount(),
                Predicted.machine(survey.file()).isPresent()));
  }

  List<String> lines(UnaryOperator<String> bold) {
    String words = (verdict.text() + " " + String.join(" ", efficiency.notes())).strip();
    List<String> lines = new ArrayList<>(List.of(""));
    if (!efficiency.ranks().isKnown()) {
      lines.addAll(ReportText.wrap("", "Parallel efficiency is unknown. " + words));
      return lines;
    }
    if (ranks == 1 && !efficiency.threads().isKnown()) {
      return List.of();
    }
    lines.add(
        bold.apply(
            "Parallel efficiency in the "
                + NumberText.seconds(efficiency.runTime())
                + (predicted ? " predicted" : " after start-up")));
    if (ranks > 1) {
      lines.add(line("ranks", efficiency.ranks()));
    }
    if (efficiency.threads().isKnown()) {
      lines.add(
          line("threads", efficiency.threads())
              + ", of %s at work per rank"
                  .formatted(NumberText.threeDigits(efficiency.threadsPerRank())));
    }
    lines.addAll(ReportText.wrap("  ", words));
    return lines;
  }

  /** Unknown numbers are NaN. */
  public Map<String, Object> json() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("run_time", efficiency.runTime());
    Map<String, Object> ofRanks = json(efficiency.ranks());
    ofRanks.put("serialization_efficiency", efficiency.serialization());
    ofRanks.put("transfer_efficiency", efficiency.transfer());
    json.put("ranks", ofRanks);
    json.put("threads", json(efficiency.threads()));
    json.put("threads_per_rank", efficiency.threadsPerRank());
    json.put("problem", verdict.problem());
    json.put("text", verdict.text());
    json.put("notes", efficiency.notes());
    return json;
  }

  private static Map<String, Object> json(Factors factors) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("parallel_efficiency", factors.parallel());
    json.put("load_balance", factors.loadBalance());
    json.put("communication_efficiency", factors.communication());
    return json;
  }

  private static String line(String level, Factors factors) {
    String line = "  %-7s %6s".formatted(level, NumberText.percent(factors.parallel()));
    return Double.isNaN(factors.loadBalance())
        ? line
        : "%s = load balance %6s x communication efficiency %6s"
            .formatted(
                line,
                NumberText.percent(factors.loadBalance()),
                NumberText.percent(factors.communication()));
  }
}
