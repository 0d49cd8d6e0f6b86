package io.codaprof.internal.record;

import io.codaprof.internal.events.EventRegistry;
import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.Strategies;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Everything that one rank records. The thread that creates it is the initial one. Thread-safe. */
public final class Measurement {
  private final Settings settings;
  private final int maxDepth;
  private final Warnings warnings = new Warnings();
  private final RegionTable regions;
  private final Entities entities;
  private final Annotations annotations;
  private final Strategies strategies;
  private final EventRegistry events;
  private final EventMetrics eventMetrics;
  private final Misuse misuse;
  private final Recorders recorders;
  private final MemoryBudget budget;

  // Used by a fold or by a freeze; Recorders never folds during a freeze.
  private final CallPaths paths = new CallPaths();
  private final ThreadFreezer freezer;

  /** Null until the first fold. It has the columns of captures, since one may yet come. */
  private @Nullable Accumulator endedThreads;

  private long foldedBytes;

  public Measurement(Settings settings, Strategies strategies) {
    this(settings, strategies, new EventRegistry());
  }

  /** The events may be older than the measurement. */
  Measurement(Settings settings, Strategies strategies, EventRegistry events) {
    this.events = events;

    this.settings = settings;
    this.maxDepth = settings.get(Setting.MAX_CALLPATH_DEPTH);
    this.budget = new MemoryBudget(settings.get(Setting.TOTAL_MEMORY));
    this.regions = new RegionTable(warnings);
    this.entities = new Entities(regions, settings.get(Setting.MAX_ENTITIES));
    this.misuse = new Misuse(regions, warnings, maxDepth);
    this.eventMetrics = new EventMetrics(this, settings.get(Setting.METRICS));
    this.annotations = new Annotations(regions, warnings);
    this.strategies = strategies;
    this.freezer = new ThreadFreezer(regions, paths, System.nanoTime());
    this.recorders = new Recorders(this);
    eventMetrics.start();
  }

  public Settings settings() {
    return settings;
  }

  public RegionTable regions() {
    return regions;
  }

  public Entities entities() {
    return entities;
  }

  public Annotations annotations() {
    return annotations;
  }

  public EventRegistry events() {
    return events;
  }

  public EventMetrics eventMetrics() {
    return eventMetrics;
  }

  public Warnings warnings() {
    return warnings;
  }

  public Recorders recorders() {
    return recorders;
  }

  /**
   * The profile so far, under the strategy of the settings. Threads are not paused and recording
   * goes on; in the result, regions that are open end now.
   */
  public ProcessProfile freeze() {
    // Outside the lock, since it calls libraries.
    eventMetrics.settle();
    boolean captured = annotations.anyCaptured;
    ProcessProfile profile = freezeThreads(captured);
    if (!captured && annotations.anyCaptured) {
      // The first capture came meanwhile, and its call path must not lack its metrics.
      profile = freezeThreads(true);
    }
    return eventMetrics.describe(profile);
  }

  private synchronized ProcessProfile freezeThreads(boolean captured) {
    List<Recorder> unfolded = recorders.freeze();
    try {
      boolean withCaptures = captured || endedThreads != null;
      Accumulator all = endedThreads != null ? endedThreads.copy() : newAccumulator(captured);
      for (int i = 0; i < unfolded.size(); i++) {
        Recorder recorder = unfolded.get(i);
        if (i == 0 || !recorder.isEmpty()) {
          all.add(freezer.freeze(recorder, i == 0, withCaptures));
        }
      }
      freezer.refreshRegions();
      String processors = Integer.toString(Runtime.getRuntime().availableProcessors());
      ProcessProfile profile =
          new ProcessProfile(
              all.metrics(),
              paths.copy(),
              all.locations(),
              Map.of(Attributes.AVAILABLE_PROCESSORS, processors));
      return withCaptures && !captured ? Captures.dropFrom(profile) : profile;
    } finally {
      recorders.thaw();
    }
  }

  private Accumulator newAccumulator(boolean withCaptures) {
    List<MetricDef> columns = eventMetrics.columns();
    if (withCaptures) {
      columns.addAll(Captures.METRICS);
    }
    return strategies.create(
        settings.get(Setting.AGGREGATION), columns, paths, settings.clustering());
  }

  void fold(Recorder ended) {
    if (!ended.isEmpty()) {
      if (endedThreads == null) {
        endedThreads = newAccumulator(true);
      }
      endedThreads.add(freezer.freeze(ended, false, true));
      long now = (endedThreads.cells() + paths.size()) * (MemoryBudget.FOLDED_BYTES + eventBytes());
      budget.add(now - foldedBytes - ended.budgeted);
      foldedBytes = now;
    }
  }

  /** Whether there are thousands of call paths. If not, the caller is unparked once there are. */
  public boolean isLargeElseWake() {
    budget.interested = Thread.currentThread();
    return budget.isLarge();
  }

  MemoryBudget budget() {
    return budget;
  }

  /** What the events add to the memory of a call path. */
  long eventBytes() {
    return eventMetrics.events.length * MemoryBudget.EVENT_BYTES;
  }

  int maxDepth() {
    return maxDepth;
  }

  Misuse misuse() {
    return misuse;
  }
}
