package io.codaprof.e2e;

import io.codaprof.internal.predict.machine.Machine;
import io.codaprof.internal.predict.machine.Processors;
import io.codaprof.internal.predict.network.Line;
import io.codaprof.internal.predict.network.SimpleNetwork;
import io.codaprof.internal.predict.replay.Prediction;
import io.codaprof.internal.predict.replay.Replay;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.TraceReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The logs that a traced run has left in {@code out}. */
record Logs(Sandbox sandbox) {
  Trace trace() throws IOException {
    return Trace.open(sandbox.file("out"));
  }

  Prediction replay(long eagerLimit) throws IOException {
    Line line = new Line(1e-6, 1e9);
    Machine.Wiring wiring = ranks -> new SimpleNetwork(rank -> rank, line, line);
    Machine machine = new Machine("test", Processors.of(1), 0, eagerLimit, wiring);
    return Replay.run(trace(), machine, sandbox.directory());
  }

  /** A rank's events of one type, in the call paths whose names contain the text. */
  <T extends TraceEvent> List<T> events(int rank, String text, Class<T> type) throws IOException {
    TraceReader in = trace().readers().get(rank);
    List<T> found = new ArrayList<>();
    int path = CallPaths.ROOT;
    for (TraceEvent event = in.next(); event != null; event = in.next()) {
      if (event instanceof TraceEvent.Work work) {
        path = work.path();
      } else if (event instanceof TraceEvent.Call call) {
        path = call.path();
      }
      if (type.isInstance(event) && nameOf(in.paths(), path).contains(text)) {
        found.add(type.cast(event));
      }
    }
    return found;
  }

  static String nameOf(CallPaths paths, int path) {
    String name = paths.region(path).name();
    int parent = paths.parent(path);
    return parent <= CallPaths.ROOT ? name : nameOf(paths, parent) + " > " + name;
  }
}
