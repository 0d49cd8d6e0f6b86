package io.codaprof.internal.trace;

import java.util.List;
import java.util.Map;

/** A log with every kind of event. The resource {@code format-1} is what release 1 made of it. */
final class SampleLog {
  static final Header HEADER = new Header("a1", 0, 3, 7, Map.of("key", "välue"));

  private SampleLog() {}

  static List<TraceEvent> events() {
    return List.of(
        new TraceEvent.Work(1, 500, 2),
        new TraceEvent.Call(2),
        new TraceEvent.Send(3, 1, 9, 4, 64, TraceEvent.Mode.BUFFERED),
        new TraceEvent.Receive(5, TraceEvent.ANY, TraceEvent.ANY, 6),
        new TraceEvent.Completion(6, 2, 8),
        new TraceEvent.Probe(3, 1, 7),
        new TraceEvent.Collective(
            TraceEvent.Operation.GATHERV,
            new CommunicatorGroup(HEADER, 5, 2, 0),
            1,
            16,
            new int[] {8, 16},
            17,
            24),
        new TraceEvent.End(11, 12, 13),
        new TraceEvent.Refusal("Why."));
  }
}
