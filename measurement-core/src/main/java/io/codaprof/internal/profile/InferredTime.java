package io.codaprof.internal.profile;

/**
 * Gives inferred time back to the measured call paths that it came from. Which inferred paths a
 * thread has is partly chance, so threads and processes are compared without them.
 */
public final class InferredTime {
  /** A few stray samples add up to so many seconds. */
  public static final double CHANCE_SECONDS = 0.05;

  private InferredTime() {}

  /** The call path itself if it is measured, or else its nearest measured caller. */
  public static int measuredPath(CallPaths paths, int path) {
    int at = path;
    while (at != CallPaths.ROOT && Inferred.is(paths.region(at))) {
      at = paths.parent(at);
    }
    return at;
  }

  /** Whether it is {@code THREADS}, whose inferred callees add time that no region has measured. */
  public static boolean isThreads(CallPaths paths, int path) {
    return paths.parent(path) == CallPaths.ROOT
        && paths.region(path).key().equals(RegionDef.THREADS.key());
  }

  /** What counts of time that only samples have seen. */
  public static double beyondChance(double seconds) {
    return Math.max(0, seconds - CHANCE_SECONDS);
  }
}
