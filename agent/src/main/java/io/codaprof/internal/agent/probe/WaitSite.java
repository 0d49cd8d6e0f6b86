package io.codaprof.internal.agent.probe;

import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Throttling;
import org.jspecify.annotations.Nullable;

/**
 * One place that may block. It is timed like a region until it proves hot and quick, as a free lock
 * or a buffered read does. Then it only looks whether the coarse clock ticked meanwhile: a visit
 * sees a tick in proportion to its length, so the sum stays right and no long wait is missed. Each
 * tick that it sees sends it back to exact timing for another window.
 *
 * <p>Threads race on the counter and the mode, which only moves the moment of a switch.
 */
public final class WaitSite {
  private static final long QUICK_WINDOW_NANOS = 1_000L * Node.WINDOW;
  private static final int QUICK_WINDOWS_BEFORE_SAMPLING = 16;

  /** The token of all visits to a site that begin within one tick. */
  record Start(WaitSite site, CoarseClock.Tick tick) {
    @SuppressWarnings("ReferenceEquality") // Each tick is one object.
    boolean isNow() {
      return tick == CoarseClock.now();
    }

    void end() {
      if (!isNow()) {
        site.sawTick(CoarseClock.now().nanos() - tick.nanos());
      }
    }
  }

  private final Measurement measurement;
  private final int region;
  private final boolean adaptive;
  private int quickWindows;
  private boolean marked;

  /** Whether it runs measured code, as a join does that helps out. */
  private boolean hasCallees;

  /** Null while the site is timed exactly. */
  private volatile @Nullable Start sampled;

  WaitSite(Measurement measurement, int region) {
    this.measurement = measurement;
    this.region = region;
    adaptive = measurement.settings().get(Setting.THROTTLE) != Throttling.OFF;
  }

  Object begin() {
    Start start = sampled;
    if (start == null) {
      return measurement.recorders().current().enter(region);
    }
    return start.isNow() ? start : renew();
  }

  void end(Node node) {
    node.close();
    if (node.endsWindow() && adaptive && node.takeWindowNanos() < QUICK_WINDOW_NANOS) {
      provedQuick(node);
    }
  }

  private Start renew() {
    Start start = new Start(this, CoarseClock.now());
    sampled = start;
    return start;
  }

  private void sawTick(long nanos) {
    sampled = null;
    Recorder recorder = measurement.recorders().current();
    // What callees have taken is recorded already.
    recorder.addPastVisit(
        region, hasCallees ? Math.min(nanos, recorder.nanosSinceLastEvent()) : nanos);
  }

  private void provedQuick(Node node) {
    if (quickWindows < QUICK_WINDOWS_BEFORE_SAMPLING) {
      quickWindows++;
      return;
    }
    if (node.hasCallees() && !hasCallees) {
      hasCallees = true;
      Throttle.markThrottled(measurement, region);
    } else if (!marked && !hasCallees) {
      measurement.regions().mark(region, Attributes.SAMPLED, "true");
      measurement.regions().mark(region, Attributes.VISITS_EXACT, "false");
      marked = true;
    }
    CoarseClock.start();
    renew();
  }
}
