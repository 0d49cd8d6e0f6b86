package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.profile.Attributes;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What the agent noted about a region. */
public final class RegionMarks {
  private RegionMarks() {}

  public static boolean isThrottled(CodeRegion region) {
    return "true".equals(region.attributes().get(Attributes.THROTTLED));
  }

  /** Whether its visits were only counted from some point on, so that its time is an estimate. */
  public static boolean isCounted(CodeRegion region) {
    return "true".equals(region.attributes().get(Attributes.COUNTED));
  }

  public static boolean isSampled(CodeRegion region) {
    return "true".equals(region.attributes().get(Attributes.SAMPLED));
  }

  /** Whether its visits are a lower bound. */
  public static boolean hasInexactVisits(CodeRegion region) {
    return isThrottled(region) || "false".equals(region.attributes().get(Attributes.VISITS_EXACT));
  }

  /** The names of the regions whose visits are a lower bound. */
  public static Set<String> withInexactVisits(CubeFile file) {
    return file.callPaths().stream()
        .map(CallPath::region)
        .filter(RegionMarks::hasInexactVisits)
        .map(CodeRegion::name)
        .collect(Collectors.toSet());
  }

  public static boolean receivedFromAnySource(CodeRegion region) {
    return "true".equals(region.attributes().get(Attributes.ANY_SOURCE));
  }

  /** An attribute's value as a number, or NaN. */
  public static double number(Map<String, String> attributes, String key) {
    try {
      return Double.parseDouble(attributes.getOrDefault(key, "NaN"));
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
