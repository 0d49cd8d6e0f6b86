package io.codaprof.internal.traces.analyze;

import io.codaprof.internal.trace.walk.TracedCommunicator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * When a thread was last in step with each rank: at the end of a wait of one for the other, or when
 * the last member came to a collective that joins both.
 */
final class SyncPoints {
  private static final int MOST_COMMUNICATORS = 16;

  /** A member that leaves a collective later still asks for the one before. */
  private record Joined(TracedCommunicator communicator, long time, long before) {}

  private final Map<Integer, Long> byRank = new HashMap<>();

  /** The latest last. */
  private final List<Joined> collectives = new ArrayList<>();

  /** The end of {@code MPI_Init}, if the trace has that. */
  long start;

  long with(int rank) {
    long latest = byRank.getOrDefault(rank, start);
    for (int i = collectives.size() - 1; i >= 0 && collectives.get(i).time > latest; i--) {
      if (collectives.get(i).communicator.placeOf(rank) >= 0) {
        return collectives.get(i).time;
      }
    }
    return latest;
  }

  void met(int rank, long time) {
    byRank.merge(rank, time, Math::max);
  }

  void joined(TracedCommunicator communicator, long time) {
    long before = time;
    for (int i = collectives.size() - 1; i >= 0; i--) {
      if (collectives.get(i).communicator.id() == communicator.id()) {
        before = collectives.remove(i).time;
        break;
      }
    }
    if (collectives.size() == MOST_COMMUNICATORS) {
      collectives.remove(0);
    }
    collectives.add(new Joined(communicator, time, before));
  }

  /** All times that may yet be asked for. */
  long[] all() {
    LongStream.Builder times = LongStream.builder().add(start);
    byRank.values().forEach(times::add);
    collectives.forEach(each -> times.add(each.time).add(each.before));
    return times.build().toArray();
  }
}
