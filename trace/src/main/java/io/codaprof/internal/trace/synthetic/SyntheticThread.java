package io.codaprof.internal.trace.synthetic;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.CommunicatorGroup;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.LogWriter;
import io.codaprof.internal.trace.ThreadLink;
import io.codaprof.internal.trace.ThreadWriter;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a thread of a made-up program, for tests and benchmarks. Times are nanoseconds since the
 * start, and {@code until} is when a call returns, unless that has passed.
 */
public final class SyntheticThread {
  private static final String POINT_TO_POINT = "point2point";

  private final SyntheticRank rank;
  private final String name;
  private final long begin;
  private final Deque<Integer> paths = new ArrayDeque<>();
  private final int outermost;
  private @Nullable ThreadWriter writer;
  private long now;
  private long cpu;
  private int group;
  private int context;

  private SyntheticThread(SyntheticRank rank, String name, int path, long begin) {
    this.rank = rank;
    this.name = name;
    this.begin = begin;
    outermost = path;
    now = begin;
    paths.push(path);
    rank.threads.add(this);
    on(0);
  }

  /** Runs the program for each rank, on its initial thread. */
  public static Trace trace(Path experimentDirectory, int ranks, Consumer<SyntheticThread> program)
      throws IOException {
    for (int number = 0; number < ranks; number++) {
      write(experimentDirectory, new Header("1", number, ranks, 0, Map.of()), program);
    }
    return Trace.open(experimentDirectory);
  }

  /** Runs the program for one rank. */
  public static void write(
      Path experimentDirectory, Header header, Consumer<SyntheticThread> program)
      throws IOException {
    SyntheticRank rank = new SyntheticRank(experimentDirectory, header);
    try {
      program.accept(new SyntheticThread(rank, "main", CallPaths.ROOT, 0));
      rank.finish();
    } finally {
      rank.log.abandon();
    }
  }

  public int rank() {
    return rank.header.rank();
  }

  public int ranks() {
    return rank.header.ranks();
  }

  public long now() {
    return now;
  }

  /** The present call path, as an id of the rank's log. */
  public int path() {
    return paths.element();
  }

  public LogWriter log() {
    return rank.log;
  }

  public ThreadWriter writer() {
    if (writer == null) {
      writer = rank.log.thread(name, outermost, rank.local(begin), 0);
    }
    return writer;
  }

  /** Sets the rank's clock off, before any event. If measured, the log can correct that. */
  public SyntheticThread skew(long offset, double drift, boolean measured) {
    rank.offset = offset;
    rank.drift = drift;
    rank.measured = measured;
    return this;
  }

  public SyntheticThread enter(String region) {
    return enter(RegionDef.of(RegionDef.PARADIGM_USER, region, RegionDef.ROLE_FUNCTION));
  }

  public SyntheticThread enter(RegionDef region) {
    return enterPath(rank.log.path(path(), region, List.of()));
  }

  public SyntheticThread leave() {
    paths.pop();
    writer().leave(time(), cpu);
    return this;
  }

  public SyntheticThread compute(long nanos) {
    now += nanos;
    cpu += nanos;
    return this;
  }

  public SyntheticThread idleUntil(long time) {
    now = Math.max(now, time);
    return this;
  }

  public SyntheticThread work(String region, long nanos) {
    return enter(region).compute(nanos).leave();
  }

  /** Later calls use the communicator with these world ranks, or with all. */
  public SyntheticThread on(int newContext, int... members) {
    context = newContext;
    group =
        rank.groups.computeIfAbsent(
            IntStream.concat(IntStream.of(context), IntStream.of(members)).boxed().toList(),
            key -> rank.log.group(new CommunicatorGroup(rank.header, context, members)));
    return this;
  }

  public SyntheticThread send(int peer, int tag, long bytes, long until) {
    return send(call("MPI_Send"), peer, tag, bytes, TraceEvent.Mode.STANDARD)
        .idleUntil(until)
        .leave();
  }

  public SyntheticThread ssend(int peer, int tag, long bytes, long until) {
    return send(call("MPI_Ssend"), peer, tag, bytes, TraceEvent.Mode.SYNCHRONOUS)
        .idleUntil(until)
        .leave();
  }

  private SyntheticThread send(
      ThreadWriter out, int peer, int tag, long bytes, TraceEvent.Mode mode) {
    out.send(time(), group, context, peer, tag, TraceEvent.BLOCKING, bytes, mode);
    return this;
  }

  public SyntheticThread receive(int peer, int tag, long bytes, long until) {
    call("MPI_Recv")
        .received(idleUntil(until).time(), group, context, peer, tag, TraceEvent.BLOCKING, bytes);
    return leave();
  }

  public long isend(int peer, int tag, long bytes) {
    long request = ++rank.lastId;
    call("MPI_Isend")
        .send(time(), group, context, peer, tag, request, bytes, TraceEvent.Mode.STANDARD);
    leave();
    rank.requests.put(request, by -> by.writer().sendCompleted(by.time(), request));
    return request;
  }

  public long irecv(int peer, int tag, long bytes) {
    return post(peer, tag, peer, tag, bytes);
  }

  /** Posts a wildcard that turns out to get this message. */
  public long irecvAny(int peer, int tag, long bytes) {
    return post(TraceEvent.ANY, TraceEvent.ANY, peer, tag, bytes);
  }

  public SyntheticThread await(long until, long... requests) {
    call(requests.length == 1 ? "MPI_Wait" : "MPI_Waitall");
    idleUntil(until);
    for (long request : requests) {
      Objects.requireNonNull(rank.requests.remove(request), "no such request").accept(this);
    }
    return leave();
  }

  public SyntheticThread probe(int peer, int tag, long until) {
    call("MPI_Probe").probed(idleUntil(until).time(), group, context, peer, tag);
    return leave();
  }

  /** The root is a place in the communicator. */
  public SyntheticThread collective(
      TraceEvent.Operation operation, int root, long bytes, long until) {
    enter(regionOf(operation)).idleUntil(until);
    writer().collective(time(), group, operation, root, bytes, new int[0], bytes, bytes);
    return leave();
  }

  public SyntheticThread barrier(long until) {
    return collective(TraceEvent.Operation.BARRIER, 0, 0, until);
  }

  /** Begins another thread of the rank. */
  public SyntheticThread thread(String threadName) {
    writer();
    SyntheticThread thread =
        new SyntheticThread(
            rank, threadName, rank.log.path(CallPaths.ROOT, RegionDef.THREADS, List.of()), now);
    thread.writer();
    return thread;
  }

  /** Submits a task, and returns its id. */
  public long handOver() {
    long task = ++rank.lastId;
    rank.tasks.put(task, rank.log.path(path(), RegionDef.ASYNC, List.of()));
    link(ThreadLink.HAND_OVER, task);
    return task;
  }

  public SyntheticThread beginTask(long task) {
    return link(ThreadLink.TASK_BEGIN, task)
        .enterPath(Objects.requireNonNull(rank.tasks.remove(task), "no such task"));
  }

  public SyntheticThread endTask(long task) {
    return leave().link(ThreadLink.TASK_END, task);
  }

  public SyntheticThread link(ThreadLink link, long id) {
    writer().link(link, id, time(), cpu);
    return this;
  }

  public SyntheticThread pause(long start, long end) {
    rank.log.pause(rank.local(start), rank.local(end), "G1 Young Generation");
    return this;
  }

  public SyntheticThread flushed(long nanos) {
    writer().flushed(time(), nanos);
    return idleUntil(now + nanos);
  }

  /** Ends this thread now. */
  public SyntheticThread end() {
    writer().end(time(), cpu);
    return this;
  }

  /** Leaves the rank's log without its end. */
  public SyntheticThread crash() {
    rank.crashed = true;
    return this;
  }

  private long time() {
    return rank.local(now);
  }

  /** Enters a call path of the rank's log, from any position. */
  public SyntheticThread enterPath(int path) {
    paths.push(path);
    writer().enter(path, time(), cpu);
    return this;
  }

  private ThreadWriter call(String region) {
    return enter(RegionDef.of(RegionDef.PARADIGM_MPI, region, POINT_TO_POINT)).writer();
  }

  private long post(int askedPeer, int askedTag, int peer, int tag, long bytes) {
    long request = ++rank.lastId;
    int postedGroup = group;
    int postedContext = context;
    call("MPI_Irecv").post(time(), group, context, askedPeer, askedTag, request);
    leave();
    rank.requests.put(
        request,
        by ->
            by.writer().received(by.time(), postedGroup, postedContext, peer, tag, request, bytes));
    return request;
  }

  private static RegionDef regionOf(TraceEvent.Operation operation) {
    String name = operation == TraceEvent.Operation.BROADCAST ? "BCAST" : operation.name();
    String role =
        switch (operation) {
          case BARRIER -> "barrier";
          case BROADCAST, SCATTER, SCATTERV -> "one2all";
          case GATHER, GATHERV, REDUCE -> "all2one";
          case SCAN -> "other collective";
          default -> "all2all";
        };
    String rest = name.substring(1).toLowerCase(Locale.ROOT);
    return RegionDef.of(RegionDef.PARADIGM_MPI, "MPI_" + name.charAt(0) + rest, role);
  }
}
