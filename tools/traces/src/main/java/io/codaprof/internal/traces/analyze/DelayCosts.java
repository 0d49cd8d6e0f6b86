package io.codaprof.internal.traces.analyze;

import io.codaprof.internal.analysis.WaitKind;
import io.codaprof.internal.chains.RecordFile;
import io.codaprof.internal.trace.walk.TracedThread;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Charges each wait to its causes, after Böhme et al., "Identifying the root causes of wait states
 * in large-scale parallel applications" (2010).
 *
 * <p>Since the two threads were last in step, the late one spent more time in some call paths than
 * the waiting one, and may have waited itself. The wait is divided among these in proportion. What
 * falls to an earlier wait is charged along with that, so the waits are settled from the last on.
 */
final class DelayCosts implements Closeable {
  private static final int WAIT_BYTES = 48;
  private static final int DELAY_BYTES = 36;
  private static final List<WaitKind> KINDS = List.of(WaitKind.values());

  /** What later waits hand on to each nanosecond of one thread's waits. */
  private static final class HandedOn {
    private final NavigableMap<Long, Double> changes = new TreeMap<>();
    private double rate;

    void add(long firstWait, long endWait, double more) {
      changes.merge(endWait - 1, more, Double::sum);
      changes.merge(firstWait - 1, -more, Double::sum);
    }

    /** The waits must be asked for in descending order. */
    double at(long wait) {
      while (!changes.isEmpty() && changes.lastKey() >= wait) {
        rate += changes.pollLastEntry().getValue();
      }
      // Rounding must not outlast the last range.
      rate = changes.isEmpty() ? 0 : Math.max(0, rate);
      return rate;
    }
  }

  private final Results results;
  private final RecordFile waits;
  private final RecordFile delays;

  // For the wait at hand, by call path. Only those in `seen` are not 0.
  private final long[] ofLate;
  private final long[] ofWaiter;
  private final long[] extraCpu;
  private final long[] longestEntry;
  private final int[] longestStep;
  private final int[] seen;
  private int seenCount;

  DelayCosts(Results results, Path scratch) throws IOException {
    this.results = results;
    int paths = results.paths.size();
    ofLate = new long[paths];
    ofWaiter = new long[paths];
    extraCpu = new long[paths];
    longestEntry = new long[paths];
    longestStep = new int[paths];
    seen = new int[paths];
    waits = new RecordFile(scratch, WAIT_BYTES);
    delays = new RecordFile(scratch, DELAY_BYTES);
  }

  /** Notes the wait with which the waiter's open step begins. */
  void note(ThreadCourse waiter, ThreadCourse late, long waited) throws IOException {
    History own = waiter.history;
    History other = late.history;
    long since = Math.min(waiter.syncPoints.with(late.thread.rank()), own.begin(own.open()));
    int end = other.stepAt(waiter.call.partnerBegan);
    int first = Math.min(end, other.stepNear(since));
    addUp(other, first, end);
    for (int entry = own.firstEntry(own.stepNear(since));
        entry < own.firstEntry(own.open());
        entry++) {
      if (ofLate[own.path(entry)] > 0) {
        ofWaiter[own.path(entry)] += own.nanos(entry);
        extraCpu[own.path(entry)] -= own.cpuNanos(entry);
      }
    }
    long firstDelay = delays.size();
    double all = (double) (other.waitingBefore(end) - other.waitingBefore(first));
    for (int i = 0; i < seenCount; i++) {
      all += (double) Math.max(0, ofLate[seen[i]] - ofWaiter[seen[i]]);
    }
    for (; seenCount > 0; seenCount--) {
      int path = seen[seenCount - 1];
      long excess = ofLate[path] - ofWaiter[path];
      if (excess > 0) {
        int step = longestStep[path];
        delay(path, (double) excess, other.begin(step), other.begin(step + 1));
        results.flow.delayed((double) waited * (double) excess / all, ofWaiter[path] > 0);
      }
      ofLate[path] = 0;
      ofWaiter[path] = 0;
      extraCpu[path] = 0;
      longestEntry[path] = 0;
    }
    if (all == 0) {
      // The late thread began late, so only its call is left to blame.
      all = 1;
      delay(waiter.call.partnerPath, all, own.begin(own.open()), waiter.call.partnerBegan);
    }
    waits
        .append()
        .putInt(waiter.thread.index())
        .putInt(late.thread.index())
        .putInt(KINDS.indexOf(waiter.call.kind))
        .putInt((int) (delays.size() - firstDelay))
        .putLong(own.waitsBefore(own.open()))
        .putDouble((double) waited / all)
        .putLong(other.waitsBefore(first))
        .putLong(other.waitsBefore(end));
  }

  /** Adds the costs of all noted waits to the results. */
  void settle(List<TracedThread> threads) throws IOException {
    Map<Integer, HandedOn> handedOn = new HashMap<>();
    long delay = delays.size();
    for (long wait = waits.size() - 1; wait >= 0; wait--) {
      ByteBuffer fields = waits.read(wait);
      HandedOn toWaiter = handedOn.get(fields.getInt());
      int late = fields.getInt();
      WaitKind kind = KINDS.get(fields.getInt());
      int delayCount = fields.getInt();
      long number = fields.getLong();
      // Both are costs of each nanosecond of delay.
      double direct = fields.getDouble();
      double further = toWaiter == null ? 0 : direct * toWaiter.at(number);
      long firstWait = fields.getLong();
      long endWait = fields.getLong();
      if (firstWait < endWait) {
        handedOn
            .computeIfAbsent(late, thread -> new HandedOn())
            .add(firstWait, endWait, direct + further);
      }
      LocationSums sums = results.ofThread(late);
      for (int i = 0; i < delayCount; i++) {
        ByteBuffer share = delays.read(--delay);
        int path = share.getInt();
        double excess = share.getDouble();
        sums.costsOfWork[path] += share.getDouble() * (direct + further);
        sums.shortTermCosts.add(kind, path, excess * direct);
        sums.longTermCosts.add(kind, path, excess * further);
        results.worstDelays.offer(
            path, excess * (direct + further), threads.get(late), share.getLong(), share.getLong());
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (waits) {
      delays.close();
    }
  }

  private void addUp(History late, int first, int end) {
    for (int step = first; step < end; step++) {
      for (int entry = late.firstEntry(step); entry < late.firstEntry(step + 1); entry++) {
        int path = late.path(entry);
        long nanos = late.nanos(entry);
        if (nanos > longestEntry[path]) {
          if (longestEntry[path] == 0) {
            seen[seenCount++] = path;
          }
          longestEntry[path] = nanos;
          longestStep[path] = step;
        }
        ofLate[path] += nanos;
        extraCpu[path] += late.cpuNanos(entry);
      }
    }
  }

  private void delay(int path, double excess, long from, long to) throws IOException {
    double work = Math.max(-excess, Math.min(excess, (double) extraCpu[path]));
    delays.append().putInt(path).putDouble(excess).putDouble(work).putLong(from).putLong(to);
  }
}
