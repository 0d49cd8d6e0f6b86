package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.internal.analysis.SpecialRegions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Call paths that differ only in the attributes of their entities. Ranks and threads work on
 * different entities by design, so only the sum of such paths tells whether they are uneven.
 */
final class EntityVariants {
  /** A place in the tree without attributes, which has the id of its first call path. */
  private record Place(int caller, int region) {}

  private final Map<Integer, List<CallPath>> byPath = new HashMap<>();

  EntityVariants(Scope scope) {
    Map<Place, List<CallPath>> places = new HashMap<>();
    for (CallPath path : scope.paths()) {
      int parent = path.parent().map(CallPath::id).orElse(-1);
      List<CallPath> callers = byPath.get(parent);
      if (callers != null || isInEntity(path, scope)) {
        int caller = callers != null ? callers.get(0).id() : parent;
        boolean root = path.parent().filter(scope::contains).isEmpty();
        Place place = new Place(root ? -1 : caller, path.region().id());
        List<CallPath> variants = places.computeIfAbsent(place, unused -> new ArrayList<>());
        variants.add(path);
        byPath.put(path.id(), variants);
      }
    }
  }

  /** The path and its variants, in the scope's order. */
  List<CallPath> of(CallPath path) {
    return byPath.getOrDefault(path.id(), List.of(path));
  }

  /** Looks upwards only from the scope's roots, since the others inherit from their callers. */
  private static boolean isInEntity(CallPath path, Scope scope) {
    CallPath at = path;
    while (!SpecialRegions.isEntity(at.region())) {
      at = at.parent().filter(caller -> !scope.contains(caller)).orElse(null);
      if (at == null) {
        return false;
      }
    }
    return true;
  }
}
