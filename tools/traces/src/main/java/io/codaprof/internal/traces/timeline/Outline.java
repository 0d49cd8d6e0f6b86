package io.codaprof.internal.traces.timeline;

import java.util.List;

/**
 * A trace without its events. The viewer's {@code timeline-types.js} has the details.
 *
 * @param end just after the last event
 * @param ranks for each, how its log ends if that is early, or else empty
 */
public record Outline(
    long end, List<String> notes, List<String> ranks, List<Lane> threads, List<Call> paths) {
  /** A thread, with the number of levels of its stack. */
  public record Lane(int rank, int number, String name, int depth) {}

  /** A call path, after its parent. */
  public record Call(
      int parent,
      int depth,
      int region,
      String name,
      String mangledName,
      List<List<String>> parameters,
      String activity) {}
}
