package io.codaprof.internal.profile;

import java.util.ArrayList;
import java.util.List;

/**
 * The regions of a process that took the visits of others, for whose names it had no room. It
 * cannot say which those were, so any that it lacks may be one.
 */
public final class StandIns {
  private final List<TimeClass> classes = new ArrayList<>();
  private boolean forEntities;

  public StandIns(List<RegionDef> regions) {
    for (RegionDef region : regions) {
      // The name first, which spares a cold JVM the keys of all other regions.
      if (region.name().contains("_OVERFLOW")) {
        TimeClass timeClass = TimeClass.of(region);
        forEntities |= region.key().equals(RegionDef.ENTITY_OVERFLOW.key());
        if (region.key().equals(RegionDef.overflowOf(timeClass).key())) {
          classes.add(timeClass);
        }
      }
    }
  }

  /** A region that the process lacks, marked if a stand-in may have its visits. */
  public RegionDef marked(RegionDef lacking) {
    boolean mayHaveVisits =
        lacking.isEntity()
            ? forEntities
            : !classes.isEmpty()
                && classes.contains(TimeClass.of(lacking))
                && !lacking.paradigm().equals(RegionDef.PARADIGM_MEASUREMENT)
                && !Inferred.is(lacking);
    return mayHaveVisits ? lacking.withInexactVisits() : lacking;
  }
}
