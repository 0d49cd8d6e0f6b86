package io.codaprof.internal.analysis;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.TimeClass;
import java.util.Arrays;

/** Recognizes the regions that stand for something other than code. */
public final class SpecialRegions {
  private SpecialRegions() {}

  public static boolean isEntity(CodeRegion region) {
    return "true".equals(region.attributes().get(Attributes.ENTITY));
  }

  public static boolean isEntityOverflow(CodeRegion region) {
    return is(region, RegionDef.ENTITY_OVERFLOW);
  }

  /** Whether it stands for the calls below the depth limit. */
  public static boolean isCollapse(CodeRegion region) {
    return is(region, RegionDef.COLLAPSE);
  }

  /** Whether it stands for call paths or regions for which there was no measurement memory. */
  public static boolean isOverflow(CodeRegion region) {
    return is(region, RegionDef.OVERFLOW)
        || (region.name().contains(RegionDef.OVERFLOW.name())
            && Arrays.stream(TimeClass.values())
                .anyMatch(each -> is(region, RegionDef.overflowOf(each))));
  }

  /** Whether it holds the trees of all threads but the initial one. */
  public static boolean isThreads(CodeRegion region) {
    return is(region, RegionDef.THREADS);
  }

  /** Whether it holds tasks that its caller submitted. */
  public static boolean isAsync(CodeRegion region) {
    return is(region, RegionDef.ASYNC);
  }

  /** Whether its visits are an event's samples, and not calls. */
  public static boolean isSample(CodeRegion region) {
    return region.attributes().containsKey(Attributes.SAMPLE_OF);
  }

  /** Whether its visits are captures of a program's value, and not calls. */
  public static boolean isValue(CodeRegion region) {
    return ModelMarks.VALUE.equals(region.attributes().get(ModelMarks.KIND));
  }

  /** Whether its visits are calls, and neither samples nor captures. */
  public static boolean isCalled(CodeRegion region) {
    return !isSample(region) && !isValue(region);
  }

  /**
   * Whether the call path's value belongs in the metric's totals. A sample or capture is no visit.
   */
  public static boolean counts(Metric metric, CallPath path) {
    return !countsVisits(metric) || isCalled(path.region());
  }

  /** Whether the metric holds visits, or their statistics. */
  public static boolean countsVisits(Metric metric) {
    return metric.name().equals("visits") || metric.name().equals("visits_stats");
  }

  /** Whether it is part of a model, and so is measured whatever a filter says. */
  public static boolean isModelled(CodeRegion region) {
    return region.attributes().containsKey(ModelMarks.KIND);
  }

  private static boolean is(CodeRegion region, RegionDef definition) {
    return region.name().equals(definition.name())
        && region.paradigm().equals(definition.paradigm());
  }
}
