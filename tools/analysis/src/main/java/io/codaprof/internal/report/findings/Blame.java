package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.report.FlatKeys;
import io.codaprof.internal.report.Survey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;

/** Values of call paths, charged to the nearest method or region that is not the JDK's. */
final class Blame {
  private static final Pattern JDK = Pattern.compile("(javax?|jdk|sun|com\\.sun)\\..*");

  /** A further method is named from this part of the whole. */
  private static final double WORTH_NAMING = 0.15;

  private final Map<String, List<CallPath>> byMethod = new LinkedHashMap<>();
  private final ToDoubleFunction<CallPath> value;
  private final List<String> largestFirst;
  private final List<CallPath> paths;
  private final double total;

  Blame(Survey survey, ToDoubleFunction<CallPath> value) {
    this.value = value;
    for (CallPath path : survey.scope().paths()) {
      if (value.applyAsDouble(path) > 0) {
        byMethod
            .computeIfAbsent(
                FlatKeys.plainName(responsible(path).region()), name -> new ArrayList<>())
            .add(path);
      }
    }
    paths = byMethod.values().stream().flatMap(List::stream).toList();
    total = sum(paths);
    Map<String, Double> sums = new HashMap<>();
    byMethod.forEach((name, own) -> sums.put(name, sum(own)));
    largestFirst =
        byMethod.keySet().stream()
            .sorted(Comparator.comparingDouble(name -> -sums.getOrDefault(name, 0.0)))
            .toList();
  }

  boolean isEmpty() {
    return byMethod.isEmpty();
  }

  List<CallPath> paths() {
    return paths;
  }

  double total() {
    return total;
  }

  /** The call paths of the method that has most. */
  List<CallPath> mainPaths() {
    return pathsOf(largestFirst.get(0));
  }

  /** The largest of those. */
  CallPath path() {
    return Collections.max(mainPaths(), Comparator.comparingDouble(value));
  }

  /** The method that has most, and any others that have much. */
  String methods() {
    return place(path()) + (namesSeveral() ? " and " + String.join(" and ", others()) : "");
  }

  /** The method that answers for a call path, with what helps to find the place. */
  static String place(CallPath path) {
    CallPath method = responsible(path);
    List<String> hints = new ArrayList<>();
    for (CallPath at = path; at.id() != method.id(); at = at.parent().orElseThrow()) {
      if (isCode(at.region()) && at.parent().orElseThrow().id() == method.id()) {
        hints.add("in " + at.region().name());
      }
    }
    // An inferred method may be a library's, which the user knows only by the call.
    CodeRegion caller = responsible(InferredRegions.measured(method)).region();
    if (isCode(caller) && !FlatKeys.plainName(caller).equals(FlatKeys.plainName(method.region()))) {
      hints.add("below " + caller.name());
    }
    String name = isCode(method.region()) ? method.region().name() : "code outside any region";
    return hints.isEmpty() ? name : name + " (" + String.join(", ", hints) + ")";
  }

  boolean namesSeveral() {
    return !others().isEmpty();
  }

  private List<String> others() {
    return largestFirst.stream()
        .skip(1)
        .limit(2)
        .filter(
            name ->
                sum(pathsOf(name)) >= WORTH_NAMING * total
                    && isCode(responsible(pathsOf(name).get(0)).region()))
        .toList();
  }

  private List<CallPath> pathsOf(String method) {
    return byMethod.getOrDefault(method, List.of());
  }

  private double sum(List<CallPath> some) {
    return some.stream().mapToDouble(value).sum();
  }

  /** Failing such a method, the outermost call. */
  static CallPath responsible(CallPath path) {
    CallPath outermost = path;
    for (CallPath at = path; at != null; at = at.parent().orElse(null)) {
      CodeRegion region = at.region();
      if (isCode(region)) {
        if (Activity.of(region) == Activity.COMPUTATION && !JDK.matcher(region.name()).matches()) {
          return at;
        }
        outermost = at;
      }
    }
    return outermost;
  }

  private static boolean isCode(CodeRegion region) {
    return InferredRegions.cause(region).isEmpty()
        && !region.role().equals(RegionDef.ROLE_ARTIFICIAL)
        && !SpecialRegions.isAsync(region);
  }
}
