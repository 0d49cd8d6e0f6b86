package io.codaprof.internal.waiting;

/**
 * The moment from which all ranks count their instants.
 *
 * @param nanos by this rank's clock
 * @param offset how far this rank's clock is ahead of rank 0's
 */
public record SharedEpoch(long nanos, long offset) {}
