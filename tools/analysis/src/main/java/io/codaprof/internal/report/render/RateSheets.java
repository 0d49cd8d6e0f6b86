package io.codaprof.internal.report.render;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.report.Rate;
import io.codaprof.internal.report.Scope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rates that follow from a file's hardware counters. */
final class RateSheets {
  private final List<Rate> rates;
  private final List<CallPath> paths;

  RateSheets(CubeFile file, Scope scope) throws IOException {
    rates = Rate.in(file);
    paths = scope.paths();
  }

  /** For the summary: a line for each rate. */
  List<String> lines() {
    return rates.stream()
        .map(
            rate ->
                "%s: %s (%s; --view rates)"
                    .formatted(
                        Character.toUpperCase(rate.label().charAt(0)) + rate.label().substring(1),
                        rate.isShare()
                            ? NumberText.percent(rate.of(paths))
                            : NumberText.ratio(rate.of(paths)),
                        formula(rate)))
        .toList();
  }

  Sheet<Rate> whole() {
    return new Sheet<>(rates)
        .field("name", Rate::key)
        .field("numerator", rate -> rate.numerator().name())
        .field("denominator", rate -> rate.denominator().name())
        .field("value", rate -> rate.of(paths));
  }

  /** What the columns of {@link #regions} mean, or why there are none. */
  List<String> remarks() {
    return rates.isEmpty()
        ? List.of(
            "No rate has both of its counters in this file. Profile with a pair such as"
                + " CODA_METRICS=PAPI_TOT_INS,PAPI_TOT_CYC.")
        : rates.stream().map(rate -> "The " + rate.label() + ": " + formula(rate) + ".").toList();
  }

  /** The regions that counted anything, by the first rate's divisor. */
  Sheet<List<CallPath>> regions(int limit) {
    Map<String, List<CallPath>> byName = new LinkedHashMap<>();
    for (CallPath path : paths) {
      byName.computeIfAbsent(path.region().name(), name -> new ArrayList<>()).add(path);
    }
    List<List<CallPath>> rows =
        byName.values().stream()
            .filter(region -> rates.stream().anyMatch(rate -> !Double.isNaN(rate.of(region))))
            .sorted(Comparator.comparingDouble(row -> -rates.get(0).denominator().values().of(row)))
            .toList();
    Sheet<List<CallPath>> sheet = new Sheet<>("Rates of regions, without callees", rows, limit);
    if (!rates.isEmpty()) {
      Rate.Counter weight = rates.get(0).denominator();
      sheet.column("weight", weight.name(), Sheet.Style.COUNT, weight.values()::of);
    }
    for (Rate rate : rates) {
      Sheet.Style style = rate.isShare() ? Sheet.Style.SHARE : Sheet.Style.RATIO;
      sheet.column(rate.key(), rate.label(), style, rate::of);
    }
    return sheet.column("region", "region", Sheet.Style.TEXT, row -> row.get(0).region().name());
  }

  private static String formula(Rate rate) {
    return rate.numerator().name() + " / " + rate.denominator().name();
  }
}
