package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.profile.SizeKey;
import io.codaprof.internal.profile.Standout;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The threads that the file's processes have on record as standing out, by call path. */
public final class Standouts {
  /** One of them, with the process that holds it and the first call path of its place. */
  public record Entry(Standout it, LocationGroup holder, CallPath path) {
    /** Its location, if it has one to itself. */
    public Optional<Location> location() {
      List<Location> named =
          holder.locations().stream()
              .filter(each -> each.threads() == 1 && Imbalance.name(each).equals(it.thread()))
              .toList();
      return named.size() == 1 ? Optional.of(named.get(0)) : Optional.empty();
    }
  }

  private final Map<Integer, List<Entry>> byPath = new HashMap<>();

  public Standouts(Scope scope, CubeFile file) {
    Map<Long, List<Map.Entry<Standout, LocationGroup>>> byPlace = new HashMap<>();
    for (LocationGroup group : file.groups()) {
      for (Standout each : Standout.in(group.attributes())) {
        byPlace
            .computeIfAbsent(each.place(), place -> new ArrayList<>())
            .add(Map.entry(each.on(group.rank()), group));
      }
    }
    if (byPlace.isEmpty()) {
      return;
    }
    long[] places = new long[file.callPaths().size()];
    BitSet inEntity = new BitSet();
    for (CallPath path : Trees.preOrder(file.roots())) {
      int parent = path.parent().map(CallPath::id).orElse(-1);
      boolean entity =
          SpecialRegions.isEntity(path.region()) || (parent >= 0 && inEntity.get(parent));
      inEntity.set(path.id(), entity);
      places[path.id()] =
          Standout.place(
              parent < 0 ? SizeKey.ROOT : places[parent],
              path.region().name(),
              entity ? Map.of() : path.parameters());
      var here = scope.contains(path) ? byPlace.remove(places[path.id()]) : null;
      if (here != null) {
        byPath.put(
            path.id(),
            here.stream().map(each -> new Entry(each.getKey(), each.getValue(), path)).toList());
      }
    }
  }

  public List<Entry> in(List<CallPath> paths) {
    return paths.stream()
        .flatMap(path -> byPath.getOrDefault(path.id(), List.of()).stream())
        .toList();
  }
}
