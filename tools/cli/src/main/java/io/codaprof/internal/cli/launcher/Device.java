package io.codaprof.internal.cli.launcher;

import java.util.Locale;

/** How MPJ Express maps ranks to JVMs. */
public enum Device {
  /** All ranks are threads of one JVM. */
  MULTICORE,
  /** One JVM for each rank. */
  NIODEV,
  /** Several JVMs, each with several ranks. */
  HYBDEV,
  /** One JVM for each rank, over a native MPI. */
  NATIVE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
