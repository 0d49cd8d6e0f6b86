package io.codaprof.internal.record;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.Strategies;
import io.codaprof.internal.profile.ThreadProfile;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the recorders of one rank into its profile, under the strategy of the settings. */
public final class ProcessFreezer {
  private final RecordingContext context;
  private final Settings settings;
  private final Strategies strategies;
  private final List<MetricDef> columns;
  private final Estimator estimator;

  // Used by a fold or by a freeze; Recorders never folds during a freeze.
  private final CallPaths paths = new CallPaths();
  private final ThreadFreezer threads;
  private final MessageTally endedMessages = new MessageTally(paths);

  /** Null until the first fold. It has the columns of captures, since one may yet come. */
  private @Nullable Accumulator endedThreads;

  private long foldedBytes;

  /** The columns are {@link MetricDef#RECORDED}, and then those of the meters. */
  public ProcessFreezer(
      RecordingContext context,
      Settings settings,
      Strategies strategies,
      List<MetricDef> columns,
      Estimator estimator) {
    this.estimator = estimator;
    this.context = context;
    this.settings = settings;
    this.strategies = strategies;
    this.columns = columns;
    this.threads = new ThreadFreezer(context.regions, paths, System.nanoTime(), estimator);
  }

  /** Threads are not paused and recording goes on; in the result, regions that are open end now. */
  public ProcessProfile freeze(Recorders recorders) {
    estimator.catchUp();
    boolean captured = context.annotations.anyCaptured;
    ProcessProfile profile = freezeThreads(recorders, captured);
    // If the first capture came meanwhile, its call path must not lack its metrics.
    return !captured && context.annotations.anyCaptured ? freezeThreads(recorders, true) : profile;
  }

  private synchronized ProcessProfile freezeThreads(Recorders recorders, boolean captured) {
    List<Recorder> unfolded = recorders.freeze();
    try {
      boolean withCaptures = captured || endedThreads != null;
      Accumulator all = endedThreads != null ? endedThreads.copy() : newAccumulator(captured);
      MessageTally messages = endedMessages.copy();
      for (int i = 0; i < unfolded.size(); i++) {
        Recorder recorder = unfolded.get(i);
        if (i == 0 || !recorder.isEmpty()) {
          add(recorder, i == 0, withCaptures, all, messages);
        }
      }
      context.regions.describeIn(paths);
      Map<String, String> attributes = new HashMap<>(estimator.attributes());
      if (context.countsMessages) {
        messages.addTo(attributes);
      }
      attributes.putAll(all.attributes());
      if (context.pauses.wasEverPaused()) {
        attributes.put(
            Attributes.PAUSED_SECONDS, Double.toString(context.pauses.pausedNanos() / 1e9));
      }
      attributes.put(
          Attributes.AVAILABLE_PROCESSORS,
          Integer.toString(Runtime.getRuntime().availableProcessors()));
      ProcessProfile profile =
          new ProcessProfile(all.metrics(), paths.copy(), all.locations(), attributes);
      return withCaptures && !captured ? Captures.dropFrom(profile) : profile;
    } finally {
      recorders.thaw();
    }
  }

  private void add(
      Recorder recorder,
      boolean initial,
      boolean withCaptures,
      Accumulator all,
      MessageTally messages) {
    // The counts first, so that their nodes are among those that are frozen.
    long[] counts = recorder.messages.copy();
    ThreadProfile thread = threads.freeze(recorder, initial, withCaptures);
    if (thread != null) {
      all.add(thread);
      messages.add(counts, threads.lastPaths());
    }
  }

  private Accumulator newAccumulator(boolean withCaptures) {
    List<MetricDef> all = new ArrayList<>(columns);
    all.addAll(estimator.metrics());
    if (withCaptures) {
      all.addAll(Captures.METRICS);
    }
    return strategies.create(settings.get(Setting.AGGREGATION), all, paths, settings.clustering());
  }

  void fold(Recorder ended) {
    if (!ended.isEmpty()) {
      if (endedThreads == null) {
        endedThreads = newAccumulator(true);
      }
      add(ended, false, true, endedThreads, endedMessages);
      long now =
          (endedThreads.cells() + paths.size()) * MemoryBudget.foldedBytes(endedThreads.metrics());
      context.budget.add(now - foldedBytes - ended.budgeted - ended.budgetedByOthers.get());
      foldedBytes = now;
    }
  }
}
