package io.codaprof.internal.rank;

import io.codaprof.internal.Warnings;
import io.codaprof.internal.events.EventRegistry;
import io.codaprof.internal.meter.EventMetrics;
import io.codaprof.internal.meter.RankMeters;
import io.codaprof.internal.meter.Tracing;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.Strategies;
import io.codaprof.internal.record.Annotations;
import io.codaprof.internal.record.Entities;
import io.codaprof.internal.record.Estimator;
import io.codaprof.internal.record.ProcessFreezer;
import io.codaprof.internal.record.Recorders;
import io.codaprof.internal.record.RecordingContext;
import io.codaprof.internal.record.RegionTable;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import org.jspecify.annotations.Nullable;

/** Everything that one rank records. The thread that creates it is the initial one. Thread-safe. */
public final class Measurement {
  private final Settings settings;
  private final RecordingContext context;
  private final EventRegistry events;
  private final EventMetrics eventMetrics;
  private final ProcessFreezer freezer;
  private final Recorders recorders;
  private final Estimator estimator;
  private final @Nullable Tracing tracing;

  public Measurement(Settings settings, Strategies strategies) {
    this(settings, strategies, new EventRegistry(), Estimator.NONE);
  }

  /** The events may be older than the measurement. */
  public Measurement(
      Settings settings, Strategies strategies, EventRegistry events, Estimator estimator) {
    this(settings, strategies, events, estimator, null);
  }

  /** A measurement that is traced, unless the last argument is null. */
  public Measurement(
      Settings settings,
      Strategies strategies,
      EventRegistry events,
      Estimator estimator,
      @Nullable Tracing tracing) {
    this.tracing = tracing;
    this.settings = settings;
    this.events = events;
    this.estimator = estimator;
    context = new RecordingContext(settings);
    eventMetrics = new EventMetrics(context, events, settings.get(Setting.METRICS));
    freezer = new ProcessFreezer(context, settings, strategies, eventMetrics.columns(), estimator);
    recorders = new Recorders(context, new RankMeters(eventMetrics, tracing), freezer);
    eventMetrics.start(recorders);
    estimator.start(recorders);
  }

  public Settings settings() {
    return settings;
  }

  public RegionTable regions() {
    return context.regions;
  }

  public Entities entities() {
    return context.entities;
  }

  public Annotations annotations() {
    return context.annotations;
  }

  public EventRegistry events() {
    return events;
  }

  public EventMetrics eventMetrics() {
    return eventMetrics;
  }

  public Warnings warnings() {
    return context.warnings;
  }

  public Estimator estimator() {
    return estimator;
  }

  /** Null unless the rank is traced. */
  public @Nullable Tracing tracing() {
    return tracing;
  }

  public Recorders recorders() {
    return recorders;
  }

  /** Pauses or resumes the recording of all threads. */
  public void setPaused(boolean paused) {
    if (paused != context.pauses.isPaused()) {
      eventMetrics.settle(recorders);
      recorders.setPaused(paused);
    }
  }

  /** The profile so far, as {@link ProcessFreezer#freeze} makes it. */
  public ProcessProfile freeze() {
    eventMetrics.settle(recorders);
    return eventMetrics.describe(freezer.freeze(recorders));
  }

  /** Whether there are thousands of call paths. Cheap enough to ask every few milliseconds. */
  public boolean isLarge() {
    return context.budget.isLarge();
  }
}
