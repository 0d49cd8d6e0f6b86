package io.codaprof.internal.position;

import static io.codaprof.internal.snapshot.MpiOperation.ANY;

import io.codaprof.internal.snapshot.MpiOperation;
import io.codaprof.internal.snapshot.RankList;
import io.codaprof.internal.snapshot.RankPosition;
import io.codaprof.internal.snapshot.ThreadPosition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which ranks can end each wait, as far as their snapshots tell. */
final class WaitGraph {
  private static final int[] NOBODY = {};

  /**
   * The ranks that a call waits for.
   *
   * @param all whether it needs every one of them. Otherwise any one may be enough
   * @param mayEnd whether it may end although none of them does anything further
   */
  @SuppressWarnings("ArrayRecordComponent") // Shared, and compared by identity.
  record Need(int[] ranks, boolean all, boolean mayEnd) {}

  private final SortedMap<Integer, RankState> states;
  private final int size;

  // The members of a collective share these, so that the cost is not the square of their number.
  private final Map<String, int[]> members = new HashMap<>();
  private final Map<List<Object>, Need> collectives = new HashMap<>();
  private final Map<Integer, List<Map.Entry<Integer, MpiOperation>>> sendsTo = new HashMap<>();
  private final Set<Integer> withUnlistedRequests = new HashSet<>();

  WaitGraph(SortedMap<Integer, RankState> states, int size) {
    this.states = states;
    this.size = size;
    states.forEach(
        (rank, state) -> {
          begun(state)
              .filter(each -> each.kind() == MpiOperation.Kind.SEND)
              .forEach(
                  send ->
                      sendsTo
                          .computeIfAbsent(send.peer(), peer -> new ArrayList<>())
                          .add(Map.entry(rank, send)));
          if (!state.position().allRequests()) {
            withUnlistedRequests.add(rank);
          }
        });
  }

  Need need(int rank, ThreadPosition thread, MpiOperation operation) {
    if (!operation.isMessage()) {
      List<Object> key =
          List.of(
              operation.kind(),
              operation.context(),
              operation.members(),
              operation.number(),
              thread.region());
      return collectives.computeIfAbsent(key, unused -> collective(operation, thread.region()));
    }
    boolean any = operation.peer() == ANY;
    int[] peers = any ? membersOf(operation) : new int[] {operation.peer()};
    boolean unlisted =
        any ? !withUnlistedRequests.isEmpty() : withUnlistedRequests.contains(operation.peer());
    return new Need(peers, false, peers.length == 0 || unlisted || hasPartner(rank, operation));
  }

  /** Whether the other half has begun, so that the message may just be on its way. */
  private boolean hasPartner(int rank, MpiOperation operation) {
    if (operation.kind() == MpiOperation.Kind.RECEIVE) {
      return sendsTo.getOrDefault(rank, List.of()).stream()
          .anyMatch(send -> matches(send.getKey(), send.getValue(), operation));
    }
    RankState receiver = states.get(operation.peer());
    return receiver != null && begun(receiver).anyMatch(each -> matches(rank, operation, each));
  }

  private static boolean matches(int sender, MpiOperation send, MpiOperation receive) {
    return receive.kind() == MpiOperation.Kind.RECEIVE
        && receive.context() == send.context()
        && (receive.peer() == ANY || receive.peer() == sender)
        && (receive.tag() == ANY || receive.tag() == send.tag());
  }

  private Need collective(MpiOperation operation, String region) {
    int[] absent =
        Arrays.stream(membersOf(operation))
            .filter(member -> isAbsent(member, operation, region))
            .toArray();
    return new Need(absent, operation.kind() != MpiOperation.Kind.COLLECTIVE, absent.length == 0);
  }

  /** A member without a snapshot may be. One that is elsewhere may also have been here and left. */
  private boolean isAbsent(int member, MpiOperation operation, String region) {
    RankState state = states.get(member);
    if (state == null) {
      return true;
    }
    RankPosition position = state.position();
    boolean inFinalize = operation.kind() == MpiOperation.Kind.FINALIZE;
    for (ThreadPosition thread : position.threads()) {
      if (inFinalize
          && thread.region().equals(region)
          && (thread.blocked() || position.allRequests())) {
        return false;
      }
      for (MpiOperation other : thread.awaited()) {
        if (!inFinalize
            && !other.isMessage()
            && other.context() == operation.context()
            && other.number() == operation.number()) {
          return !thread.region().equals(region);
        }
      }
    }
    Long begun = position.collectives().get(operation.context());
    return inFinalize || (begun == null ? position.allCollectives() : begun < operation.number());
  }

  private int[] membersOf(MpiOperation operation) {
    if (operation.world()) {
      return members.computeIfAbsent("world", unused -> IntStream.range(0, size).toArray());
    }
    return operation.members().isEmpty()
        ? NOBODY
        : members.computeIfAbsent(operation.members(), text -> RankList.decode(text, size));
  }

  private static Stream<MpiOperation> begun(RankState state) {
    RankPosition position = state.position();
    return Stream.concat(
        position.requests().stream(),
        position.threads().stream().flatMap(thread -> thread.awaited().stream()));
  }
}
