package io.codaprof.internal.mpj.tracing;

import io.codaprof.internal.DontInline;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.TimeClass;
import io.codaprof.internal.record.Meter;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.RegionTable;
import io.codaprof.internal.record.Tie;
import io.codaprof.internal.trace.LogWriter;
import io.codaprof.internal.trace.ThreadLink;
import io.codaprof.internal.trace.ThreadWriter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one thread's events, with the times that its other meter has put into the profile.
 *
 * <p>Once that meter has acted, the event has happened, so no error may leave. Where the stack or
 * the heap has no room, the trace lacks a whole visit or ends it late, and stays balanced.
 */
public final class TraceMeter extends Meter {
  private static final int[] NO_PATHS = {};

  private final RankTrace trace;
  private final Meter profile;
  private final Recorder recorder;
  private final RegionTable regions;

  /**
   * Whether the profile's meter reads more than the wall clock, which is no work of the program.
   */
  private final boolean readsEvents;

  /** The log that the writer belongs to. Both are null before the first event and after the end. */
  private @Nullable LogWriter log;

  private @Nullable ThreadWriter writer;
  private @Nullable ThreadWork work;

  /** By node: its call path in the log, or 0 before its first visit. */
  private int[] paths = NO_PATHS;

  private int rootPath;

  /** The time of the latest event, before which nothing can be backdated. */
  private long latest = System.nanoTime();

  private long backdating;

  /** The open visits, from the innermost on, that the log lacks. */
  private int unlogged;

  /** The visits that have ended, and are still open in the log. */
  private int overdue;

  TraceMeter(RankTrace trace, Meter profile, Recorder recorder, RegionTable regions) {
    this.trace = trace;
    this.profile = profile;
    this.recorder = recorder;
    this.regions = regions;
    readsEvents = trace.readsEvents;
  }

  @Override
  public void enter(Node node) {
    if (readsEvents) {
      settleWork();
    }
    profile.enter(node);
    try {
      if (backdating != 0) {
        profile.backdate(node, Math.max(0, Math.min(backdating, node.lastEvent() - latest)));
      }
      long now = node.lastEvent();
      latest = now;
      ThreadWriter out = writerAt(now);
      if (out != null) {
        out.enter(pathOf(node), now, workAt(now, false));
        return;
      }
    } catch (VirtualMachineError noRoom) {
      // The visit goes to its caller.
    }
    unlogged += writer == null ? 0 : 1;
  }

  @Override
  public void leave(Node node) {
    if (readsEvents) {
      settleWork();
    }
    profile.leave(node);
    if (unlogged > 0) {
      unlogged--;
      return;
    }
    try {
      long now = node.lastEvent();
      latest = now;
      ThreadWriter out = writerAt(now);
      if (out != null) {
        out.leave(now, workAt(now, mayHaveWaited(node, now)));
      }
    } catch (VirtualMachineError noRoom) {
      overdue++;
    }
  }

  /** The calling thread's writer, for an event inside its current visit. Null if there is none. */
  public @Nullable ThreadWriter writer() {
    return recorder.paused ? null : writerAt(latest);
  }

  private @Nullable ThreadWriter writerAt(long now) {
    if (log != trace.log || (unlogged | overdue) != 0) {
      return catchUp(now);
    }
    return writer;
  }

  @DontInline
  private @Nullable ThreadWriter catchUp(long now) {
    if (log != trace.log) {
      begin(now);
    }
    ThreadWriter out = writer;
    for (; out != null && overdue > 0; overdue--) {
      out.leave(now, 0);
    }
    return unlogged > 0 ? null : out;
  }

  /** Joins the rank's present log, inside the visits that are open. */
  private void begin(long now) {
    Recorder.reserveStack(64);
    Node[] open = timed(recorder.openNodes());
    writer = null;
    paths = NO_PATHS;
    unlogged = 0;
    overdue = 0;
    join(now, trace.isInitial(recorder));
    int first = open.length;
    // What lies above a carried task is only borrowed.
    while (first > 0 && (first == open.length || open[first].region != RegionTable.ASYNC)) {
      first--;
    }
    ThreadWriter out = writer;
    unlogged = out == null ? 0 : open.length - first;
    for (; out != null && unlogged > 0; unlogged--) {
      out.enter(pathOf(open[open.length - unlogged]), now, 0);
    }
  }

  /** Visits that are only counted are not logged. */
  private static Node[] timed(Node[] open) {
    int count = 0;
    for (Node node : open) {
      if (!node.isUntimed()) {
        open[count++] = node;
      }
    }
    return Arrays.copyOf(open, count);
  }

  /** Joins a new log as its first thread. The recorder may still be under construction. */
  void joinAsInitial() {
    latest = System.nanoTime();
    begin(latest);
  }

  /** Gets a writer in the rank's present log, if there is one. */
  private void join(long now, boolean initial) {
    LogWriter next = trace.log;
    if (next != null) {
      rootPath = initial ? CallPaths.ROOT : next.path(CallPaths.ROOT, RegionDef.THREADS, List.of());
      work = trace.newWork();
      ThreadWriter out = trace.threads.add(this, next, recorder.owner().name(), rootPath, now);
      writer = out;
      log = next;
      if (!initial) {
        out.link(ThreadLink.THREAD_BEGIN, recorder.owner().id, now, 0);
      }
    }
    log = next;
  }

  private int pathOf(Node node) {
    int[] known = paths;
    int id = node.id;
    return id < known.length && known[id] != 0 ? known[id] : define(node);
  }

  @DontInline
  private int define(Node node) {
    LogWriter own = log;
    if (node.id == 0 || own == null) {
      return rootPath;
    }
    if (node.region == RegionTable.OTHER_ROOT && rootPath != CallPaths.ROOT) {
      return CallPaths.ROOT;
    }
    // The log's definitions must not be left half changed.
    Recorder.reserveStack(64);
    int caller = pathOf(node.caller());
    profile.beforeOwnWork();
    if (node.id >= paths.length) {
      paths = Arrays.copyOf(paths, 2 * node.id + 8);
    }
    paths[node.id] = own.path(caller, regions.get(node.region), regions.parametersOf(node.region));
    profile.afterOwnWork(1);
    return paths[node.id];
  }

  private boolean mayHaveWaited(Node node, long now) {
    return work != null
        && work.hasRoomForWait(now)
        && regions.classOf(node.region) != TimeClass.COMPUTATION;
  }

  private long workAt(long now, boolean exactly) {
    return work == null ? 0 : readsEvents ? work.skipTo(now) : work.at(now, exactly);
  }

  /** Counts the work up to the present, and returns the total. */
  private long settleWork() {
    try {
      long now = System.nanoTime();
      return work == null ? 0 : work.at(now, work.hasRoomForWait(now));
    } catch (VirtualMachineError noRoom) {
      return 0;
    }
  }

  @Override
  public void willBackdate(long nanos) {
    backdating = nanos;
  }

  /** {@link #enter} has done it, as far as the trace has room. */
  @Override
  public void backdate(Node node, long nanos) {}

  @Override
  public void jump(long now, Node[] from, long[] lasted, Node[] to, long[] resumed) {
    profile.jump(now, from, lasted, to, resumed);
    latest = now;
  }

  @Override
  public void beginsLeavingOut() {
    settleWork();
  }

  @Override
  public void leftOut(long nanos) {
    try {
      long now = System.nanoTime();
      long start = now - Math.min(nanos, now - latest);
      // A thread that has only loaded classes gets no place in the trace.
      ThreadWriter out = log == null ? null : writerAt(start);
      latest = now;
      if (out != null) {
        long total = work == null ? 0 : work.skipTo(now);
        out.resume(trace.ownWorkPath, start, total);
        overdue++;
        out.leave(now, total);
        overdue--;
      }
    } catch (VirtualMachineError noRoom) {
      // The time stays with the open visit.
    }
  }

  @Override
  public long handsOver() {
    long task = trace.newTask();
    link(ThreadLink.HAND_OVER, task);
    return task;
  }

  @Override
  public void beginsTask(long task) {
    link(ThreadLink.TASK_BEGIN, task);
  }

  @Override
  public void endsTask(long task) {
    link(ThreadLink.TASK_END, task);
  }

  @Override
  public void ties(Tie tie, long subject) {
    // No switch, whose table is a class that may fail to initialize on a full stack.
    if (tie == Tie.START || tie == Tie.JOIN) {
      link(tie == Tie.START ? ThreadLink.THREAD_START : ThreadLink.THREAD_JOIN, subject);
    } else {
      link(tie == Tie.RELEASE ? ThreadLink.ARRIVE : ThreadLink.DEPART, subject);
    }
  }

  private void link(ThreadLink link, long id) {
    try {
      long now = System.nanoTime();
      ThreadWriter out = recorder.paused ? null : writerAt(now);
      if (out != null) {
        latest = now;
        out.link(link, id, now, work == null ? 0 : work.at(now, work.hasRoomForWait(now)));
      }
    } catch (VirtualMachineError noRoom) {
      // The trace lacks this link.
    }
  }

  boolean isAlive() {
    return recorder.owner().isAlive();
  }

  boolean lacksCpuTime() {
    return work != null && !work.isReadable();
  }

  /**
   * Ends the thread's part of the log. Any thread may call it.
   *
   * @param frozen whether the profile has just been taken, so that open visits end where its do
   */
  void end(long now, boolean frozen) {
    ThreadWriter out = writer;
    ThreadWork used = work;
    if (out == null) {
      return;
    }
    long cpu = used == null ? 0 : used.totalByNow(recorder.owner().id);
    if (isAlive() || rootPath == CallPaths.ROOT) {
      out.end(frozen && recorder.currentNode().id != 0 ? recorder.frozenAt : now, cpu);
    } else {
      out.link(ThreadLink.THREAD_END, recorder.owner().id, latest, cpu);
      out.end(latest, cpu);
    }
  }

  @Override
  public Meter untraced() {
    return profile;
  }

  @Override
  public void returned(Node node) {
    profile.returned(node);
  }

  @Override
  public void beforeOwnWork() {
    profile.beforeOwnWork();
  }

  @Override
  public void afterOwnWork(int nodes) {
    profile.afterOwnWork(nodes);
  }

  @Override
  public boolean isEmpty() {
    return profile.isEmpty();
  }

  @Override
  public List<Column> columns(int[] nodes) {
    return profile.columns(nodes);
  }
}
