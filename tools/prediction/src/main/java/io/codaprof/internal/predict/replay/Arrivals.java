package io.codaprof.internal.predict.replay;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The arrivals so far at one barrier, latch, future or queue, in the traced order. */
final class Arrivals {
  private static final int MOST_ITEMS = 1 << 12;

  /** The arrivals that one opening of a barrier needs. */
  static final class Generation {
    private Signal all;

    private Generation(Signal all) {
      this.all = all;
    }
  }

  private final Deque<Signal> items = new ArrayDeque<>(1);
  private @Nullable Generation latest;
  private boolean opened;

  Generation add(Signal arrival) {
    if (latest == null || opened) {
      latest = new Generation(arrival);
      opened = false;
    } else {
      latest.all = Signal.both(latest.all, arrival);
    }
    if (items.size() == MOST_ITEMS) {
      items.remove();
    }
    items.add(arrival);
    return latest;
  }

  /** A thread may leave a barrier after others have come to it again, and needs none of those. */
  Signal leaveBarrier(Generation own) {
    opened |= own == latest;
    items.clear();
    return own.all;
  }

  @Nullable Signal takeItem() {
    return items.isEmpty() ? all() : items.remove();
  }

  @Nullable Signal all() {
    items.clear();
    return latest == null ? null : latest.all;
  }
}
