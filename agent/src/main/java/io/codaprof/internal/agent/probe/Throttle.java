package io.codaprof.internal.agent.probe;

import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.VisitTimeListener;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Throttling;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Stops timing one method on one rank once it proves hot and tiny. It switches a call site and does
 * not retransform the class, since a loop that is running in a replaced class can stay interpreted.
 */
final class Throttle implements VisitTimeListener {
  /** Few enough visits that the verdict comes before the JIT has done work which it would void. */
  private static final int WINDOWS = 8192 / Node.WINDOW;

  /** The probes add about 2% to a visit of this length. */
  private static final long TINY_NANOS = 4_000;

  /** For a caller, whose early visits also hold its callees' probes and their unoptimized code. */
  private static final long TINY_CALLER_NANOS = 16_000;

  /** How far the mean may exceed the limit, for the times when the thread had no core. */
  private static final int MEAN_TOLERANCE = 4;

  final MutableCallSite callSite;

  private final Measurement measurement;
  private final Methods.Target target;

  /** What replaces the target: null, unless visits are still to be counted. */
  private final Methods.@Nullable Target counting;

  private final boolean enabled;
  private final AtomicLong windows = new AtomicLong();
  private final AtomicLong tinyWindows = new AtomicLong();
  private final AtomicLong nanos = new AtomicLong();
  private volatile boolean throttled;

  Throttle(Measurement measurement, int region) {
    this.measurement = measurement;
    this.target = new Methods.Target(measurement.recorders(), region);
    this.enabled = measurement.settings().get(Setting.THROTTLE) != Throttling.OFF;
    this.counting =
        measurement.settings().get(Setting.THROTTLE) == Throttling.COUNT
            ? new Methods.Target(measurement.recorders(), region, true)
            : null;
    this.callSite = new MutableCallSite(MethodHandles.constant(Methods.Target.class, target));
  }

  Methods.@Nullable Target target() {
    return throttled ? counting : target;
  }

  @Override
  public void window(long windowNanos, boolean hasCallees) {
    if (!enabled || throttled) {
      return;
    }
    long limit = (hasCallees ? TINY_CALLER_NANOS : TINY_NANOS) * Node.WINDOW;
    nanos.addAndGet(windowNanos);
    tinyWindows.addAndGet(windowNanos < limit ? 1 : 0);
    if (windows.incrementAndGet() % WINDOWS != 0) {
      return;
    }
    long mean = nanos.getAndSet(0) / WINDOWS;
    if (tinyWindows.getAndSet(0) > WINDOWS / 2 && mean < MEAN_TOLERANCE * limit) {
      if (counting == null) {
        markThrottled(measurement, target.region());
      } else {
        measurement.regions().mark(target.region(), Attributes.COUNTED, "true");
      }
      callSite.setTarget(MethodHandles.constant(Methods.Target.class, counting));
      throttled = true;
    }
  }

  static void markThrottled(Measurement measurement, int region) {
    measurement.regions().mark(region, Attributes.THROTTLED, "true");
    measurement.regions().mark(region, Attributes.VISITS_EXACT, "false");
  }
}
