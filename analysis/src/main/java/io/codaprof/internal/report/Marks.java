package io.codaprof.internal.report;

import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.profile.Attributes;

/** What the agent noted about a region. */
public final class Marks {
  private Marks() {}

  public static boolean isThrottled(CodeRegion region) {
    return "true".equals(region.attributes().get(Attributes.THROTTLED));
  }

  public static boolean isSampled(CodeRegion region) {
    return "true".equals(region.attributes().get(Attributes.SAMPLED));
  }

  static boolean hasInexactVisits(CodeRegion region) {
    return "false".equals(region.attributes().get(Attributes.VISITS_EXACT));
  }

  static boolean receivedFromAnySource(CodeRegion region) {
    return "true".equals(region.attributes().get(Attributes.ANY_SOURCE));
  }
}
