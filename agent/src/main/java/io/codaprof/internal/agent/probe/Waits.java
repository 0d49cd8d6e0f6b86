package io.codaprof.internal.agent.probe;

import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.record.Node;
import org.jspecify.annotations.Nullable;

/**
 * The probes around an instruction that may block: {@code token = begin(site); ...; end(token,
 * site);}. If it throws instead, the handler that catches it calls {@link #abandon}.
 */
public final class Waits {
  private static final SiteTable<WaitSite> SITES = new SiteTable<>(new WaitSite[0]);

  private Waits() {}

  /** Returns the number by which the bytecode names this place. */
  public static int register(RegionDef region, Origin origin) {
    return SITES.add(new WaitSite(region, origin));
  }

  public static @Nullable Object begin(int site) {
    WaitSite place = SITES.get(site);
    return place.isSampled() ? CoarseClock.now() : place.enter();
  }

  public static void end(@Nullable Object token, int site) {
    if (token != CoarseClock.now() && token != null) {
      SITES.get(site).end(token);
    }
  }

  public static void abandon(@Nullable Object token) {
    if (token instanceof Node node) {
      node.close();
    }
  }
}
