package io.codaprof.internal.sampling;

import io.codaprof.internal.record.Estimator;
import io.codaprof.internal.settings.SamplingChoice;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import org.jspecify.annotations.Nullable;

/** Gives each rank its part of the one sampler that a JVM has. */
public final class SamplingProvider implements Estimator.Provider {
  private static @Nullable JvmSampler sampler;

  /** For {@link java.util.ServiceLoader}. */
  public SamplingProvider() {}

  @Override
  public Estimator create(Settings settings, boolean hasAgent) {
    SamplingChoice choice = settings.get(Setting.SAMPLING);
    return choice.interval().isZero()
        ? Estimator.NONE
        : new RankEstimator(sampler(choice, hasAgent));
  }

  private static synchronized JvmSampler sampler(SamplingChoice choice, boolean hasAgent) {
    if (sampler == null) {
      sampler = new JvmSampler(choice.interval().toNanos(), hasAgent, hasAgent || choice.asked());
    }
    return sampler;
  }
}
