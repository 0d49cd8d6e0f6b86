package io.codaprof.internal.filter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A list of rules in which the last match decides. Thread-safe. */
final class Rules {
  final List<Rule> all;

  // Generated filters list thousands of plain names, so those are looked up. Both hold indices.
  private final Map<String, List<Integer>> plain = new HashMap<>();
  private final int[] wild;

  Rules(List<Rule> rules) {
    all = List.copyOf(rules);
    int[] indices = new int[all.size()];
    int count = 0;
    for (int i = 0; i < all.size(); i++) {
      Glob glob = all.get(i).glob;
      if (glob.isPlain()) {
        List<Integer> same = plain.getOrDefault(glob.head(), new ArrayList<>(1));
        same.add(i);
        plain.put(glob.head(), same);
      } else {
        indices[count++] = i;
      }
    }
    wild = Arrays.copyOf(indices, count);
  }

  boolean isEmpty() {
    return all.isEmpty();
  }

  /**
   * The verdict of the last rule that matches, or null.
   *
   * @param mangled the name that MANGLED patterns see
   * @param forms the names that all other patterns see
   */
  @Nullable Verdict decide(String mangled, String... forms) {
    int last = lastPlain(mangled, true);
    for (String form : forms) {
      last = Math.max(last, lastPlain(form, false));
    }
    for (int i = wild.length - 1; i >= 0; i--) {
      Rule rule = all.get(wild[i]);
      // A rule that is overruled is still tried until it has matched, to tell the idle ones.
      if ((wild[i] > last || !rule.hasMatched)
          && (rule.mangled ? rule.glob.matches(mangled) : matchesAny(rule.glob, forms))) {
        rule.matched();
        last = Math.max(last, wild[i]);
      }
    }
    return last < 0 ? null : all.get(last).verdict;
  }

  /** A rule that asks for something and may match a name that begins so, or null. */
  @Nullable Rule askingFrom(String prefix) {
    for (int i = all.size() - 1; i >= 0; i--) {
      Rule rule = all.get(i);
      if (rule.asksForSomething() && rule.glob.matchesSomeFrom(prefix)) {
        return rule;
      }
    }
    return null;
  }

  private int lastPlain(String name, boolean mangled) {
    List<Integer> indices = plain.isEmpty() ? null : plain.get(name);
    int last = -1;
    if (indices != null) {
      for (int index : indices) {
        if (all.get(index).mangled == mangled) {
          all.get(index).matched();
          last = index;
        }
      }
    }
    return last;
  }

  private static boolean matchesAny(Glob glob, String[] forms) {
    for (String form : forms) {
      if (glob.matches(form)) {
        return true;
      }
    }
    return false;
  }
}
