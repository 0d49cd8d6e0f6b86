package io.codaprof.internal.model.generate;

import io.codaprof.internal.model.language.Expression;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** When a call path counts that only some of its caller's runs have. */
final class Presence {
  private final List<Map<String, Double>> having;
  private final List<Map<String, Double>> all;

  Presence(Context path, Context caller) {
    having = settingsOf(path);
    all = settingsOf(caller);
  }

  /** The factor of the path's function: a condition, or how often repetitions have it. */
  String factor() {
    Set<Map<String, Double>> seen = Set.copyOf(having);
    double share = (double) having.size() / all.stream().filter(seen::contains).count();
    String often = Expression.numeral(share);
    return condition().map(text -> "if(%s, %s, 0)".formatted(text, often)).orElse(often);
  }

  /** Such as {@code p >= 2}, if one bound divides the settings with the path from those without. */
  Optional<String> condition() {
    Set<Map<String, Double>> seen = Set.copyOf(having);
    List<Map<String, Double>> lacking = all.stream().filter(each -> !seen.contains(each)).toList();
    if (lacking.isEmpty()) {
      return Optional.empty();
    }
    for (String name : having.get(0).keySet()) {
      DoubleSummaryStatistics with = range(having, name);
      DoubleSummaryStatistics without = range(lacking, name);
      if (with.getMin() > without.getMax()) {
        return Optional.of(name + " > " + Expression.numeral(without.getMax()));
      }
      if (with.getMax() < without.getMin()) {
        return Optional.of(name + " < " + Expression.numeral(without.getMin()));
      }
    }
    return Optional.empty();
  }

  private static DoubleSummaryStatistics range(List<Map<String, Double>> settings, String name) {
    return settings.stream().collect(Collectors.summarizingDouble(s -> s.getOrDefault(name, 0.0)));
  }

  private static List<Map<String, Double>> settingsOf(Context context) {
    return context.samples.stream()
        .<Map<String, Double>>map(sample -> sample.run().parameters())
        .toList();
  }
}
