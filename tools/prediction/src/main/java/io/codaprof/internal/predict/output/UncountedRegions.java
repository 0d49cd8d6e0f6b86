package io.codaprof.internal.predict.output;

import io.codaprof.internal.predict.calibrate.RunProfile;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.report.RegionMarks;
import io.codaprof.internal.trace.Trace;
import java.util.Optional;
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
    Optional<Set<String>> names = RunProfile.read(trace, RegionMarks::withInexactVisits);
    return names.isPresent()
        ? region -> names.get().contains(region.name())
        : region -> region.paradigm().equals(RegionDef.PARADIGM_COMPILER);
  }
}
