package io.codaprof.internal.trace;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Derives the steps of a replay from a log of format 2: those of the thread that called {@code
 * MPI.Init}, from its return to the entry of {@code MPI.Finalize}.
 */
final class StepReader implements TraceReader {
  /** Less CPU time than this between two polls is the loop around them, and no work. */
  private static final long SPIN_NANOS = 10_000;

  private final LogIndex log;
  private final RegionUse[] uses;
  private final Wildcards wildcards = new Wildcards();
  private final Deque<TraceEvent> steps = new ArrayDeque<>();
  private final PathTotals work;

  /** What has passed since a failed poll, until the next call shows whether it was work. */
  private final PathTotals gap;

  private boolean inGap;
  private long gapWorkNanos;
  private long gapBlockedNanos;
  private long blockedNanos;
  private long spinNanos;

  /** Whether the thread is in a poll that has found nothing so far. */
  private boolean polling;

  private int[] stack = new int[16];
  private int depth;
  private ThreadCursor event;
  private LogIndex.@Nullable Lane replayed;
  private long start;
  private long lastTime;
  private long lastCpu;
  private boolean begun;
  private boolean over;

  StepReader(LogIndex log) {
    this.log = log;
    event = new ThreadCursor(log, List.of());
    uses = new RegionUse[log.paths().size()];
    Arrays.setAll(uses, path -> RegionUse.of(log.paths().region(path)));
    work = new PathTotals(uses.length);
    gap = new PathTotals(uses.length);
  }

  @Override
  public Header header() {
    return log.header();
  }

  @Override
  public long position() {
    return event.offset();
  }

  @Override
  public CallPaths paths() {
    return log.paths();
  }

  @Override
  public @Nullable TraceEvent next() throws TraceException {
    if (!begun) {
      begin();
    }
    while (steps.isEmpty() && !over) {
      if (event.next()) {
        derive();
      } else {
        end();
      }
    }
    return steps.poll();
  }

  @Override
  public @Nullable Envelope envelopeOf(TraceEvent.Receive receive) throws TraceException {
    return wildcards.envelopeOf(log, event);
  }

  private void begin() throws TraceException {
    begun = true;
    boolean hasInit = Arrays.asList(uses).contains(RegionUse.INIT);
    for (LogIndex.Lane thread : log.threads()) {
      event = new ThreadCursor(log, thread);
      depth = 0;
      stack[0] = thread.path();
      if (!hasInit || skipInit()) {
        replayed = thread;
        start = hasInit ? event.time : thread.begin();
        lastTime = start;
        lastCpu = hasInit ? event.cpu : thread.cpuAtBegin();
        break;
      }
    }
    String refusal = refusal();
    over = refusal != null || replayed == null;
    if (refusal != null) {
      steps.add(new TraceEvent.Refusal(refusal));
    }
  }

  /** Reads to the return of {@code MPI.Init}, if it comes. What is open there gets one visit. */
  private boolean skipInit() throws TraceException {
    while (event.next()) {
      if (event.kind == EventKind.ENTER || event.kind == EventKind.RESUME) {
        push();
      } else if (event.kind == EventKind.LEAVE && uses[pop()] == RegionUse.INIT) {
        for (int open = 1; open <= depth + 1; open++) {
          work.add(stack[open], 0, 1);
        }
        return true;
      }
    }
    return false;
  }

  private void push() {
    if (++depth == stack.length) {
      stack = Arrays.copyOf(stack, 2 * depth);
    }
    stack[depth] = event.path;
  }

  private int pop() throws TraceException {
    if (depth == 0) {
      throw event.damaged("a region ends that never began");
    }
    return stack[depth--];
  }

  private @Nullable String refusal() throws TraceException {
    if (log.refusal != null) {
      return log.refusal;
    }
    for (LogIndex.Lane thread : log.threads()) {
      if (thread.communicates() && replayed != null && thread != replayed) {
        return "the thread '%s' called %s, but only the thread that called MPI.Init() is replayed."
                .formatted(thread.name(), firstCallOf(thread))
            + " Make all MPI calls on that one.";
      }
    }
    return log.end() == LogEnd.SIZE_LIMIT
        ? "its log ends at the size limit. Raise CODA_TRACE_LIMIT or filter short methods, and trace again."
        : null;
  }

  private String firstCallOf(LogIndex.Lane thread) throws TraceException {
    String call = "MPI";
    for (ThreadCursor other = new ThreadCursor(log, thread);
        other.next() && !other.kind.communicates(); ) {
      call = isCall(other.path) ? paths().region(other.path).name() : call;
    }
    return call;
  }

  private void derive() throws TraceException {
    switch (event.kind) {
      case ENTER, RESUME -> enter();
      case LEAVE -> leave();
      case SEND ->
          operation(
              new TraceEvent.Send(
                  event.context, event.peer, event.tag, event.request, event.bytes, event.mode));
      case SEND_COMPLETED -> operation(new TraceEvent.Completion(event.request, 0, 0));
      case POST ->
          operation(new TraceEvent.Receive(event.context, event.peer, event.tag, event.request));
      case RECEIVED ->
          operation(
              event.request == TraceEvent.BLOCKING
                  ? new TraceEvent.Receive(event.context, event.peer, event.tag, event.request)
                  : new TraceEvent.Completion(event.request, event.peer, event.tag));
      case PROBED -> operation(new TraceEvent.Probe(event.context, event.peer, event.tag));
      case COLLECTIVE ->
          operation(
              new TraceEvent.Collective(
                  event.operation,
                  log.groups().get(event.group),
                  event.root,
                  event.bytes,
                  event.sizes,
                  event.sent,
                  event.received));
      case LINK, FLUSHED, PAUSE -> {}
    }
  }

  private void enter() throws TraceException {
    charge(event.time, event.cpu);
    push();
    if (event.kind == EventKind.RESUME) {
      return;
    }
    if (!isCall(event.path)) {
      work.add(event.path, 0, 1);
      return;
    }
    polling = uses[event.path] == RegionUse.POLL;
    closeGap(polling);
    if (paths().region(event.path).key().equals(RegionDef.FINALIZE.key())) {
      finish(event.path);
    } else if (!polling) {
      call(event.path);
    }
  }

  private void leave() throws TraceException {
    charge(event.time, event.cpu);
    int left = pop();
    if (polling && uses[left] == RegionUse.POLL) {
      work.add(left, 0, 1);
      polling = false;
      inGap = true;
    }
  }

  private void operation(TraceEvent step) {
    if (polling) {
      polling = false;
      call(stack[depth]);
    } else if (!isCall(stack[depth])) {
      // The call has no region, as below the depth limit, but the work before it must come first.
      charge(event.time, event.cpu);
      closeGap(false);
      work.drain(steps::add);
    }
    steps.add(step);
  }

  /** The events end without {@code MPI.Finalize}, as after {@code Coda.finish()} or a kill. */
  private void end() throws TraceException {
    over = true;
    if (log.end() == LogEnd.FINALIZED && replayed != null) {
      charge(replayed.end(), replayed.cpuAtEnd());
      closeGap(false);
      finish(paths().child(stack[depth], RegionDef.FINALIZE));
    }
  }

  private void finish(int path) throws TraceException {
    over = true;
    call(path);
    // Without the log's end, the work of the other threads is not known.
    if (log.end() == LogEnd.FINALIZED) {
      long others = 0;
      for (LogIndex.Lane thread : log.threads()) {
        others += thread == replayed ? 0 : thread.cpuAtEnd() - cpuAtStart(thread);
      }
      steps.add(new TraceEvent.End(others, blockedNanos, spinNanos));
    }
  }

  /** The thread's last reading before the replay starts. */
  private long cpuAtStart(LogIndex.Lane thread) throws TraceException {
    if (thread.end() <= start) {
      return thread.cpuAtEnd();
    }
    long cpu = thread.cpuAtBegin();
    ThreadCursor other = new ThreadCursor(log, thread);
    while (thread.begin() < start && other.next() && other.time <= start) {
      cpu = other.cpu;
    }
    return cpu;
  }

  private boolean isCall(int path) {
    return uses[path] == RegionUse.CALL || uses[path] == RegionUse.POLL;
  }

  private void call(int path) {
    work.drain(steps::add);
    steps.add(new TraceEvent.Call(path));
  }

  /** Gives the time since the last boundary to the present call path. */
  private void charge(long time, long cpu) {
    int path = stack[depth];
    long used = cpu - lastCpu;
    long blocked = uses[path] == RegionUse.BLOCKED ? Math.max(0, time - lastTime - used) : 0;
    lastTime = time;
    lastCpu = cpu;
    if (uses[path] != RegionUse.WORK && uses[path] != RegionUse.BLOCKED) {
      return;
    }
    if (inGap) {
      gap.add(path, used, 0);
      gapWorkNanos += uses[path] == RegionUse.WORK ? used : 0;
      gapBlockedNanos += blocked;
    } else {
      work.add(path, used, 0);
      blockedNanos += blocked;
    }
  }

  private void closeGap(boolean byPoll) {
    if (!inGap) {
      return;
    }
    if (byPoll && gapWorkNanos < SPIN_NANOS) {
      gap.drain(dropped -> {});
      spinNanos += gapWorkNanos;
    } else {
      gap.drain(kept -> work.add(kept.path(), kept.nanos(), 0));
      blockedNanos += gapBlockedNanos;
    }
    inGap = false;
    gapWorkNanos = 0;
    gapBlockedNanos = 0;
  }
}
