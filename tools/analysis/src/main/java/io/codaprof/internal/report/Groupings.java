package io.codaprof.internal.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The groups of call paths that many parts of a report ask for, each computed at most once. */
public final class Groupings {
  private final Scope scope;
  private final Totals totals;
  private final Totals work;
  private @Nullable FlatKeys keys;
  private @Nullable List<PathGroup> regions;
  private @Nullable List<PathGroup> costliestWork;
  private @Nullable List<Branch> hotPath;

  Groupings(Scope scope, Totals totals, Totals work) {
    this.scope = scope;
    this.totals = totals;
    this.work = work;
  }

  synchronized List<PathGroup> regions() {
    if (regions == null) {
      regions = PathGroup.by(scope, totals, keys()::of);
    }
    return regions;
  }

  synchronized List<PathGroup> costliestWork() {
    if (costliestWork == null) {
      costliestWork =
          PathGroup.by(scope, work, keys()::of).stream()
              .filter(region -> region.own(work) != 0)
              .toList();
    }
    return costliestWork;
  }

  synchronized List<Branch> hotPath() {
    if (hotPath == null) {
      hotPath = List.copyOf(Branch.hotPath(scope, work.whole() == 0 ? totals : work));
    }
    return hotPath;
  }

  private FlatKeys keys() {
    if (keys == null) {
      keys = new FlatKeys(scope);
    }
    return keys;
  }
}
