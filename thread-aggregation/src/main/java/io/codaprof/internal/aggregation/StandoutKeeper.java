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

  /** Nothing is compared while the strategy keeps all threads apart, and so their values. */
  private final List<ThreadProfile> pending = new ArrayList<>();

  private boolean comparing;

  StandoutKeeper(Accumulator strategy, PeerComparison comparison) {
    this.strategy = strategy;
    this.comparison = comparison;
  }

  @Override
  public void add(ThreadProfile thread) {
    strategy.add(thread);
    pending.add(thread);
    comparing |= strategy instanceof EveryThread none ? none.hasShared() : pending.size() > 1;
    if (comparing) {
      for (ThreadProfile each : pending) {
        comparison.add(ThreadLabel.of(each).name(), 1, each.values());
      }
      pending.clear();
    }
  }

  @Override
  public Accumulator copy() {
    StandoutKeeper copy = new StandoutKeeper(strategy.copy(), comparison.copy());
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
