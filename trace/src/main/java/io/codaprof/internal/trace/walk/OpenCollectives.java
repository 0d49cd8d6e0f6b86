package io.codaprof.internal.trace.walk;

import io.codaprof.internal.trace.StoredEvent;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/** The collectives that some member has begun and some other has yet to end. */
final class OpenCollectives {
  private record Key(int communicator, long sequence) {}

  private final WalkOrder schedule;
  private final Map<Key, CollectiveInstance> open = new HashMap<>();

  /** By place: how many collectives the member has begun. */
  private final Map<TracedCommunicator, long[]> counts = new HashMap<>();

  private long instances;

  OpenCollectives(WalkOrder schedule) {
    this.schedule = schedule;
  }

  /**
   * The members of a communicator call its collectives in one order, which is what matches them.
   */
  CollectiveInstance begin(
      TracedThread thread, TracedCommunicator communicator, int place, StoredEvent part) {
    long sequence = counts.computeIfAbsent(communicator, key -> new long[key.size()])[place]++;
    CollectiveInstance instance =
        open.computeIfAbsent(
            new Key(communicator.id(), sequence),
            key ->
                new CollectiveInstance(
                    instances++, sequence, part.operation, communicator, part.root));
    schedule.unmatched += instance.operation() == part.operation ? 0 : 1;
    if (instance.begin(place, thread, schedule.over)) {
      instance.waiting.forEach(schedule::wake);
      instance.waiting.clear();
    }
    return instance;
  }

  void closeIfDone(CollectiveInstance instance) throws IOException {
    if (instance.isDone(schedule.over)) {
      open.remove(new Key(instance.communicator().id(), instance.sequence));
      schedule.visitor.collectiveDone(instance);
    }
  }

  /** After the end of a log, for the collectives that waited only for that rank. */
  void closeDone() throws IOException {
    for (CollectiveInstance instance :
        open.values().stream().sorted(Comparator.comparingLong(CollectiveInstance::id)).toList()) {
      closeIfDone(instance);
    }
  }
}
