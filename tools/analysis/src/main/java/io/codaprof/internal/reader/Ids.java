package io.codaprof.internal.reader;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;

/** Checks the numbering of definitions. */
final class Ids {
  private Ids() {}

  /** Sorts the items by id, which must count from 0 without gaps. */
  static <T> void sort(List<T> items, ToIntFunction<T> id, String plural) throws Unreadable {
    items.sort(Comparator.comparingInt(id));
    for (int i = 0; i < items.size(); i++) {
      if (id.applyAsInt(items.get(i)) != i) {
        throw Unreadable.damaged("the ids of its " + plural + " skip or repeat a number near " + i);
      }
    }
  }
}
