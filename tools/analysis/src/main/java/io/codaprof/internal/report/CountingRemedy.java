package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.profile.RegionDef;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;

/** The settings that count the visits which a file lacks. */
public enum CountingRemedy {
  THROTTLING("set CODA_THROTTLE=off"),
  DEPTH("raise CODA_MAX_CALLPATH_DEPTH"),
  MEMORY("raise CODA_TOTAL_MEMORY"),
  ENTITIES("raise CODA_MAX_ENTITIES");

  private final String step;

  CountingRemedy(String step) {
    this.step = step;
  }

  /** What this file needs: nothing if all its visits are exact. */
  public static Set<CountingRemedy> of(CubeFile file) {
    Set<CountingRemedy> remedies = EnumSet.noneOf(CountingRemedy.class);
    boolean inexact = false;
    boolean ofMethods = false;
    for (CallPath path : file.callPaths()) {
      CodeRegion region = path.region();
      if (RegionMarks.hasInexactVisits(region)) {
        inexact = true;
        ofMethods |= region.paradigm().equals(RegionDef.PARADIGM_COMPILER);
      }
      if (RegionMarks.isThrottled(region) || RegionMarks.isSampled(region)) {
        remedies.add(THROTTLING);
      } else if (SpecialRegions.isCollapse(region)) {
        remedies.add(DEPTH);
      } else if (SpecialRegions.isOverflow(region)) {
        remedies.add(MEMORY);
      } else if (SpecialRegions.isEntityOverflow(region)) {
        // It also takes the entities for which there was no memory.
        remedies.add(ENTITIES);
        remedies.add(MEMORY);
      }
    }
    // A file that was made from a trace does not say which methods were throttled.
    boolean fromTrace =
        file.attributes().containsKey(Analysed.MARK)
            || file.attributes().containsKey(Predicted.MACHINE);
    if (remedies.isEmpty() || (fromTrace && ofMethods)) {
      remedies.add(THROTTLING);
    }
    return inexact ? remedies : Set.of();
  }

  /** One sentence for remedies that may repeat. There is at least one. */
  public static String advice(Collection<CountingRemedy> remedies) {
    return remedies.stream()
        .distinct()
        .sorted()
        .map(remedy -> remedy.step)
        .collect(Collectors.joining(" and ", "To count all, ", "."));
  }
}
