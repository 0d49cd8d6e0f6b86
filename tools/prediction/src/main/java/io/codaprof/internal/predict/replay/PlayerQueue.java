package io.codaprof.internal.predict.replay;

import io.codaprof.internal.predict.network.Network;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.TreeSet;

/**
 * Decides who goes next. Times follow from other times, so ranks may play in any order; only the
 * network and the players that share cores keep to the order of time. They step when no other
 * player can add anything earlier.
 *
 * <p>A sender that is far ahead of its receivers pauses, or its messages would fill the memory.
 */
final class PlayerQueue {
  static final int BATCH = 64;

  private final ArrayDeque<Player> ready = new ArrayDeque<>();
  private final TreeSet<Player> paused =
      new TreeSet<>(
          Comparator.<Player>comparingDouble(each -> each.timeline.clock)
              .thenComparingLong(each -> each.number));
  private final TreeSet<Alarm> alarms = new TreeSet<>();
  private long numbers;

  /** The time of the latest alarm or step of the network. */
  double now;

  long nextNumber() {
    return ++numbers;
  }

  /** Sets the alarm, or moves it. */
  void set(Alarm alarm, double time) {
    if (alarm.serial != 0) {
      alarms.remove(alarm);
    }
    alarm.due = time;
    alarm.serial = nextNumber();
    alarms.add(alarm);
  }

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
        continue;
      }
      double alarm = alarms.isEmpty() ? Double.POSITIVE_INFINITY : alarms.first().due;
      double next = Math.min(alarm, network.nextTime());
      if (!paused.isEmpty() && paused.first().timeline.clock <= next) {
        Player earliest = paused.first();
        paused.remove(earliest);
        earliest.backlogLimit = earliest.backlog + BATCH;
        add(earliest);
      } else if (!alarms.isEmpty() && alarm <= next) {
        Alarm first = alarms.first();
        alarms.remove(first);
        first.serial = 0;
        now = alarm;
        first.ring();
      } else if (next < Double.POSITIVE_INFINITY) {
        now = Math.max(now, next);
        network.step();
      } else {
        return;
      }
    }
  }
}
