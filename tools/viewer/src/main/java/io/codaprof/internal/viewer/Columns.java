package io.codaprof.internal.viewer;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.viewer.FileJson.LocationInfo;
import io.codaprof.internal.viewer.FileJson.NodeInfo;
import io.codaprof.internal.viewer.FileJson.ProcessInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;

/**
 * The locations of a comparison, and which of them each location of a file counts for. They are the
 * threads if the files have the same, else the ranks if those are the same, else one for all.
 */
record Columns(SystemJson machine, ToIntFunction<Location> column, String basis) {
  private record Place(int rank, String name) {
    static Place of(Location location) {
      return new Place(location.group().rank(), location.name());
    }
  }

  static Columns of(CubeFile a, CubeFile b) {
    // Two sums under one number need not hold the same ranks.
    if (Processes.hasSums(a) || Processes.hasSums(b)) {
      return oneForAll("some ranks are summed");
    }
    Map<Place, Integer> places = places(b);
    if (places.size() == a.locations().size()
        && places.size() == b.locations().size()
        && places.keySet().equals(places(a).keySet())) {
      return new Columns(
          SystemJson.of(b),
          location -> Objects.requireNonNull(places.get(Place.of(location))),
          "thread by thread");
    }
    int[] ranks = ranks(a);
    if (Arrays.equals(ranks, ranks(b))) {
      return new Columns(
          machine(ranks, true),
          location -> Arrays.binarySearch(ranks, location.group().rank()),
          "rank by rank, each the sum over its threads");
    }
    return oneForAll("the ranks differ");
  }

  private static Columns oneForAll(String reason) {
    return new Columns(
        machine(new int[1], false), location -> 0, "the sum over all threads, since " + reason);
  }

  private static Map<Place, Integer> places(CubeFile file) {
    Map<Place, Integer> places = new HashMap<>();
    file.locations().forEach(location -> places.put(Place.of(location), location.id()));
    return places;
  }

  private static int[] ranks(CubeFile file) {
    return file.groups().stream().mapToInt(LocationGroup::rank).distinct().sorted().toArray();
  }

  private static SystemJson machine(int[] ranks, boolean byRank) {
    List<ProcessInfo> processes = new ArrayList<>();
    List<LocationInfo> locations = new ArrayList<>();
    for (int i = 0; i < ranks.length; i++) {
      processes.add(
          new ProcessInfo(
              byRank ? "rank " + ranks[i] : "all ranks", ranks[i], 0, List.of(i), Map.of()));
      locations.add(new LocationInfo("all threads", i, 1, Map.of()));
    }
    return new SystemJson(
        List.of(new NodeInfo("A and B", "machine", FileJson.NO_PARENT)), processes, locations);
  }
}
