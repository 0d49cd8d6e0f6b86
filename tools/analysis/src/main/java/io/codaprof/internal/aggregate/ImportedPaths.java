package io.codaprof.internal.aggregate;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A file's call tree as the strategies take it. Siblings that enter one region become one path. */
final class ImportedPaths {
  final CallPaths paths;

  private final int[] pathOfId;
  private final Map<Integer, RegionDef> regionsById = new HashMap<>();
  private final Set<RegionDef.Key> taken = new HashSet<>();

  ImportedPaths(CubeFile file) {
    List<CallPath> roots = file.roots();
    boolean oneRoot = roots.size() == 1;
    paths = new CallPaths(oneRoot ? regionOf(roots.get(0)) : RegionDef.ROOT);
    taken.add(paths.region(CallPaths.ROOT).key());
    pathOfId = new int[file.callPaths().size()];
    for (CallPath path : Trees.preOrder(oneRoot ? roots.get(0).children() : roots)) {
      int parent = path.parent().map(this::pathOf).orElse(CallPaths.ROOT);
      pathOfId[path.id()] = paths.child(parent, paths.define(regionOf(path)), parametersOf(path));
    }
  }

  int pathOf(CallPath path) {
    return pathOfId[path.id()];
  }

  private RegionDef regionOf(CallPath path) {
    return regionsById.computeIfAbsent(path.region().id(), id -> define(path.region()));
  }

  private RegionDef define(CodeRegion region) {
    String mangled = region.mangledName();
    String descriptor =
        mangled.startsWith(region.name()) ? mangled.substring(region.name().length()) : "";
    RegionDef defined = describe(region, descriptor);
    if (taken.add(defined.key())) {
      return defined;
    }
    // Overloads, or static functions of two files: one name must not make them one region.
    return describe(region, descriptor + " #" + region.id());
  }

  /** Waiting that is known only by its name gets the paradigm or role that says so. */
  private static RegionDef describe(CodeRegion region, String descriptor) {
    Activity activity = Activity.of(region);
    boolean mpi = activity == Activity.MPI || activity == Activity.STARTUP;
    return new RegionDef(
        mpi ? RegionDef.PARADIGM_MPI : orUnknown(region.paradigm()),
        region.name(),
        descriptor,
        activity == Activity.WAITING ? RegionDef.ROLE_WAIT : orUnknown(region.role()),
        region.sourceFile(),
        region.beginLine(),
        region.endLine(),
        region.attributes());
  }

  private static String orUnknown(String text) {
    return text.isEmpty() ? "unknown" : text;
  }

  private static List<Parameter> parametersOf(CallPath path) {
    return path.parameters().entrySet().stream()
        .map(each -> new Parameter(each.getKey(), each.getValue(), isInteger(each.getValue())))
        .toList();
  }

  private static boolean isInteger(String text) {
    return text.matches("0|-?[1-9][0-9]{0,14}");
  }
}
