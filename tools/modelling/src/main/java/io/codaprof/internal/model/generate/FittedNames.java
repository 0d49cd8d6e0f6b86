package io.codaprof.internal.model.generate;

import io.codaprof.internal.model.fit.Point;
import io.codaprof.internal.model.language.ExpressionParser;
import io.codaprof.internal.model.language.Measurements;
import io.codaprof.internal.model.language.ModelException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Collectors;

/** Gives the variables of a model their formulas, and keeps what each was fitted to. */
final class FittedNames {
  private record Entry(String name, String checksum, List<Point> points) {}

  private final Fitter fitter;
  private final List<Entry> entries = new ArrayList<>();

  FittedNames(Fitter fitter) {
    this.fitter = fitter;
  }

  String formulaOf(String name, List<Point> points) throws ModelException {
    String formula = fitter.formulaOf(points);
    String checksum = Measurements.checksumOf(ExpressionParser.parse(formula, name));
    entries.add(new Entry(name, checksum, points));
    return formula;
  }

  /** The lines from which a prediction gets its interval. */
  List<String> lines() {
    List<SortedMap<String, Double>> settings =
        entries.stream()
            .flatMap(entry -> entry.points.stream())
            .map(Point::parameters)
            .distinct()
            .toList();
    List<String> lines = new ArrayList<>();
    if (!entries.isEmpty()) {
      lines.add(Measurements.settingsText(settings));
    }
    for (Entry entry : entries) {
      Map<SortedMap<String, Double>, List<Double>> groups =
          entry.points.stream()
              .collect(
                  Collectors.groupingBy(
                      Point::parameters, Collectors.mapping(Point::value, Collectors.toList())));
      List<List<Double>> values =
          settings.stream().map(setting -> groups.getOrDefault(setting, List.of())).toList();
      lines.add(new Measurements(entry.name, entry.checksum, settings, values).text());
    }
    return lines;
  }
}
