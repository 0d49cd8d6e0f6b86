package io.codaprof.internal.predict.output;

import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.predict.replay.Prediction;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.TraceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/**
 * The time of the traced run that a replay leaves out. It is weighed against the work of the
 * busiest rank, since next to an idle rank's work any trifle would look large.
 */
public final class LeftOut {
  private static final double NOTABLE_SHARE = 0.05;
  private static final double NOTABLE_SECONDS = 0.01;
  private static final double MISLEADING_SHARE = 0.25;
  private static final double MISLEADING_SECONDS = 0.1;

  /** The rank with the most of one kind of time, and the seconds of all ranks together. */
  private record Amount(int rank, double seconds, double total) {
    static Amount of(List<Prediction.Rank> ranks, ToLongFunction<TraceEvent.End> nanos) {
      double[] all = ranks.stream().mapToDouble(each -> nanos.applyAsLong(each.end())).toArray();
      int worst = 0;
      double total = 0;
      for (int rank = 0; rank < all.length; rank++) {
        worst = all[rank] > all[worst] ? rank : worst;
        total += all[rank];
      }
      return new Amount(worst, all[worst] / 1e9, total / 1e9);
    }
  }

  private final Amount threads;
  private final Amount blocked;
  private final Amount spun;
  private final double work;

  public LeftOut(Prediction prediction) {
    threads = Amount.of(prediction.ranks(), TraceEvent.End::otherThreadsNanos);
    blocked = Amount.of(prediction.ranks(), TraceEvent.End::blockedNanos);
    spun = Amount.of(prediction.ranks(), TraceEvent.End::spinNanos);
    work = prediction.ranks().stream().mapToLong(Prediction.Rank::workNanos).max().orElse(0) / 1e9;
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
    return warnings;
  }

  Map<String, String> attributes() {
    Map<String, String> attributes = new TreeMap<>();
    attributes.put(Predicted.OTHER_THREADS, NumberText.exact(threads.total));
    attributes.put(Predicted.BLOCKED, NumberText.exact(blocked.total));
    if (!warnings().isEmpty()) {
      attributes.put(Predicted.CAVEAT, String.join(" ", warnings()));
    }
    return attributes;
  }

  private boolean reaches(Amount amount, double share, double seconds) {
    return amount.seconds >= Math.max(seconds, share * work);
  }

  private String threadsText() {
    return describe("The work of other threads is", threads);
  }

  private String describe(String what, Amount amount) {
    return "%s left out: %s on rank %s, against %s of replayed work on the busiest rank."
        .formatted(what, NumberText.seconds(amount.seconds), amount.rank, NumberText.seconds(work));
  }
}
