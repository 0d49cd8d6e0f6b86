package io.codaprof.internal.meter;

import io.codaprof.internal.record.Meter;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.Recorders;
import java.util.concurrent.atomic.AtomicLong;

/** Chooses what the threads of one rank measure, by its settings. */
public final class RankMeters implements Recorders.Meters {
  /** Whether any rank of this JVM is traced. */
  static volatile boolean anyTraced;

  /** In a traced run, the CPU time of the threads that are not logged. */
  final AtomicLong unloggedNanos = new AtomicLong();

  final EventMetrics metrics;
  final boolean traced;

  public RankMeters(EventMetrics metrics, boolean traced) {
    this.metrics = metrics;
    this.traced = traced;
    if (traced) {
      noteTraced();
    }
  }

  private static void noteTraced() {
    anyTraced = true;
  }

  @Override
  public Meter of(Recorders rank, Recorder recorder) {
    return traced || !metrics.isEmpty()
        ? CombinedMeter.create(this, rank, recorder)
        : TimeMeter.INSTANCE;
  }
}
