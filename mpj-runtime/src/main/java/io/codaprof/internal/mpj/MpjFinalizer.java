package io.codaprof.internal.mpj;

import io.codaprof.internal.meter.Tracing;
import io.codaprof.internal.mpj.tracing.RankTrace;
import io.codaprof.internal.rank.Finalizer;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.rank.RankLifecycle;
import io.codaprof.internal.rank.Ranks;
import io.codaprof.internal.settings.DirectoryClaim;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import org.jspecify.annotations.Nullable;

/** Ends measurements over MPJ Express. */
public final class MpjFinalizer implements Finalizer {
  /** For {@link java.util.ServiceLoader}. */
  public MpjFinalizer() {}

  @Override
  public @Nullable Tracing tracing(Settings settings) {
    return settings.get(Setting.TRACE) && Ranks.hasAgent() ? RankTrace.create(settings) : null;
  }

  @Override
  public RankLifecycle attach(Measurement measurement, @Nullable ClassLoader mpj) {
    JobAbort.checkDirectory(measurement.settings());
    DirectoryClaim.make(measurement.settings().get(Setting.EXPERIMENT_DIRECTORY));
    MpjRank rank = new MpjRank(measurement, mpj == null ? null : Binding.of(mpj));
    rank.start();
    return rank;
  }

  @Override
  public void refuse(String message, @Nullable ClassLoader mpj) {
    JobAbort.endJob(message, mpj == null ? null : Binding.of(mpj));
  }
}
