package io.codaprof.internal.traces.export;

import io.codaprof.internal.snapshot.RankList;
import io.codaprof.internal.trace.TraceException;
import io.codaprof.internal.trace.walk.TraceWalk;
import io.codaprof.internal.trace.walk.TracedThread;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Some threads of a trace, and an interval in nanoseconds from its start. */
public record TraceSelection(BitSet ranks, List<TracedThread> threads, long from, long to) {
  /**
   * Takes the user's words, and refuses those that select nothing.
   *
   * @param ranks each like {@code 3} or {@code 0-7}, or none for all
   * @param thread a name or, if no thread has it, a number within the rank, or null for all
   */
  public static TraceSelection of(
      TraceWalk walk, List<String> ranks, @Nullable String thread, long from, long to)
      throws TraceException {
    if (from > walk.duration()) {
      throw new TraceException(
          String.format(
              Locale.ROOT,
              "the trace lasts only %.6f s. Give --from an earlier time.",
              walk.duration() / 1e9));
    }
    BitSet chosen = new BitSet();
    chosen.set(0, ranks.isEmpty() ? walk.ranks() : 0);
    for (String range : ranks) {
      int[] members = RankList.decode(range.strip(), walk.ranks());
      if (members.length == 0) {
        throw new TraceException(
            "the trace has no rank '%s'. Give --rank numbers or ranges within 0-%s."
                .formatted(range, walk.ranks() - 1));
      }
      Arrays.stream(members).forEach(chosen::set);
    }
    List<TracedThread> threads = walk.threads().stream().filter(t -> chosen.get(t.rank())).toList();
    return new TraceSelection(chosen, thread == null ? threads : named(threads, thread), from, to);
  }

  private static List<TracedThread> named(List<TracedThread> among, String thread)
      throws TraceException {
    List<TracedThread> found = among.stream().filter(t -> t.name().equals(thread)).toList();
    if (found.isEmpty()) {
      found = among.stream().filter(t -> String.valueOf(t.number()).equals(thread)).toList();
    }
    if (found.isEmpty()) {
      throw new TraceException(
          "the trace has no thread '%s' there. Give its name, or its number within its rank from 0."
              .formatted(thread));
    }
    return found;
  }
}
