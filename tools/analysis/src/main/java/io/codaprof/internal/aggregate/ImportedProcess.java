package io.codaprof.internal.aggregate;

import io.codaprof.analysis.LocationGroup;
import io.codaprof.analysis.SystemNode;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.systemtree.Level;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A location group of a file and its threads, the initial one first. */
record ImportedProcess(LocationGroup group, List<io.codaprof.analysis.Location> threads) {
  static ImportedProcess of(LocationGroup group) {
    return new ImportedProcess(
        group,
        group.locations().stream()
            .filter(location -> location.type().equals("thread"))
            .sorted(Comparator.comparingInt(io.codaprof.analysis.Location::rank))
            .toList());
  }

  List<Level> systemPath() {
    List<Level> path = new ArrayList<>();
    for (Optional<SystemNode> node = Optional.of(group.node());
        node.isPresent();
        node = node.get().parent()) {
      path.add(0, new Level(node.get().level(), node.get().name()));
    }
    return path;
  }

  ProfileLocation location(int index, long threadCount, LocationValues values) {
    io.codaprof.analysis.Location source = threads.get(index);
    Map<String, String> attributes = new HashMap<>(source.attributes());
    attributes.remove(Attributes.THREADS);
    String stated = attributes.remove(Attributes.KIND);
    ProfileLocation.Kind kind =
        Arrays.stream(ProfileLocation.Kind.values())
            .filter(each -> each.keyword().equals(stated))
            .findFirst()
            .orElse(index == 0 ? ProfileLocation.Kind.INITIAL : ProfileLocation.Kind.THREAD);
    return new ProfileLocation(source.name(), kind, threadCount, attributes, values);
  }
}
