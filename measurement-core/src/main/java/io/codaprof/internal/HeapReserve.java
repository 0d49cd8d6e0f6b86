package io.codaprof.internal;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A little heap that is given back when the program dies, so that a full one still lets Coda save.
 */
public final class HeapReserve {
  private static final long SMALLEST = 2 << 20;
  private static final long LARGEST = 32 << 20;

  /** G1 hands out whole regions, each about this share of the heap. */
  private static final int REGIONS = 2048;

  private static final AtomicReference<byte @Nullable []> HELD =
      JvmShared.share("heap reserve", new AtomicReference<byte @Nullable []>());

  private HeapReserve() {}

  /** Sets the reserve aside, once in a JVM. */
  public static void take() {
    if (JvmShared.isFirst("heap reserve taken")) {
      long bytes =
          Math.max(SMALLEST, Math.min(LARGEST, Runtime.getRuntime().maxMemory() / REGIONS));
      // With its header, the array must not spill into one more region.
      HELD.set(new byte[(int) bytes - 64]);
    }
  }

  /** Allocates nothing. */
  public static void release() {
    HELD.set(null);
  }
}
