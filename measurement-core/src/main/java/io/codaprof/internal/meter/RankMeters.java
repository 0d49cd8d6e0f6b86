package io.codaprof.internal.meter;

import io.codaprof.internal.record.Meter;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.Recorders;
import org.jspecify.annotations.Nullable;

/** Chooses what the threads of one rank measure, by its settings. */
public final class RankMeters implements Recorders.Meters {
  private final EventMetrics metrics;
  private final @Nullable Tracing tracing;

  public RankMeters(EventMetrics metrics, @Nullable Tracing tracing) {
    this.metrics = metrics;
    this.tracing = tracing;
  }

  @Override
  public Meter of(Recorders rank, Recorder recorder) {
    Meter meter =
        metrics.isEmpty() ? TimeMeter.INSTANCE : CombinedMeter.create(metrics, rank, recorder);
    return tracing == null ? meter : tracing.around(meter, rank, recorder);
  }
}
