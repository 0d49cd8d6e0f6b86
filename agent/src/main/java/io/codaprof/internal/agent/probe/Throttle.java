package io.codaprof.internal.agent.probe;

import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorders;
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

  /** Even idle probes would slow a shorter method, and its verdict comes early. */
  private static final long SHORTEST_IDLING_NANOS = 500;

  /** The JIT has not yet finished a method this new, so removing its probes voids little. */
  private static final long YOUNG_NANOS = 500_000_000;

  /** How far the mean may exceed the limit, for the times when the thread had no core. */
  private static final int MEAN_TOLERANCE = 4;

  final MutableCallSite callSite;

  private final Measurement measurement;
  private final Methods.Target target;

  /** What replaces the target: null, unless visits are still to be counted. */
  private final Methods.@Nullable Target counting;

  private final ProbeSwitch probes;
  private final boolean enabled;
  private final long firstVisit = System.nanoTime();
  private final AtomicLong windows = new AtomicLong();
  private final AtomicLong tinyWindows = new AtomicLong();
  private final AtomicLong nanos = new AtomicLong();
  private volatile boolean throttled;

  Throttle(Measurement measurement, int region) {
    this.measurement = measurement;
    Throttling mode = measurement.settings().get(Setting.THROTTLE);
    this.enabled = mode != Throttling.OFF;
    this.callSite = new MutableCallSite(ProbeSwitch.NO_TARGET);
    Recorders recorders = measurement.recorders();
    this.probes = new ProbeSwitch(callSite, recorders);
    this.counting =
        mode == Throttling.COUNT ? new Methods.Target(recorders, region, true, null) : null;
    this.target =
        new Methods.Target(recorders, region, false, enabled && counting == null ? probes : null);
    callSite.setTarget(MethodHandles.constant(Methods.Target.class, target));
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
      if (counting != null) {
        measurement.regions().mark(target.region(), Attributes.COUNTED, "true");
        callSite.setTarget(MethodHandles.constant(Methods.Target.class, counting));
      } else {
        markThrottled(measurement, target.region());
        if (System.nanoTime() - firstVisit < YOUNG_NANOS
            || (!hasCallees && mean < SHORTEST_IDLING_NANOS * Node.WINDOW)) {
          probes.remove();
        } else {
          probes.idle();
        }
      }
      throttled = true;
    }
  }

  static void markThrottled(Measurement measurement, int region) {
    measurement.regions().mark(region, Attributes.THROTTLED, "true");
    measurement.regions().mark(region, Attributes.VISITS_EXACT, "false");
  }
}
