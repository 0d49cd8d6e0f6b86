package io.codaprof.internal.waiting;

import io.codaprof.internal.profile.RunCourse;
import io.codaprof.internal.profile.WaitStates;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** What the instants say of a rank as a whole: its course, and whom it waited for. */
final class WaitAttributes {
  private static final int MOST_AWAITED = 4;

  private WaitAttributes() {}

  static void addTo(
      Map<String, String> attributes, WaitAnalysis.Recording recording, RankWaits waits) {
    double interval = Schedule.cellNanos(recording.log().level) / 1e9;
    attributes.put(WaitStates.INTERVAL, Double.toString(interval));
    attributes.put(WaitStates.IDEAL_SHARE, Float.toString((float) waits.idealShare));
    attributes.put(RunCourse.ATTRIBUTE, course(recording, waits).encode());
    String awaited = awaited(waits, interval);
    if (!awaited.isEmpty()) {
      attributes.put(WaitStates.WAITED_FOR, awaited);
    }
  }

  private static RunCourse course(WaitAnalysis.Recording recording, RankWaits waits) {
    InstantLog log = recording.log();
    int count = waits.waiting.length;
    int parts = Math.min(count, RunCourse.MOST_BINS);
    long cellNanos = Schedule.cellNanos(log.level);
    List<RunCourse.Bin> bins = new ArrayList<>();
    for (int part = 0; part < parts; part++) {
      int from = part * count / parts;
      int to = (part + 1) * count / parts;
      double work = 0;
      double waiting = 0;
      double otherMpi = 0;
      for (int i = from; i < to; i++) {
        if (log.instants[i].paused) {
          continue;
        }
        if (log.instants[i].doing == Doing.WORK) {
          work++;
        } else {
          double share = Double.isNaN(waits.waiting[i]) ? 0 : waits.waiting[i];
          waiting += share;
          otherMpi += 1 - share;
        }
      }
      double paused =
          recording.pauseNanosUntil(log.epoch.nanos() + to * cellNanos)
              - recording.pauseNanosUntil(log.epoch.nanos() + from * cellNanos);
      double collections = Math.max(0, Math.min(1, paused / ((to - from) * cellNanos)));
      double recorded = (work + waiting + otherMpi) / (to - from);
      double each = (1 - collections) / (to - from);
      bins.add(
          new RunCourse.Bin(work * each, waiting * each, otherMpi * each, collections * recorded));
    }
    return new RunCourse(count * cellNanos / 1e9, bins);
  }

  private static String awaited(RankWaits waits, double interval) {
    Map<Integer, Double> byRank = new TreeMap<>();
    for (int i = 0; i < waits.waiting.length; i++) {
      if (waits.waiting[i] > 0 && waits.awaited[i] != Operations.ANY_RANK) {
        int rank = waits.awaited[i];
        byRank.put(rank, byRank.getOrDefault(rank, 0.0) + waits.waiting[i] * interval);
      }
    }
    // No comparator, which is slow to link in a cold JVM.
    StringJoiner text = new StringJoiner(" ");
    for (int shown = 0; shown < MOST_AWAITED && !byRank.isEmpty(); shown++) {
      int longest = 0;
      double seconds = 0;
      for (Map.Entry<Integer, Double> each : byRank.entrySet()) {
        if (each.getValue() > seconds) {
          longest = each.getKey();
          seconds = each.getValue();
        }
      }
      byRank.remove(longest);
      text.add(longest + ":" + (float) seconds);
    }
    return text.toString();
  }
}
