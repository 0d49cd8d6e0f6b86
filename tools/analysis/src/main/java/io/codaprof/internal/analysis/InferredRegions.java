package io.codaprof.internal.analysis;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.profile.Inferred;
import java.util.Optional;

/** Recognizes what sampling has inferred: regions without visits, whose values are estimates. */
public final class InferredRegions {
  private InferredRegions() {}

  public static boolean is(CodeRegion region) {
    return "true".equals(region.attributes().get(Inferred.MARK));
  }

  /** What the thread did there, such as {@code lock}, if the region is no method. */
  public static Optional<String> cause(CodeRegion region) {
    return Optional.ofNullable(region.attributes().get(Inferred.CAUSE));
  }

  public static boolean hasCause(CodeRegion region, Inferred.Cause cause) {
    return cause.keyword().equals(region.attributes().get(Inferred.CAUSE));
  }

  /** The path itself if it is measured, or else the caller whose own time it divides. */
  public static CallPath measured(CallPath path) {
    CallPath at = path;
    while (is(at.region()) && at.parent().isPresent()) {
      at = at.parent().get();
    }
    return at;
  }

  /**
   * The name that the region's method has when it is inferred: without the parameters of an
   * overload.
   */
  public static String plainName(CodeRegion region) {
    int parameters = region.name().indexOf('(');
    return parameters > 0 ? region.name().substring(0, parameters) : region.name();
  }
}
