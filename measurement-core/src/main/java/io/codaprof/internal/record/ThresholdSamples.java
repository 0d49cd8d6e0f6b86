package io.codaprof.internal.record;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The samples that were charged to one thread. They are kept beside its tree, which only the owner
 * may change, and become leaves without time when it is read. Thread-safe.
 */
public final class ThresholdSamples {
  record Count(int node, int region, long samples) {}

  /** By node in the upper half, and region in the lower. */
  private final Map<Long, Long> counts = new LinkedHashMap<>();

  public synchronized void add(int node, int region, long samples) {
    counts.merge((long) node << 32 | region, samples, Long::sum);
  }

  synchronized boolean isEmpty() {
    return counts.isEmpty();
  }

  synchronized List<Count> all() {
    List<Count> all = new ArrayList<>();
    for (Map.Entry<Long, Long> each : counts.entrySet()) {
      all.add(new Count((int) (each.getKey() >> 32), each.getKey().intValue(), each.getValue()));
    }
    return all;
  }
}
