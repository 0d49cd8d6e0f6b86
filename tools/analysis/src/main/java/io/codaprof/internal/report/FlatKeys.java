package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.profile.RegionDef;
import java.util.HashSet;
import java.util.Set;

/**
 * Tells which call paths share a row of the flat profile. A method's measured and inferred paths
 * do. Samples do not tell overloads apart, so those that are throttled join the row of the plain
 * name.
 */
public final class FlatKeys {
  private final Set<String> inferred = new HashSet<>();

  public FlatKeys(Scope scope) {
    scope.paths().stream()
        .map(CallPath::region)
        .filter(InferredRegions::is)
        .forEach(region -> inferred.add(region.name()));
  }

  public Object of(CallPath path) {
    CodeRegion region = path.region();
    boolean hasFrames =
        InferredRegions.is(region) || region.paradigm().equals(RegionDef.PARADIGM_COMPILER);
    String name = RegionMarks.isThrottled(region) ? plainName(region) : region.name();
    return hasFrames && inferred.contains(name) ? name : Integer.valueOf(region.id());
  }

  /** A method's name without its parameter types. */
  public static String plainName(CodeRegion region) {
    int parameters = region.name().indexOf('(');
    return parameters > 0 ? region.name().substring(0, parameters) : region.name();
  }
}
