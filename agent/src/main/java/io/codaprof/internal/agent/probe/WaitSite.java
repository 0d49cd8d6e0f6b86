package io.codaprof.internal.agent.probe;

import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.settings.Setting;
import org.jspecify.annotations.Nullable;

/**
 * One place that may block. It is timed like a region until it proves hot and quick, as a free lock
 * or a buffered read does. Then it only looks whether the coarse clock ticked meanwhile: a visit
 * sees a tick in proportion to its length, so the sum stays right and no long wait is missed. Each
 * tick that it sees sends it back to exact timing for another window.
 *
 * <p>Threads race on the counter and the mode, which only moves the moment of a switch.
 */
final class WaitSite {
  private static final long QUICK_WINDOW_NANOS = 1_000L * Node.WINDOW;
  private static final int QUICK_WINDOWS_BEFORE_SAMPLING = 16;

  private record Link(Measurement measurement, int region, boolean adaptive) {}

  private final RegionDef definition;
  private final Origin origin;
  private @Nullable Link link;
  private int quickWindows;
  private volatile boolean sampled;
  private boolean marked;
  private boolean throttled;

  WaitSite(RegionDef definition, Origin origin) {
    this.definition = definition;
    this.origin = origin;
  }

  boolean isSampled() {
    return sampled;
  }

  @Nullable Node enter() {
    Link own = link();
    return throttled ? null : own.measurement.recorders().current().enter(own.region);
  }

  void end(Object token) {
    Link own = link();
    if (token instanceof Node node) {
      node.close();
      if (node.endsWindow() && own.adaptive && node.takeWindowNanos() < QUICK_WINDOW_NANOS) {
        provedQuick(own, node);
      }
    } else {
      sampled = false;
      long nanos = CoarseClock.now().nanos() - ((CoarseClock.Tick) token).nanos();
      own.measurement.recorders().current().addPastVisit(own.region, nanos);
    }
  }

  private void provedQuick(Link own, Node node) {
    if (quickWindows < QUICK_WINDOWS_BEFORE_SAMPLING) {
      quickWindows++;
    } else if (node.hasCallees()) {
      // It runs application code, as a join that helps out does; a sample would count that twice.
      Throttle.markThrottled(own.measurement, own.region);
      throttled = true;
    } else {
      if (!marked) {
        own.measurement.regions().mark(own.region, Attributes.SAMPLED, "true");
        own.measurement.regions().mark(own.region, Attributes.VISITS_EXACT, "false");
        marked = true;
      }
      CoarseClock.start();
      sampled = true;
    }
  }

  private Link link() {
    Link known = link;
    if (known == null) {
      Measurement measurement = origin.measurement();
      known =
          new Link(
              measurement,
              measurement.regions().define(definition),
              measurement.settings().get(Setting.THROTTLE));
      link = known;
    }
    return known;
  }
}
