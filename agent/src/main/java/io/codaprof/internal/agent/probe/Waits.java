package io.codaprof.internal.agent.probe;

import io.codaprof.internal.record.Node;
import org.jspecify.annotations.Nullable;

/**
 * The probes around an instruction that may block: {@code token = begin(sites, i); ...; end(token,
 * sites, i);}. If it throws instead, the handler that catches it calls {@link #abandon}. They throw
 * nothing, and the sites are null if linking them has failed.
 */
public final class Waits {
  private Waits() {}

  public static @Nullable Object begin(WaitSite @Nullable [] sites, int index) {
    try {
      return sites == null ? null : sites[index].begin();
    } catch (Throwable notNow) {
      return null;
    }
  }

  public static void end(@Nullable Object token, WaitSite @Nullable [] sites, int index) {
    try {
      if (token instanceof WaitSite.Start start) {
        start.end();
      } else if (token != null && sites != null) {
        sites[index].end((Node) token);
      }
    } catch (Throwable notNow) {
      // The visit ends with that of its caller.
    }
  }

  public static void abandon(@Nullable Object token) {
    try {
      if (token instanceof WaitSite.Start start) {
        start.end();
      } else if (token != null) {
        ((Node) token).close();
      }
    } catch (Throwable notNow) {
      // The visit ends with that of its caller.
    }
  }
}
