package io.codaprof.internal.predict.output;

import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.output.JsonReport;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.output.Table;
import io.codaprof.internal.predict.calibrate.TracedRun;
import io.codaprof.internal.predict.replay.Amount;
import io.codaprof.internal.predict.replay.Prediction;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.TraceException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The time of the traced run that a replay leaves out. It is weighed against the work of the
 * busiest rank, since next to an idle rank's work any trifle would look large.
 */
public final class LeftOut {
  private static final double NOTABLE_SHARE = 0.05;
  private static final double NOTABLE_SECONDS = 0.01;
  private static final double MISLEADING_SHARE = 0.25;
  private static final double MISLEADING_SECONDS = 0.1;

  /** The rank with the most of one kind of time, and the sum of all ranks. NaN if unknown. */
  private record Most(int rank, double seconds, double total) {
    static Most of(List<Prediction.Rank> ranks, ToLongFunction<TraceEvent.End> nanos) {
      return of(ranks.stream().mapToDouble(each -> nanos.applyAsLong(each.end())).toArray(), 1e9);
    }

    static Most of(Prediction prediction, Amount amount) {
      return of(prediction.ranks().stream().mapToDouble(each -> each.seconds(amount)).toArray(), 1);
    }

    static Most of(double[] all, double perSecond) {
      if (all.length == 0) {
        return new Most(0, Double.NaN, Double.NaN);
      }
      int worst = 0;
      double total = 0;
      for (int rank = 0; rank < all.length; rank++) {
        worst = all[rank] > all[worst] ? rank : worst;
        total += all[rank];
      }
      return new Most(worst, all[worst] / perSecond, total / perSecond);
    }
  }

  /** The kind is its key in JSON. */
  private record Item(String kind, String label, Most amount) {}

  private final List<Item> omitted;
  private final List<Item> carried;
  private final Most locks;
  private final Most spinningCalls;
  private final Most readAhead;
  private final Most collections;
  private final Most threads;
  private final Most blocked;
  private final Most spun;
  private final double work;

  public LeftOut(Prediction prediction, TracedRun run) {
    threads = Most.of(prediction.ranks(), TraceEvent.End::otherThreadsNanos);
    blocked = Most.of(prediction.ranks(), TraceEvent.End::blockedNanos);
    spun = Most.of(prediction.ranks(), TraceEvent.End::spinNanos);
    work = prediction.ranks().stream().mapToLong(Prediction.Rank::workNanos).max().orElse(0) / 1e9;
    collections = Most.of(run.collections(), 1);
    locks = Most.of(prediction, Amount.LOCK_WAITS);
    spinningCalls = Most.of(prediction, Amount.SPINNING_CALLS);
    readAhead = Most.of(prediction, Amount.READ_AHEAD);
    omitted =
        List.of(
            new Item("other_threads", "work of other threads", threads),
            new Item("blocked", "sleep, waits and I/O", blocked),
            new Item("locks", "waits for locks", locks),
            new Item("polling", "CPU time between rapid polls", spun),
            new Item("spinning_calls", "CPU time of MPI calls that spin", spinningCalls),
            new Item("collections", "collection pauses, since the JVM began", collections),
            new Item(
                "warm_up",
                "warm-up: JIT compilers, since the JVM began",
                Most.of(run.compilers(), 1)),
            new Item("coda", "Coda's own work", Most.of(prediction, Amount.OWN_WORK)));
    carried =
        List.of(
            new Item("collections", "collection pauses", Most.of(prediction, Amount.COLLECTIONS)),
            new Item("blocked", "sleep and I/O", Most.of(prediction, Amount.SLEEP_AND_IO)),
            new Item(
                "call_work", "serializing and copying", Most.of(prediction, Amount.CALL_WORK)));
  }

  /** Throws if other threads did so much that the prediction would mislead. */
  public void requireLittleOnOtherThreads() throws TraceException {
    if (reaches(threads, MISLEADING_SHARE, MISLEADING_SECONDS)) {
      throw new TraceException(
          "the prediction would mislead. "
              + threadsText()
              + " Trace with one thread per rank, or add --ignore-threads.");
    }
  }

  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (reaches(threads, NOTABLE_SHARE, NOTABLE_SECONDS)) {
      warnings.add(threadsText());
    }
    if (reaches(blocked, NOTABLE_SHARE, NOTABLE_SECONDS)) {
      warnings.add(describe("Sleep, waits for threads and I/O are", blocked));
    }
    if (reaches(spun, NOTABLE_SHARE, NOTABLE_SECONDS)) {
      warnings.add(
          describe("CPU time between rapid polls is", spun)
              + " That is right if those loops only wait. If they work, poll less often.");
    }
    if (reaches(collections, NOTABLE_SHARE, NOTABLE_SECONDS)) {
      warnings.add(describe("Collection pauses are", collections));
    }
    if (reaches(locks, NOTABLE_SHARE, NOTABLE_SECONDS)) {
      warnings.add(describe("Waits for locks are", locks));
    }
    if (reaches(spinningCalls, NOTABLE_SHARE, NOTABLE_SECONDS)) {
      warnings.add(
          describe(
              "The CPU time of MPI calls that spin, with any serialization in them, is",
              spinningCalls));
    }
    if (reaches(readAhead, NOTABLE_SHARE, NOTABLE_SECONDS)) {
      warnings.add(
          "The time may be too long by up to %s: to save memory, the replay held back a thread of rank %s."
              .formatted(NumberText.seconds(readAhead.seconds), readAhead.rank));
    }
    return warnings;
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>(lines("left out", omitted));
    lines.addAll(lines("carried over", carried));
    return lines;
  }

  void addTo(JsonReport json) {
    json.put("left_out", objects(omitted)).put("carried_over", objects(carried));
  }

  /** A table of all that is not known to be nothing. */
  private static List<String> lines(String title, List<Item> items) {
    List<Item> shown = items.stream().filter(item -> item.amount.seconds != 0).toList();
    if (shown.isEmpty()) {
      return List.of();
    }
    Table table =
        new Sheet<>(shown)
            .right(
                "most", item -> isKnown(item) ? NumberText.seconds(item.amount.seconds) : "unknown")
            .right("on rank", item -> isKnown(item) ? Integer.toString(item.amount.rank) : "")
            .left(title, Item::label)
            .text();
    List<String> lines = new ArrayList<>();
    table.lines().forEach(line -> lines.add("  " + line));
    return lines;
  }

  private static List<Map<String, @Nullable Object>> objects(List<Item> items) {
    List<Map<String, @Nullable Object>> objects = new ArrayList<>();
    for (Item item : items) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      fields.put("kind", item.kind);
      fields.put("seconds", item.amount.seconds);
      fields.put("rank", item.amount.seconds > 0 ? item.amount.rank : null);
      objects.add(fields);
    }
    return objects;
  }

  Map<String, String> attributes() {
    Map<String, String> attributes = new TreeMap<>();
    attributes.put(Predicted.OTHER_THREADS, NumberText.exact(threads.total));
    attributes.put(Predicted.BLOCKED, NumberText.exact(blocked.total));
    return attributes;
  }

  private static boolean isKnown(Item item) {
    return !Double.isNaN(item.amount.seconds);
  }

  private boolean reaches(Most amount, double share, double seconds) {
    return amount.seconds >= Math.max(seconds, share * work);
  }

  private String threadsText() {
    return describe("The work of other threads is", threads);
  }

  private String describe(String what, Most amount) {
    return "%s left out: %s on rank %s, against %s of replayed work on the busiest rank."
        .formatted(what, NumberText.seconds(amount.seconds), amount.rank, NumberText.seconds(work));
  }
}
