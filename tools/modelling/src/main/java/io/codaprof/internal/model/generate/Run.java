package io.codaprof.internal.model.generate;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.profile.ModelMarks;
import java.io.IOException;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What a model needs of one profile.
 *
 * @param name the name of its folder
 * @param unit the unit of the metric
 * @param definitions what the program defined, such as {@code snd(n) = n / bandwidth}
 */
public record Run(
    String name,
    SortedMap<String, Double> parameters,
    String unit,
    SortedSet<String> definitions,
    FoldedBlock program) {
  /** Reads a run, as {@link Folding#fold} folds it. */
  static Run of(
      String name,
      SortedMap<String, Double> parameters,
      CubeFile file,
      String metric,
      FoldingRules rules)
      throws IOException {
    SortedSet<String> definitions = new TreeSet<>();
    for (CallPath root : file.roots()) {
      root.region()
          .attributes()
          .forEach(
              (key, text) -> {
                if (rules.annotated() && key.startsWith(ModelMarks.DEFINITION_PREFIX)) {
                  definitions.add(text.strip());
                }
              });
    }
    FoldedBlock program = Folding.fold(file, metric, rules);
    String unit = file.metric(metric).map(Metric::unit).orElse("");
    return new Run(name, parameters, unit, definitions, program);
  }
}
