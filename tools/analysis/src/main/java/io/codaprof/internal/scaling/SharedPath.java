package io.codaprof.internal.scaling;

import io.codaprof.analysis.CallPath;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.InferredRegions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call path of all runs. Only names count: entities differ with the number of ranks, and a method
 * may be measured in one run and inferred in another.
 */
final class SharedPath {
  final String name;
  final Activity activity;
  private final @Nullable SharedPath parent;
  private final Map<String, SharedPath> callees = new HashMap<>();

  /** What lies above the roots. */
  SharedPath() {
    this(null, "", Activity.COMPUTATION);
  }

  private SharedPath(@Nullable SharedPath parent, String name, Activity activity) {
    this.parent = parent;
    this.name = name;
    this.activity = activity;
  }

  SharedPath callee(CallPath path) {
    return callees.computeIfAbsent(
        InferredRegions.plainName(path.region()),
        plain -> new SharedPath(this, plain, Activity.of(path.region())));
  }

  /** From the root down. */
  List<String> names() {
    Deque<String> names = new ArrayDeque<>();
    for (SharedPath at = this; at.parent != null; at = at.parent) {
      names.push(at.name);
    }
    return List.copyOf(names);
  }
}
