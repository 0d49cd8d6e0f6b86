package io.codaprof.internal.agent.probe;

import io.codaprof.internal.DontInline;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorders;
import org.jspecify.annotations.Nullable;

/**
 * The probes of a timed method, which runs as {@code node = enter(target); try {...} finally {
 * exit(node); }}. The target is a constant to the JIT, so when throttling makes it null, both
 * probes are compiled away. They throw nothing, even where the stack or the heap is used up.
 */
public final class Methods {
  /** Where a method records. A record, because the JIT trusts the fields of one to be constant. */
  public record Target(
      Recorders recorders, int region, boolean counted, @Nullable ProbeSwitch probes) {
    public Target(Recorders recorders, int region) {
      this(recorders, region, false, null);
    }
  }

  private Methods() {}

  public static @Nullable Node enter(@Nullable Target target) {
    return target == null ? null : target.counted ? count(target) : open(target);
  }

  public static void exit(@Nullable Node node) {
    if (node != null) {
      close(node);
    }
  }

  public static void capture(@Nullable Target target, double number) {
    try {
      if (target != null) {
        target.recorders.current().capture(target.region, number);
      }
    } catch (Throwable notNow) {
      // The value is left out.
    }
  }

  // Inlined probes would swell the very compilations that the next throttling voids.
  @DontInline
  private static @Nullable Node open(Target target) {
    try {
      return target.probes != null && target.probes.skipsVisit()
          ? null
          : target.recorders.current().enter(target.region);
    } catch (Throwable notNow) {
      return null;
    }
  }

  // Inlined, the stores of the position could be merged away, and no sample would find the node.
  @DontInline
  private static @Nullable Node count(Target target) {
    try {
      return target.recorders.current().count(target.region);
    } catch (Throwable notNow) {
      return null;
    }
  }

  @DontInline
  private static void close(Node node) {
    try {
      node.close();
      if (node.endsWindow()) {
        node.reportWindow();
      }
    } catch (Throwable notNow) {
      // The visit ends with that of its caller.
    }
  }
}
