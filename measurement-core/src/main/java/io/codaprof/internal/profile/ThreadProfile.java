package io.codaprof.internal.profile;

/**
 * What one thread recorded for one rank: the input of a strategy.
 *
 * @param order counts the threads of the process from 0, by their first event
 * @param firstRegion the id, in the process's {@link CallPaths}, of the region it began in, or -1
 * @param firstNanos when its first event happened, since the start of measurement
 * @param lastNanos when its last event happened, or {@link #STILL_RUNNING}
 */
public record ThreadProfile(
    String name,
    boolean initial,
    long order,
    int firstRegion,
    long firstNanos,
    long lastNanos,
    LocationValues values) {

  public static final long STILL_RUNNING = Long.MAX_VALUE;
}
