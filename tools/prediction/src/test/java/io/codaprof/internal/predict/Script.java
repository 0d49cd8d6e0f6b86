package io.codaprof.internal.predict;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.CommunicatorGroup;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.ThreadWriter;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Writes the log of one rank of a made-up program, in the steps of a replay. */
public final class Script {
  public final int rank;
  public final CommunicatorGroup world;
  public final SyntheticThread thread;
  private final Header header;
  private final Set<Long> posted = new HashSet<>();

  private Script(SyntheticThread thread) {
    this.thread = thread;
    rank = thread.rank();
    header = new Header("1", rank, thread.ranks(), 0, Map.of());
    world = new CommunicatorGroup(header, 3);
  }

  /** Runs the program for each rank, into a new folder below this one. */
  public static Trace trace(Path parent, int ranks, Consumer<Script> program) throws IOException {
    return SyntheticThread.trace(
        Files.createTempDirectory(parent, "run"),
        ranks,
        thread -> program.accept(new Script(thread)));
  }

  /** The region is such as {@code solve/kernel}. */
  public void work(String regions, double seconds) {
    int path = CallPaths.ROOT;
    for (String name : regions.split("/", -1)) {
      path = thread.log().path(path, RegionDef.of("user", name, "function"), List.of());
    }
    thread.enterPath(path).compute(Math.round(seconds * 1e9)).leave();
  }

  public void sleep(double seconds) {
    thread.enter(RegionDef.of("user", "sleep", RegionDef.ROLE_WAIT));
    thread.idleUntil(thread.now() + Math.round(seconds * 1e9)).leave();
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
    thread.enter(RegionDef.of(RegionDef.PARADIGM_MPI, name, "point2point"));
    for (TraceEvent operation : operations) {
      write(operation, thread.writer(), thread.now());
    }
    thread.leave();
  }

  /** Leaves the log without its end. */
  public void crash() {
    thread.crash();
  }

  /** A replay uses only the context of a message, so any group will do. */
  private void write(TraceEvent event, ThreadWriter out, long now) {
    if (event instanceof TraceEvent.Send send) {
      out.send(
          now,
          0,
          send.context(),
          send.peer(),
          send.tag(),
          send.request(),
          send.bytes(),
          send.mode());
    } else if (event instanceof TraceEvent.Receive post && post.request() != TraceEvent.BLOCKING) {
      posted.add(post.request());
      out.post(now, 0, post.context(), post.peer(), post.tag(), post.request());
    } else if (event instanceof TraceEvent.Receive each) {
      out.received(now, 0, each.context(), each.peer(), each.tag(), TraceEvent.BLOCKING, 0);
    } else if (event instanceof TraceEvent.Completion end && posted.remove(end.request())) {
      out.received(now, 0, 3, end.peer(), end.tag(), end.request(), 0);
    } else if (event instanceof TraceEvent.Completion end) {
      out.sendCompleted(now, end.request());
    } else if (event instanceof TraceEvent.Probe probe) {
      out.probed(now, 0, probe.context(), probe.peer(), probe.tag());
    } else {
      TraceEvent.Collective part = (TraceEvent.Collective) event;
      int group = thread.log().group(part.group());
      out.collective(
          now,
          group,
          part.operation(),
          part.root(),
          part.bytes(),
          part.sizes(),
          part.sent(),
          part.received());
    }
  }
}
