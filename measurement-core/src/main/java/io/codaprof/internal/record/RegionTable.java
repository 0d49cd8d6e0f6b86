package io.codaprof.internal.record;

import io.codaprof.internal.Warnings;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.TimeClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The regions of one rank, numbered in the order of their definition. Thread-safe. */
public final class RegionTable {
  public static final int ROOT = 0;
  public static final int COLLAPSE = 1;
  public static final int OVERFLOW = 2;
  public static final int ASYNC = 3;

  /** Where a thread keeps tasks from the other half of the call tree: the root, or THREADS. */
  public static final int OTHER_ROOT = 4;

  /** The first of the stand-ins for regions without room, one for each class of time. */
  private static final int STAND_INS = 5;

  private static final TimeClass[] CLASSES = TimeClass.values();

  private final List<RegionDef> regions = new ArrayList<>();
  private final Map<RegionDef.Key, Integer> ids = new HashMap<>();
  private final Map<Integer, List<Parameter>> parameters = new HashMap<>();
  private final Warnings warnings;
  private final MemoryBudget budget;
  private volatile TimeClass[] classes = new TimeClass[64];

  private volatile @Nullable VisitTimeListener[] listeners = {};
  private final BitSet marked = new BitSet();

  /** By region, whether a COLLAPSE or OVERFLOW node has swallowed a visit. */
  private volatile boolean[] folded = {};

  private boolean refusedNames;

  RegionTable(Warnings warnings, MemoryBudget budget) {
    this.budget = budget;
    this.warnings = warnings;
    define(RegionDef.ROOT);
    define(RegionDef.COLLAPSE);
    define(RegionDef.OVERFLOW);
    define(RegionDef.ASYNC);
    define(RegionDef.THREADS);
    for (TimeClass each : CLASSES) {
      define(RegionDef.overflowOf(each));
    }
  }

  /**
   * As {@link #define}, for a name that the application chose. Without room, it gives a stand-in.
   */
  public synchronized int defineIfRoom(RegionDef region) {
    if (ids.containsKey(region.key())) {
      return define(region);
    }
    if (!payFor(region, List.of())) {
      refusedNames |= !Inferred.is(region);
      return standIn(TimeClass.of(region));
    }
    int id = define(region);
    if (refusedNames && !Inferred.is(region)) {
      // It may have been refused before, and then a stand-in has some of its visits.
      addFolded(id);
    }
    return id;
  }

  /** Warns once if there is no room. */
  synchronized boolean payFor(RegionDef region, List<Parameter> values) {
    long characters =
        (long) region.name().length() + region.descriptor().length() + region.file().length();
    for (Parameter each : values) {
      characters += each.key().length() + each.value().length();
    }
    boolean paid = budget.tryTakeName(characters);
    if (!paid) {
      budget.warnAt(region.name());
    }
    return paid;
  }

  @SuppressWarnings("EnumOrdinal") // The constructor defines them in this order.
  static int standIn(TimeClass timeClass) {
    return STAND_INS + timeClass.ordinal();
  }

  public static boolean isStandIn(int id) {
    return id >= STAND_INS && id < STAND_INS + CLASSES.length;
  }

  /** It takes no lock. */
  public TimeClass classOf(int id) {
    return classes[id];
  }

  private int append(RegionDef region) {
    int id = regions.size();
    TimeClass[] all = id < classes.length ? classes : Arrays.copyOf(classes, 2 * id);
    all[id] = TimeClass.of(region);
    classes = all;
    regions.add(region);
    return id;
  }

  /**
   * The id of one of the few regions that Coda itself names. The first description of a key stays.
   */
  public synchronized int define(RegionDef region) {
    Integer known = ids.get(region.key());
    if (known == null) {
      // In this order, a stack overflow between the two leaves only an unused entry.
      int id = append(region);
      ids.put(region.key(), id);
      return id;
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

  /** A new id, under which the region is entered with these parameters. */
  public synchronized int add(RegionDef region, List<Parameter> values) {
    RegionDef first = regions.get(define(region));
    int id = append(first);
    parameters.put(id, List.copyOf(values));
    return id;
  }

  public synchronized List<Parameter> parametersOf(int id) {
    return parameters.getOrDefault(id, List.of());
  }

  public synchronized RegionDef get(int id) {
    return regions.get(id);
  }

  /** Adds a fact to the region's description. */
  public synchronized void mark(int id, String key, String value) {
    regions.set(id, regions.get(id).with(key, value));
    marked.set(id);
  }

  /** A visit to the region goes uncounted. Only the first call for a region takes a lock. */
  void noteFolded(int id) {
    boolean[] known = folded;
    if (id >= known.length || !known[id]) {
      addFolded(id);
    }
  }

  private synchronized void addFolded(int id) {
    boolean[] all = id < folded.length ? folded : Arrays.copyOf(folded, 2 * id + 1);
    all[id] = true;
    folded = all;
  }

  /**
   * Brings the descriptions in the tree up to date. A marked region is added even if pauses or
   * limits hide all its visits, since the mark also holds for the sum over all ranks.
   */
  synchronized void describeIn(CallPaths paths) {
    for (int id = marked.nextSetBit(0); id >= 0; id = marked.nextSetBit(id + 1)) {
      paths.redefine(regions.get(id));
    }
    boolean refusedEntities = ids.containsKey(RegionDef.ENTITY_OVERFLOW.key());
    for (int id = 0; id < regions.size(); id++) {
      if ((id < folded.length && folded[id]) || (refusedEntities && regions.get(id).isEntity())) {
        paths.redefine(regions.get(id).withInexactVisits());
      }
    }
  }

  /** Gives the region this listener unless it has one, and returns the one that it has. */
  public synchronized VisitTimeListener listen(int id, VisitTimeListener candidate) {
    VisitTimeListener known = listenerOf(id);
    if (known != null) {
      return known;
    }
    @Nullable VisitTimeListener[] all =
        id < listeners.length ? listeners : Arrays.copyOf(listeners, id * 2);
    all[id] = candidate;
    listeners = all;
    return candidate;
  }

  @Nullable VisitTimeListener listenerOf(int id) {
    @Nullable VisitTimeListener[] all = listeners;
    return id < all.length ? all[id] : null;
  }
}
