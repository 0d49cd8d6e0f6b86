package io.codaprof.internal.predict.replay;

import io.codaprof.internal.predict.network.Network;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.TreeSet;

/**
 * Decides who goes next. Times follow from other times, so ranks may play in any order; only the
 * network keeps to the order of time, and steps when no rank can add an earlier transfer.
 *
 * <p>A sender that is far ahead of its receivers pauses, or its messages would fill the memory.
 */
final class PlayerQueue {
  static final int BATCH = 64;

  private final ArrayDeque<Player> ready = new ArrayDeque<>();
  private final TreeSet<Player> paused =
      new TreeSet<>(
          Comparator.<Player>comparingDouble(each -> each.timeline.clock)
              .thenComparingInt(each -> each.rank));

  void add(Player player) {
    ready.addLast(player);
  }

  /** Lets a rank go next, before thousands of others evict what it waited for from the cache. */
  void wake(Player player) {
    ready.addFirst(player);
  }

  void pause(Player player) {
    paused.add(player);
  }

  /** One message of this sender has been received. */
  void received(Player sender) {
    sender.backlog--;
    sender.backlogLimit = Math.min(sender.backlogLimit, sender.backlog + BATCH);
    if (sender.backlog + BATCH / 2 <= sender.backlogLimit && paused.remove(sender)) {
      add(sender);
    }
  }

  /** Returns when all ranks have ended or are blocked for good. */
  void run(Network network) throws IOException {
    while (true) {
      if (!ready.isEmpty()) {
        ready.removeFirst().play();
      } else if (!paused.isEmpty() && paused.first().timeline.clock <= network.nextTime()) {
        Player earliest = paused.first();
        paused.remove(earliest);
        earliest.backlogLimit = earliest.backlog + BATCH;
        add(earliest);
      } else if (network.nextTime() < Double.POSITIVE_INFINITY) {
        network.step();
      } else {
        return;
      }
    }
  }
}
