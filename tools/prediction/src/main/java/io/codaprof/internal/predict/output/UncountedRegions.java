package io.codaprof.internal.predict.output;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.report.RegionMarks;
import io.codaprof.internal.trace.Trace;
import java.io.IOException;
import java.util.Set;
import java.util.function.Predicate;

/** The regions whose visits a log stopped counting. Only the profile of its run names them. */
final class UncountedRegions {
  private final Predicate<RegionDef> uncounted;

  UncountedRegions(Trace trace) {
    uncounted = read(trace);
  }

  /** A copy of the tree in which their visits are marked as lower bounds. */
  CallPaths markedIn(CallPaths paths) {
    CallPaths marked = paths.copy();
    paths.regions().stream()
        .filter(uncounted)
        .forEach(region -> marked.redefine(region.with(Attributes.VISITS_EXACT, "false")));
    return marked;
  }

  private static Predicate<RegionDef> read(Trace trace) {
    Predicate<RegionDef> anyMethod =
        region -> region.paradigm().equals(RegionDef.PARADIGM_COMPILER);
    try (CubeFile profile =
        CubeFile.open(trace.folder().toRealPath().resolveSibling(ExperimentDirectory.PROFILE))) {
      if (!trace.header().runId().equals(profile.attributes().get(Attributes.RUN_ID))) {
        return anyMethod;
      }
      Set<String> names = RegionMarks.withInexactVisits(profile);
      return region -> names.contains(region.name());
    } catch (IOException noProfile) {
      return anyMethod;
    }
  }
}
