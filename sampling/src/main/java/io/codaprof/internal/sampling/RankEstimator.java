package io.codaprof.internal.sampling;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.record.Estimator;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.Recorders;
import io.codaprof.internal.record.TreeReading;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What sampling keeps for one rank. */
final class RankEstimator implements Estimator {
  final HotLines lines = new HotLines();

  volatile boolean idle;
  private final JvmSampler sampler;
  private final boolean speaksForJvm = JvmShared.isFirst("facts of the JVM");

  /** That of the initial thread. MPJ gives each rank of a JVM its own. */
  private final WeakReference<ThreadGroup> group =
      new WeakReference<>(Thread.currentThread().getThreadGroup());

  @SuppressWarnings("NullAway.Init") // The sampler learns of this rank only once it is set.
  Recorders recorders;

  RankEstimator(JvmSampler sampler) {
    this.sampler = sampler;
  }

  @Override
  public List<MetricDef> metrics() {
    return Inferred.METRICS;
  }

  @Override
  public void start(Recorders rank) {
    recorders = rank;
    sampler.add(this);
  }

  @Override
  public void catchUp() {
    sampler.catchUp();
  }

  @Override
  public void setIdle(boolean idle) {
    this.idle = idle;
  }

  @Override
  public void addTo(TreeReading tree, Recorder recorder, boolean initial) {
    if (recorder.estimates instanceof ThreadEstimates estimates) {
      synchronized (estimates) {
        new Graft(tree, recorders.context.regions, estimates, sampler).run(initial);
      }
    }
  }

  @Override
  public Map<String, String> attributes() {
    Map<String, String> attributes = new HashMap<>();
    attributes.put(Inferred.INTERVAL, Double.toString(sampler.intervalNanos / 1e9));
    attributes.put(Inferred.STACKS, Boolean.toString(sampler.hadStacks()));
    lines.addTo(attributes);
    JvmReadings jvm = sampler.jvm;
    if (speaksForJvm && jvm != null) {
      jvm.addTo(attributes);
    }
    return attributes;
  }

  @Override
  public double pauseNanosUntil(long time) {
    return sampler.pauseHistory.nanosUntil(time);
  }

  boolean started(Thread thread) {
    ThreadGroup own = group.get();
    return own != null && own.parentOf(thread.getThreadGroup());
  }
}
