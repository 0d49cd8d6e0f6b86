package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The regions of which a trace lacks visits. Only the profile of its run names them, so any method
 * that is not in that profile may be one.
 */
public final class UncountedRegions {
  /** By paradigm and name, for the regions of the profile. */
  private final Map<List<String>, Boolean> lacksVisits;

  public UncountedRegions(Path traceFolder, String runId) {
    lacksVisits = ProfileOfTrace.read(traceFolder, runId, UncountedRegions::read).orElse(Map.of());
  }

  /** A copy of the tree in which their visits are marked as lower bounds. */
  public CallPaths markedIn(CallPaths paths) {
    CallPaths marked = paths.copy();
    for (RegionDef region : paths.regions()) {
      boolean isMethod = region.paradigm().equals(RegionDef.PARADIGM_COMPILER);
      if (lacksVisits.getOrDefault(List.of(region.paradigm(), region.name()), isMethod)) {
        marked.redefine(region.withInexactVisits());
      }
    }
    return marked;
  }

  private static Map<List<String>, Boolean> read(CubeFile profile) {
    Map<List<String>, Boolean> lacks = new HashMap<>();
    for (CallPath path : profile.callPaths()) {
      CodeRegion region = path.region();
      // A visit that is only counted is in the profile, but not in the trace.
      lacks.merge(
          List.of(region.paradigm(), region.name()),
          RegionMarks.hasInexactVisits(region) || RegionMarks.isCounted(region),
          Boolean::logicalOr);
    }
    return lacks;
  }
}
