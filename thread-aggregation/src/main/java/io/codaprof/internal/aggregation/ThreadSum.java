package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.ThreadProfile;
import java.util.List;
import java.util.Map;

/** {@code sum} and {@code set}: one location for all threads. They differ only in their layout. */
final class ThreadSum implements Accumulator {
  private final MetricLayout layout;
  private final ThreadGrouping all;

  ThreadSum(MetricLayout layout) {
    this(layout, new ThreadGrouping(layout));
  }

  private ThreadSum(MetricLayout layout, ThreadGrouping all) {
    this.layout = layout;
    this.all = all;
  }

  @Override
  public void add(ThreadProfile thread) {
    all.add(thread);
  }

  @Override
  public Accumulator copy() {
    return new ThreadSum(layout, all.copy());
  }

  @Override
  public long cells() {
    return all.cells();
  }

  @Override
  public List<MetricDef> metrics() {
    return layout.metrics();
  }

  @Override
  public List<ProfileLocation> locations() {
    return all.isEmpty()
        ? List.of()
        : List.of(all.location(all.countedName("sum"), ProfileLocation.Kind.SUM, Map.of()));
  }
}
