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
    return "rank " + player.rank + ", in " + callOf(player) + ",";
  }

  static TraceException cutShort(Player player) {
    String where =
        player.timeline.call == CallPaths.ROOT
            ? "before its first MPI call"
            : "after " + callOf(player);
    return new TraceException(
        "the log of rank %s is cut short %s. Trace a run in which every rank reaches MPI.Finalize()."
            .formatted(player.rank, where));
  }

  /** Follows who waits for whom, from a rank that is stuck, to a cycle or a rank that has ended. */
  static TraceException deadlock(Player first, List<Player> all) {
    Set<Player> chain = new LinkedHashSet<>();
    Player last = first;
    while (last.end == null && chain.add(last)) {
      last = all.get(partnerOf(last));
    }
    List<Player> stuck = new ArrayList<>(chain);
    // Those who only wait for the cycle, or for the one who waits in vain, are not the cause.
    stuck = stuck.subList(last.end == null ? stuck.indexOf(last) : stuck.size() - 1, stuck.size());
    StringBuilder text = new StringBuilder("the run would deadlock:");
    for (Player each : stuck.subList(0, Math.min(stuck.size(), MOST_RANKS))) {
      text.append(' ').append(of(each)).append(' ').append(needOf(each)).append(';');
    }
    if (last.end != null) {
      text.append(" rank ").append(last.rank).append(" has reached MPI.Finalize();");
    } else if (stuck.size() > MOST_RANKS) {
      text.append(" and so on, in a cycle of ").append(stuck.size()).append(" ranks;");
    }
    text.setCharAt(text.length() - 1, '.');
    boolean needsBuffer = stuck.stream().anyMatch(each -> each.sending != null);
    return new TraceException(
        text
            + (needsBuffer
                ? " Raise the machine's eager_limit, or have the program post its receives first."
                : " Check that the ranks' calls match, and trace again."));
  }

  private static int partnerOf(Player player) {
    return player.sending != null ? player.sending.receiver.rank : awaited(player).sender();
  }

  private static String needOf(Player player) {
    Envelope envelope = player.sending != null ? player.sending.envelope : awaited(player);
    String what =
        envelope.collective()
            ? "take part"
            : (player.sending != null ? "receive " + player.sending.bytes + " bytes" : "send")
                + " with tag "
                + envelope.tag();
    return "waits for rank " + partnerOf(player) + " to " + what;
  }

  private static Envelope awaited(Player player) {
    return player.receiving != null
        ? player.receiving.envelope
        : Objects.requireNonNull(player.probing);
  }

  private static String callOf(Player player) {
    CallPaths paths = player.log.paths();
    int call = player.timeline.call;
    Deque<String> names = new ArrayDeque<>();
    for (int path = call; path != CallPaths.ROOT; path = paths.parent(path)) {
      names.addFirst(paths.region(path).name());
    }
    return String.join(" > ", names) + " (visit " + player.timeline.totals.of(call).visits + ")";
  }
}
