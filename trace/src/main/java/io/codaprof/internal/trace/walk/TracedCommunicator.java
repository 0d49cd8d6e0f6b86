package io.codaprof.internal.trace.walk;

import io.codaprof.internal.trace.CommunicatorGroup;
import java.util.HashMap;
import java.util.Map;

/** A communicator, as all its members share it. An intercommunicator has both of its sides. */
public final class TracedCommunicator {
  private final int id;
  private final CommunicatorGroup group;
  private final Map<Integer, Integer> places = new HashMap<>();

  TracedCommunicator(int id, CommunicatorGroup group) {
    this.id = id;
    this.group = group;
  }

  /** Its place in {@link TraceWalk#communicators}. */
  public int id() {
    return id;
  }

  public int context() {
    return group.context();
  }

  public int size() {
    return group.size();
  }

  /** Whether it has all ranks in their order, as a copy of the world has too. */
  public boolean isWorld() {
    return group.isWorld();
  }

  public int worldRank(int place) {
    return group.worldRank(place);
  }

  /** -1 for a rank that is no member. */
  public int placeOf(int worldRank) {
    if (isWorld()) {
      return worldRank < size() ? worldRank : -1;
    }
    if (places.isEmpty()) {
      for (int place = 0; place < size(); place++) {
        places.put(worldRank(place), place);
      }
    }
    return places.getOrDefault(worldRank, -1);
  }
}
