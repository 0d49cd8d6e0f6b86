package io.codaprof.internal.unification;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The message {@code CallTree} of wire.proto. */
final class CallTreeCodec {
  private CallTreeCodec() {}

  static ProtoWriter encode(CanonicalTree tree) throws IOException {
    ProtoWriter out = new ProtoWriter();
    for (RegionDef region : tree.regions()) {
      out.message(1, SortedRegions.encode(region));
    }
    int[] depths = new int[tree.size()];
    for (int path = 1; path < depths.length; path++) {
      depths[path] = depths[tree.parents[path]] + 1;
    }
    out.packed(2, depths).packed(3, tree.regionIds);
    int withParameters = tree.mayHaveParameters() ? tree.size() : 0;
    for (int path = 0; path < withParameters; path++) {
      for (Parameter each : tree.parameters(path)) {
        out.message(
            4,
            new ProtoWriter()
                .number(1, path)
                .text(2, each.key())
                .text(3, each.value())
                .number(4, each.numeric() ? 1 : 0));
      }
    }
    return out;
  }

  static CanonicalTree decode(ProtoReader in) throws IOException {
    List<RegionDef> regions = new ArrayList<>();
    int[] depths = {};
    int[] regionIds = {};
    Map<Integer, List<Parameter>> parametersByPath = new HashMap<>();
    while (in.next()) {
      switch (in.field()) {
        case 1 -> regions.add(SortedRegions.decode(in.message()));
        case 2 -> depths = in.packed();
        case 3 -> regionIds = in.packed();
        case 4 -> decodeParameter(in.message(), parametersByPath);
        default -> throw in.unknownField();
      }
    }
    for (int i = 1; i < regions.size(); i++) {
      require(
          SortedRegions.ORDER.compare(regions.get(i - 1), regions.get(i)) < 0, "unsorted regions");
    }
    int size = depths.length;
    require(size > 0 && size == regionIds.length && depths[0] == 0, "an incomplete call tree");
    List<List<Parameter>> parameters =
        new ArrayList<>(Collections.nCopies(parametersByPath.isEmpty() ? 0 : size, List.of()));
    for (Map.Entry<Integer, List<Parameter>> each : parametersByPath.entrySet()) {
      require(each.getKey() > 0 && each.getKey() < size, "a parameter without a call path");
      parameters.set(each.getKey(), List.copyOf(each.getValue()));
    }
    int known = regions.size();
    boolean allKnown = true;
    for (int id : regionIds) {
      allKnown &= id >= 0 && id < known;
    }
    require(allKnown, "a call path without a region");
    return new CanonicalTree(
        regions, parents(depths, regionIds, parameters), regionIds, parameters);
  }

  private static int[] parents(int[] depths, int[] regionIds, List<List<Parameter>> parameters)
      throws IOException {
    int[] parents = new int[depths.length];
    int[] latestAtDepth = new int[depths.length];
    parents[0] = CallPaths.NO_PARENT;
    for (int path = 1; path < depths.length; path++) {
      int depth = depths[path];
      if (depth <= 0 || depth > depths[path - 1] + 1) {
        throw new IOException("a call path without a caller");
      }
      if (depth <= depths[path - 1]) {
        int sibling = latestAtDepth[depth];
        int order = regionIds[sibling] - regionIds[path];
        if (order == 0 && !parameters.isEmpty()) {
          order = CanonicalTree.compareParameters(parameters.get(sibling), parameters.get(path));
        }
        if (order >= 0) {
          throw new IOException("unsorted call paths");
        }
      }
      parents[path] = latestAtDepth[depth - 1];
      latestAtDepth[depth] = path;
    }
    return parents;
  }

  private static void decodeParameter(ProtoReader in, Map<Integer, List<Parameter>> byPath)
      throws IOException {
    int path = 0;
    String key = "";
    String value = "";
    boolean numeric = false;
    while (in.next()) {
      switch (in.field()) {
        case 1 -> path = in.int32();
        case 2 -> key = in.text();
        case 3 -> value = in.text();
        case 4 -> numeric = in.number() != 0;
        default -> throw in.unknownField();
      }
    }
    byPath
        .computeIfAbsent(path, unused -> new ArrayList<>())
        .add(new Parameter(key, value, numeric));
  }
}
