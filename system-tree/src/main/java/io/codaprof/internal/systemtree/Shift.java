package io.codaprof.internal.systemtree;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What turns one node's contents into another's: a number to add to every rank, and for each level
 * below, a number to add to its names. From one rack of 64 hosts with 48 ranks each to the next,
 * that is 3,072 for the ranks and 64 for the names one level down.
 */
final class Shift {
  private static final long[] NO_NAMES = {};
  private static final long UNKNOWN = -1;

  static final Shift NONE = new Shift(0, NO_NAMES);

  private final long ranks;

  /** Never negative, and without trailing zeros. */
  private final long[] names;

  Shift(long ranks, long[] names) {
    int levels = names.length;
    while (levels > 0 && names[levels - 1] == 0) {
      levels--;
    }
    this.ranks = ranks;
    this.names = levels == names.length ? names : Arrays.copyOf(names, levels);
  }

  /** The shift that turns the first contents into the second, or null if there is none. */
  static @Nullable Shift between(Contents from, Contents to) {
    long ranks = to.lowestRank - from.lowestRank;
    long[] names = from.nodeLevels == 0 ? NO_NAMES : new long[from.nodeLevels];
    Arrays.fill(names, UNKNOWN);
    if (!matches(from, to, ranks, names, 0)) {
      return null;
    }
    for (int level = 0; level < names.length; level++) {
      names[level] = names[level] == UNKNOWN ? 0 : names[level];
    }
    return new Shift(ranks, names);
  }

  /** Fills in each level's shift from the first numbered name there. */
  private static boolean matches(Contents from, Contents to, long ranks, long[] names, int level) {
    if (from.processes.size() != to.processes.size()
        || from.children.size() != to.children.size()) {
      return false;
    }
    for (int i = 0; i < from.processes.size(); i++) {
      ProcessRun a = from.processes.get(i);
      ProcessRun b = to.processes.get(i);
      if (a.firstRank() + ranks != b.firstRank()
          || a.count() != b.count()
          || a.stride() != b.stride()
          || a.locations() != b.locations()) {
        return false;
      }
    }
    for (int i = 0; i < from.children.size(); i++) {
      NodeRun a = from.children.get(i);
      NodeRun b = to.children.get(i);
      long steps = a.name().stepsTo(b.name());
      if (steps < 0 || a.count() != b.count() || !a.step().sameAs(b.step())) {
        return false;
      }
      if (a.name().isNumbered()) {
        if (names[level] != UNKNOWN && names[level] != steps) {
          return false;
        }
        names[level] = steps;
      }
      if (!matches(a.contents(), b.contents(), ranks, names, level + 1)) {
        return false;
      }
    }
    return true;
  }

  long ranks() {
    return ranks;
  }

  /** The shift of the names on a level, where 0 is that of the node's children. */
  long names(int level) {
    return level < names.length ? names[level] : 0;
  }

  /** How many levels it takes to reach the deepest names that change. */
  int nameLevels() {
    return names.length;
  }

  /** The same shift, as the contents of a child see it. */
  Shift oneLevelDown() {
    return names.length == 0 ? this : new Shift(ranks, Arrays.copyOfRange(names, 1, names.length));
  }

  Shift times(int factor) {
    long[] product = names.length == 0 ? NO_NAMES : new long[names.length];
    for (int level = 0; level < product.length; level++) {
      product[level] = Math.multiplyExact(names[level], factor);
    }
    return new Shift(Math.multiplyExact(ranks, factor), product);
  }

  Shift plus(Shift other) {
    long[] sum = new long[Math.max(names.length, other.names.length)];
    for (int level = 0; level < sum.length; level++) {
      sum[level] = Math.addExact(names(level), other.names(level));
    }
    return new Shift(Math.addExact(ranks, other.ranks), sum);
  }

  boolean sameAs(Shift other) {
    return ranks == other.ranks && Arrays.equals(names, other.names);
  }
}
