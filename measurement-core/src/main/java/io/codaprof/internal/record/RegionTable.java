package io.codaprof.internal.record;

import io.codaprof.internal.profile.RegionDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The regions of one rank, numbered in the order of their definition. Thread-safe. */
public final class RegionTable {
  static final int ROOT = 0;
  static final int COLLAPSE = 1;

  private final List<RegionDef> regions = new ArrayList<>();
  private final Map<RegionDef.Key, Integer> ids = new HashMap<>();
  private final Warnings warnings;

  RegionTable(Warnings warnings) {
    this.warnings = warnings;
    define(RegionDef.ROOT);
    define(RegionDef.COLLAPSE);
  }

  /** The id of the region with this key. The first description of a key stays. */
  public synchronized int define(RegionDef region) {
    Integer known = ids.putIfAbsent(region.key(), regions.size());
    if (known == null) {
      regions.add(region);
      return regions.size() - 1;
    }
    String role = regions.get(known).role();
    if (!role.equals(region.role()) && warnings.isFirst(region.key())) {
      warnings.print(
          "region '"
              + region.name()
              + "' is defined with two roles and keeps the first, '"
              + role
              + "'. Give each role its own name.");
    }
    return known;
  }

  public synchronized RegionDef get(int id) {
    return regions.get(id);
  }
}
