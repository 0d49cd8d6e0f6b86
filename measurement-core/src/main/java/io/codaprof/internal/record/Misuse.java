package io.codaprof.internal.record;

import io.codaprof.internal.ThreadRef;
import io.codaprof.internal.Warnings;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.settings.Setting;

/**
 * Says what the recorder had to put right. A region is the topic of one warning, so the stray exit
 * that follows a forced one stays quiet.
 */
final class Misuse {
  private final RegionTable regions;
  private final Warnings warnings;
  private final int maxDepth;

  Misuse(RegionTable regions, Warnings warnings, int maxDepth) {
    this.regions = regions;
    this.warnings = warnings;
    this.maxDepth = maxDepth;
  }

  void leftOpen(int inner, int outer) {
    if (isManual(regions.get(inner)) && warnings.isFirst(inner)) {
      warnings.print(
          name(outer)
              + " ended on "
              + name(new ThreadRef(Thread.currentThread()))
              + " while "
              + name(inner)
              + " was open inside it, so both end here. Leave regions in the reverse order of"
              + " entering them, best with try-with-resources.");
    }
  }

  void notOpen(int region) {
    if (warnings.isFirst(region)) {
      warnings.print(
          name(region)
              + " is not open on "
              + name(new ThreadRef(Thread.currentThread()))
              + ", so its exit is ignored. Leave a region once, on the thread that entered it.");
    }
  }

  void wrongThread(int region, ThreadRef owner) {
    if (warnings.isFirst(region)) {
      warnings.print(
          name(region)
              + " was entered on "
              + name(owner)
              + " but closed on "
              + name(new ThreadRef(Thread.currentThread()))
              + ", which is ignored. Leave a region on the thread that entered it.");
    }
  }

  void tooDeep(int region) {
    if (warnings.isFirst(RegionDef.COLLAPSE.name())) {
      warnings.print(
          "call paths deeper than "
              + maxDepth
              + ", first reached at "
              + name(region)
              + ", are folded into COLLAPSE nodes. "
              + Setting.MAX_CALLPATH_DEPTH.variable()
              + " sets the limit.");
    }
  }

  /** A probe misses its exit only where the stack or the heap is used up, which is no misuse. */
  private static boolean isManual(RegionDef region) {
    return region.paradigm().equals(RegionDef.PARADIGM_USER)
        || (!region.paradigm().equals(RegionDef.PARADIGM_COMPILER) && !region.file().isEmpty());
  }

  private String name(int region) {
    return "region '" + regions.get(region).name() + "'";
  }

  private static String name(ThreadRef thread) {
    return "thread '" + thread.name() + "'";
  }
}
