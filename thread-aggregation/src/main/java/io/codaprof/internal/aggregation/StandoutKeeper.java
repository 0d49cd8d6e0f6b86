package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.ThreadProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Adds the record of threads that stand out to a strategy, whose locations it leaves alone. */
final class StandoutKeeper implements Accumulator {
  private final Accumulator strategy;
  private final PeerComparison comparison;
  private final int keptApart;

  /** Nothing is compared while the strategy is sure to keep all threads apart. */
  private final List<ThreadProfile> pending = new ArrayList<>();

  private boolean comparing;

  /** Wraps a strategy that gives so many of the first threads a location each. */
  StandoutKeeper(Accumulator strategy, PeerComparison comparison, int keptApart) {
    this.strategy = strategy;
    this.comparison = comparison;
    this.keptApart = keptApart;
  }

  @Override
  public void add(ThreadProfile thread) {
    strategy.add(thread);
    pending.add(thread);
    comparing |= thread.order() >= keptApart || pending.size() > keptApart;
    if (comparing) {
      for (ThreadProfile each : pending) {
        comparison.add(ThreadLabel.of(each).name(), 1, each.values());
      }
      pending.clear();
    }
  }

  @Override
  public Accumulator copy() {
    StandoutKeeper copy = new StandoutKeeper(strategy.copy(), comparison.copy(), keptApart);
    copy.pending.addAll(pending);
    copy.comparing = comparing;
    return copy;
  }

  @Override
  public long cells() {
    return strategy.cells();
  }

  @Override
  public List<MetricDef> metrics() {
    return strategy.metrics();
  }

  @Override
  public List<ProfileLocation> locations() {
    return strategy.locations();
  }

  @Override
  public Map<String, String> attributes() {
    return comparison.attributes();
  }
}
