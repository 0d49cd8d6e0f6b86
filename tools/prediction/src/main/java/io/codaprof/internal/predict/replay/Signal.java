package io.codaprof.internal.predict.replay;

import io.codaprof.internal.predict.replay.Timeline.Moment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A point of one thread that others wait for, or the later of two such points. */
final class Signal {
  private final List<Signal> followers = new ArrayList<>(0);
  private final List<Player> waiters = new ArrayList<>(0);
  private int missing = 1;
  private @Nullable Moment latest;

  /** Comes when both have, or with the second if there is no first. */
  static Signal both(@Nullable Signal first, Signal second) {
    if (first == null) {
      return second;
    }
    Signal both = new Signal();
    both.missing = 2;
    for (Signal part : List.of(first, second)) {
      Moment given = part.moment();
      if (given == null) {
        part.followers.add(both);
      } else {
        both.count(given);
      }
    }
    return both;
  }

  /** Null until it is given. */
  @Nullable Moment moment() {
    return missing == 0 ? latest : null;
  }

  void wakeLater(Player waiter) {
    waiters.add(waiter);
  }

  void give(Moment now) {
    Deque<Signal> reached = new ArrayDeque<>(2);
    for (Signal next = this; next != null; next = reached.poll()) {
      next.count(now);
      if (next.missing == 0) {
        next.waiters.forEach(Player::resume);
        next.waiters.clear();
        reached.addAll(next.followers);
        next.followers.clear();
      }
    }
  }

  private void count(Moment moment) {
    missing--;
    latest = latest == null || moment.time() >= latest.time() ? moment : latest;
  }
}
