package io.codaprof.internal.sampling;

import io.codaprof.internal.profile.Inferred;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The CPU time of the source lines in which one rank's samples ended. Thread-safe. */
final class HotLines {
  private static final int MOST_KEPT = 2048;
  private static final int MOST_STORED = 24;

  /** By a line's number, a blank and its method. */
  private final Map<String, long[]> nanos = new HashMap<>();

  synchronized void add(MethodFrame frame, int line, long sampleNanos) {
    String key = line + " " + frame.name;
    long[] sum = nanos.get(key);
    if (sum == null) {
      if (nanos.size() == MOST_KEPT) {
        for (String cold : hottestFirst().subList(MOST_KEPT / 2, MOST_KEPT)) {
          nanos.remove(cold);
        }
      }
      sum = new long[1];
      nanos.put(key, sum);
    }
    sum[0] += sampleNanos;
  }

  synchronized void addTo(Map<String, String> attributes) {
    List<String> lines = hottestFirst();
    for (int i = 0; i < Math.min(lines.size(), MOST_STORED); i++) {
      attributes.put(
          Inferred.HOT_LINE_PREFIX + i,
          Math.round(nanosOf(lines.get(i)) / 1e6) / 1e3 + " " + lines.get(i));
    }
  }

  private long nanosOf(String line) {
    return Objects.requireNonNull(nanos.get(line))[0];
  }

  private List<String> hottestFirst() {
    List<String> lines = new ArrayList<>(nanos.keySet());
    lines.sort(
        new Comparator<String>() {
          @Override
          public int compare(String a, String b) {
            int order = Long.compare(nanosOf(b), nanosOf(a));
            return order != 0 ? order : a.compareTo(b);
          }
        });
    return lines;
  }
}
