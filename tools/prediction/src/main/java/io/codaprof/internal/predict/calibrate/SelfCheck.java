package io.codaprof.internal.predict.calibrate;

import io.codaprof.internal.predict.network.Line;

/**
 * The seconds of a traced run, and of its replay on the machine that traced it.
 *
 * @param fromLogs whether the logs tell how long it took, and not its profile
 * @param cores those of all ranks together, or 0 if they are unknown
 * @param messages how many were timed for the two lines
 */
public record SelfCheck(
    double measured,
    double replayed,
    boolean fromLogs,
    int cores,
    long messages,
    Line withinNode,
    Line betweenNodes) {
  private static final double LARGE_ERROR = 0.15;

  /** Negative if the replay is too short. */
  public double error() {
    return replayed / measured - 1;
  }

  public boolean failed() {
    return Math.abs(error()) > LARGE_ERROR;
  }
}
