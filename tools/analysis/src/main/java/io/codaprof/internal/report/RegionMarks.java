package io.codaprof.internal.report;

import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.profile.Attributes;
import java.util.Map;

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
