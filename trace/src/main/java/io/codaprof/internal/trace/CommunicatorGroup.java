package io.codaprof.internal.trace;

import java.util.Arrays;

/** The ranks of a communicator, as one of them sees it. It is equal only to itself. */
public final class CommunicatorGroup {
  private final int context;
  private final int size;
  private final int place;

  /** Empty for the whole world in its order, which thousands of ranks would each hold. */
  final int[] members;

  /**
   * @param members ranks in the world, or none for all
   * @throws IllegalArgumentException unless they are ranks of the header's run and include its own
   */
  public CommunicatorGroup(Header own, int context, int... members) {
    boolean world = members.length == 0 || members.length == own.ranks();
    int found = members.length == 0 ? own.rank() : -1;
    for (int i = 0; i < members.length; i++) {
      if (members[i] < 0 || members[i] >= own.ranks()) {
        throw new IllegalArgumentException("a group has a member outside the job");
      }
      world &= members[i] == i;
      found = members[i] == own.rank() ? i : found;
    }
    if (found < 0) {
      throw new IllegalArgumentException("a group lacks the rank itself");
    }
    this.context = context;
    this.size = world ? own.ranks() : members.length;
    this.place = found;
    this.members = Arrays.copyOf(members, world ? 0 : size);
  }

  /** What keeps its messages apart from those of other groups with the same members. */
  public int context() {
    return context;
  }

  public int size() {
    return size;
  }

  /** Whether it has all ranks in their order. */
  public boolean isWorld() {
    return members.length == 0;
  }

  /** The place of the rank whose view this is. */
  public int place() {
    return place;
  }

  public int worldRank(int member) {
    return members.length == 0 ? member : members[member];
  }
}
