package io.codaprof.internal.record;

import io.codaprof.internal.Log;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Gives the distinct entities of one rank their places in its region table, up to a limit. */
public final class Entities {
  private record Content(String name, List<Parameter> attributes) {}

  private final Map<Content, Integer> ids = new ConcurrentHashMap<>();
  private final RegionTable regions;
  private final int limit;

  /** 0 until the limit is passed. */
  private volatile int overflow;

  Entities(RegionTable regions, int limit) {
    this.regions = regions;
    this.limit = limit;
  }

  /** Takes the attributes in the order of their names. */
  public int idOf(RegionDef kind, List<Parameter> attributes) {
    Content content = new Content(kind.name(), attributes);
    // In this order, since no entity is added once there is an overflow.
    int beyond = overflow;
    Integer known = ids.get(content);
    return known != null ? known : beyond != 0 ? beyond : add(content, kind);
  }

  private synchronized int add(Content content, RegionDef kind) {
    Integer known = ids.get(content);
    if (known != null) {
      return known;
    }
    if (ids.size() < limit) {
      if (!regions.payFor(kind, content.attributes)) {
        overflow = regions.define(RegionDef.ENTITY_OVERFLOW);
        return overflow;
      }
      int id = regions.add(kind, content.attributes);
      ids.put(content, id);
      return id;
    }
    if (overflow == 0) {
      overflow = regions.define(RegionDef.ENTITY_OVERFLOW);
      Log.warn(
          "this rank has more than "
              + limit
              + " entities, so new ones, from a '"
              + kind.name()
              + "' on, are charged to ENTITY_OVERFLOW. Use coarser attributes, or raise "
              + Setting.MAX_ENTITIES.variable()
              + ".");
    }
    return overflow;
  }
}
