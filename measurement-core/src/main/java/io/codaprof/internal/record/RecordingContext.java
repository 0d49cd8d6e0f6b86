package io.codaprof.internal.record;

import io.codaprof.internal.Warnings;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;

/** What the recorders of one rank share: its regions and its limits. Thread-safe. */
public final class RecordingContext {
  public final Warnings warnings = new Warnings();
  public final PauseSwitch pauses = new PauseSwitch();
  public final RegionTable regions;
  public final Annotations annotations;
  public final Entities entities;
  public final MemoryBudget budget;

  final int maxDepth;
  final Misuse misuse;

  /** What the events of {@code CODA_METRICS} add to the memory of a call path. */
  final long eventBytes;

  /** Whether probes count messages, so that a profile without any says that there were none. */
  public volatile boolean countsMessages;

  public RecordingContext(Settings settings) {
    budget = new MemoryBudget(settings.get(Setting.TOTAL_MEMORY));
    regions = new RegionTable(warnings, budget);
    annotations = new Annotations(regions, warnings);
    entities = new Entities(regions, settings.get(Setting.MAX_ENTITIES));

    maxDepth = settings.get(Setting.MAX_CALLPATH_DEPTH);
    misuse = new Misuse(regions, warnings, maxDepth);
    eventBytes = settings.get(Setting.METRICS).size() * MemoryBudget.EVENT_BYTES;
  }
}
