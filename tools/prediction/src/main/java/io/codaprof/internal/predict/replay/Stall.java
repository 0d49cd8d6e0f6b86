package io.codaprof.internal.predict.replay;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.trace.Envelope;
import io.codaprof.internal.trace.TraceException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Explains why a replay cannot go on. */
final class Stall {
  private static final int MOST_RANKS = 6;

  private Stall() {}

  /** Says where a rank is, as in {@code rank 3, in main > solve > MPI_Recv (visit 12),}. */
  static String of(Player player) {
    return "rank " + player.rank.number + ", in " + callOf(player) + ",";
  }

  static TraceException cutShort(Player player) {
    String where =
        player.timeline.call == CallPaths.ROOT
            ? "before its first MPI call"
            : "after " + callOf(player);
    return new TraceException(
        "the log of rank %s is cut short %s. Trace a run in which every rank reaches MPI.Finalize()."
            .formatted(player.rank.number, where));
  }

  /** Follows who waits for whom, from a rank that is stuck, to a cycle or a rank that has ended. */
  static TraceException deadlock(RankReplay first, List<RankReplay> all) {
    Set<Player> chain = new LinkedHashSet<>();
    Player last = callerOf(first);
    while (isInCall(last) && chain.add(last)) {
      last = callerOf(all.get(partnerOf(last)));
    }
    boolean cycle = isInCall(last);
    List<Player> stuck = new ArrayList<>(chain);
    // Those who only wait for the cycle, or for the one who waits in vain, are not the cause.
    stuck =
        stuck.subList(cycle ? stuck.indexOf(last) : Math.max(0, stuck.size() - 1), stuck.size());
    StringBuilder text = new StringBuilder("the run would deadlock:");
    for (Player each : stuck.subList(0, Math.min(stuck.size(), MOST_RANKS))) {
      text.append(' ').append(of(each)).append(' ').append(needOf(each)).append(';');
    }
    if (!cycle) {
      text.append(" rank ").append(last.rank.number).append(" has reached MPI.Finalize();");
    } else if (stuck.size() > MOST_RANKS) {
      text.append(" and so on, in a cycle of ").append(stuck.size()).append(" ranks;");
    }
    text.setCharAt(text.length() - 1, '.');
    boolean needsBuffer = stuck.stream().anyMatch(each -> each.messaging.sending != null);
    return new TraceException(
        text
            + (needsBuffer
                ? " Raise the machine's eager_limit, or have the program post its receives first."
                : " Check that the ranks' calls match, and trace again."));
  }

  /** The main thread, unless that only waits for another one, which is stuck in a call. */
  private static Player callerOf(RankReplay rank) {
    return isInCall(rank.main) ? rank.main : rank.calling.stream().findFirst().orElse(rank.main);
  }

  private static boolean isInCall(Player player) {
    Messaging calls = player.messaging;
    return calls.sending != null || calls.receiving != null || calls.probing != null;
  }

  private static int partnerOf(Player player) {
    return player.messaging.sending != null
        ? player.messaging.sending.receiver
        : awaited(player).sender();
  }

  private static String needOf(Player player) {
    Envelope envelope =
        player.messaging.sending != null ? player.messaging.sending.envelope : awaited(player);
    String what =
        envelope.collective()
            ? "take part"
            : (player.messaging.sending != null
                    ? "receive " + player.messaging.sending.bytes + " bytes"
                    : "send")
                + " with tag "
                + envelope.tag();
    return "waits for rank " + partnerOf(player) + " to " + what;
  }

  private static Envelope awaited(Player player) {
    return player.messaging.receiving != null
        ? player.messaging.receiving.envelope
        : Objects.requireNonNull(player.messaging.probing);
  }

  private static String callOf(Player player) {
    CallPaths paths = player.rank.log.paths();
    int call = player.timeline.call;
    Deque<String> names = new ArrayDeque<>();
    for (int path = call; path != CallPaths.ROOT; path = paths.parent(path)) {
      names.addFirst(paths.region(path).name());
    }
    return String.join(" > ", names) + " (visit " + player.timeline.totals.of(call).visits + ")";
  }
}
