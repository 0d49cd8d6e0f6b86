package io.codaprof.internal.sampling;

/**
 * One stack of the native sampler.
 *
 * @param time by {@link System#nanoTime}
 * @param bytes what it stands for if it is of an allocation, and 0 if it is of CPU time
 */
record StackSample(long time, long thread, String threadName, Stack stack, long bytes) {
  /** The frames of Java methods from the outermost on, with their lines or 0. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Stack(MethodFrame[] frames, int[] lines, boolean interpreted) {}
}
