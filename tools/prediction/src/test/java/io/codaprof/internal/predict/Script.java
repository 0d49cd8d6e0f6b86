package io.codaprof.internal.predict;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.CommunicatorGroup;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.TraceWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** Writes the log of one rank of a made-up program. */
public final class Script {
  public final int rank;
  public final CommunicatorGroup world;
  private final Header header;
  private final TraceWriter out;
  private boolean cut;

  private Script(Header header, TraceWriter out) {
    this.header = header;
    this.out = out;
    rank = header.rank();
    world = new CommunicatorGroup(header, 3);
  }

  /** Runs the program for each rank, into a new folder below this one. */
  public static Trace trace(Path parent, int ranks, Consumer<Script> program) throws IOException {
    Path directory = Files.createTempDirectory(parent, "run");
    for (int rank = 0; rank < ranks; rank++) {
      Header header = new Header("1", rank, ranks, 0, Map.of());
      try (TraceWriter out = new TraceWriter(directory, header)) {
        Script script = new Script(header, out);
        program.accept(script);
        if (!script.cut) {
          script.call("MPI_Finalize", new TraceEvent.End(0, 0));
        }
      }
    }
    return Trace.open(directory);
  }

  /** The region is such as {@code solve/kernel}. */
  public void work(String regions, double seconds) {
    int path = CallPaths.ROOT;
    for (String name : regions.split("/", -1)) {
      path = out.paths().child(path, RegionDef.of("user", name, "function"));
    }
    write(new TraceEvent.Work(path, Math.round(seconds * 1e9), 1));
  }

  public void send(int peer, long bytes) {
    call(
        "MPI_Send",
        new TraceEvent.Send(3, peer, 0, TraceEvent.BLOCKING, bytes, TraceEvent.Mode.STANDARD));
  }

  public void receive(int peer) {
    call("MPI_Recv", new TraceEvent.Receive(3, peer, 0, TraceEvent.BLOCKING));
  }

  public void collective(
      TraceEvent.Operation operation, CommunicatorGroup group, int root, long bytes) {
    call(
        "MPI_" + operation,
        new TraceEvent.Collective(operation, group, root, bytes, new int[0], 0, 0));
  }

  public CommunicatorGroup group(int context, int... members) {
    return new CommunicatorGroup(header, context, members);
  }

  public void call(String name, TraceEvent... operations) {
    RegionDef region = RegionDef.of(RegionDef.PARADIGM_MPI, name, "point2point");
    write(new TraceEvent.Call(out.paths().child(CallPaths.ROOT, region)));
    for (TraceEvent operation : operations) {
      write(operation);
    }
  }

  /** Leaves the log without its end. */
  public void crash() {
    cut = true;
  }

  private void write(TraceEvent event) {
    try {
      out.write(event);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
