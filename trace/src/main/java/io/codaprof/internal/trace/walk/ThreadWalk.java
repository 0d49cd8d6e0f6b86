package io.codaprof.internal.trace.walk;

import io.codaprof.internal.trace.Envelope;
import io.codaprof.internal.trace.EventKind;
import io.codaprof.internal.trace.ThreadCursor;
import io.codaprof.internal.trace.TraceEvent;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread in a run of a walk. It visits enters and leaves as it reads them, and stops before
 * each step that concerns other threads.
 */
final class ThreadWalk implements Comparable<ThreadWalk> {
  /** The index of the lane with a rank's pauses, which is no thread. */
  static final int PAUSES = -1;

  // Of steps at one time, causes go before the ends of operations, and those before what they wake.
  private static final int CAUSE = 0;
  private static final int ENDING = 1;
  private static final int CONSEQUENCE = 2;

  private enum Step {
    BEGIN,
    /** The start of the blocking receive or the collective whose end is at the cursor. */
    START,
    EVENT,
    /** The end of a blocking send, and then the leave at the cursor. */
    SEND_END,
    END,
    NONE
  }

  /** When the next step is, by the rank's own clock. */
  long due;

  int precedence = CAUSE;
  private final WalkOrder schedule;
  private final TraceVisitor visitor;
  private final RankWalk rank;
  private final RankClock clock;
  private final TracedThread thread;
  private final ThreadCursor event;
  private final int[] paths;
  private Step step = Step.BEGIN;

  // Of the latest event that was visited, by the rank's clock and by the common one.
  private long lastLocal;
  private long lastTime;

  private @Nullable MessageSend blockingSend;
  private int sendDepth = -1;
  private @Nullable MessageReceive blockingReceive;
  private @Nullable CollectiveInstance collective;

  ThreadWalk(WalkOrder schedule, RankWalk rank, TracedThread thread) {
    this.schedule = schedule;
    this.rank = rank;
    this.thread = thread;
    visitor = schedule.visitor;
    clock = rank.clock;
    paths = rank.log.paths();
    event = new ThreadCursor(rank.log.index(), thread.lane);
    due = thread.lane.begin();
  }

  boolean hasEnded() {
    return step == Step.NONE;
  }

  /** See {@link RankWalk#step}. */
  boolean step(boolean regardless) throws IOException {
    switch (step) {
      case BEGIN -> begin();
      case START -> {
        start();
        stop(Step.EVENT, event.time, ENDING);
        return true;
      }
      case EVENT -> {
        if (!visitEvent(regardless)) {
          return false;
        }
      }
      case SEND_END -> {
        endBlockingSend(advance(due));
        leave(lastTime);
      }
      case END, NONE -> {
        end();
        return true;
      }
    }
    readOn();
    return true;
  }

  @Override
  public int compareTo(ThreadWalk other) {
    if (due != other.due) {
      return Long.compare(due, other.due);
    }
    return precedence != other.precedence
        ? precedence - other.precedence
        : thread.number() - other.thread.number();
  }

  private void readOn() throws IOException {
    long cpuAtBegin = thread.lane.cpuAtBegin();
    while (event.next()) {
      EventKind kind = event.kind;
      if ((kind == EventKind.PAUSE) != (thread.index() == PAUSES)) {
        throw event.damaged("an event is in the wrong block");
      }
      thread.cpu = event.cpu - cpuAtBegin;
      if (kind == EventKind.ENTER) {
        int path = paths[event.path];
        visitor.enter(thread, path, advance(event.time));
        thread.push(path, lastTime);
      } else if (kind == EventKind.LEAVE && thread.depth() != sendDepth) {
        leave(advance(event.time));
      } else if (!visitAtOnce(kind)) {
        return;
      }
    }
    stop(Step.END, Math.max(lastLocal, thread.lane.end()), CONSEQUENCE);
  }

  /** Visits an event that concerns only this thread, or stops before it and returns false. */
  private boolean visitAtOnce(EventKind kind) throws IOException {
    switch (kind) {
      case RESUME -> {
        visitor.resume(thread, paths[event.path], advance(event.time));
        thread.push(paths[event.path], lastTime);
        return true;
      }
      case FLUSHED -> {
        long start = Math.max(lastTime, clock.corrected(event.time));
        visitor.flush(thread, start, start + event.nanos);
        return true;
      }
      case LEAVE -> stop(Step.SEND_END, event.time, ENDING);
      case COLLECTIVE -> stop(Step.START, lastLocal, CAUSE);
      case RECEIVED -> {
        if (event.request == TraceEvent.BLOCKING) {
          stop(Step.START, lastLocal, CAUSE);
        } else {
          stop(Step.EVENT, event.time, ENDING);
        }
      }
      case SEND_COMPLETED, PROBED -> stop(Step.EVENT, event.time, ENDING);
      case LINK -> stop(Step.EVENT, event.time, event.link.isConsequence() ? CONSEQUENCE : CAUSE);
      default -> stop(Step.EVENT, event.time, CAUSE);
    }
    return false;
  }

  private void stop(Step next, long local, int order) {
    step = next;
    due = local;
    precedence = order;
  }

  private long advance(long local) {
    lastLocal = local;
    lastTime = Math.max(lastTime, clock.corrected(local));
    return lastTime;
  }

  /** Advances to the step that is due, which cannot be before its cause. */
  private long advanceAfter(long cause) {
    if (advance(due) < cause) {
      schedule.shifted++;
      schedule.largestShift = Math.max(schedule.largestShift, cause - lastTime);
      clock.shift(due, cause);
      lastTime = cause;
    }
    return lastTime;
  }

  private void begin() throws IOException {
    thread.begin(paths[thread.lane.path()], advance(due));
    if (thread.index() != PAUSES) {
      visitor.threadBegin(thread, lastTime);
    }
  }

  private void leave(long time) throws IOException {
    if (thread.depth() == 0) {
      throw event.damaged("a region ends that never began");
    }
    visitor.leave(thread, thread.path(), time);
    thread.pop(time);
  }

  private void end() throws IOException {
    step = Step.NONE;
    if (thread.index() != PAUSES) {
      advance(due);
      thread.cpu = Math.max(thread.cpu, thread.lane.cpuAtEnd() - thread.lane.cpuAtBegin());
      while (thread.depth() > 0) {
        leave(lastTime);
      }
      visitor.threadEnd(thread, lastTime);
      schedule.latest = Math.max(schedule.latest, lastTime);
    }
  }

  private void start() throws IOException {
    long time = advance(due);
    if (event.kind == EventKind.COLLECTIVE) {
      CollectiveInstance begun = schedule.collectives.begin(thread, communicator(), place(), event);
      collective = begun;
      visitor.collectiveBegin(thread, begun, place(), time);
    } else {
      blockingReceive = post(envelope(), time);
    }
  }

  private boolean visitEvent(boolean regardless) throws IOException {
    switch (event.kind) {
      case RECEIVED -> {
        return endReceive(regardless);
      }
      case PROBED -> {
        return endProbe(regardless);
      }
      case COLLECTIVE -> {
        return endCollective(Objects.requireNonNull(collective), regardless);
      }
      case SEND -> send(advance(due));
      case SEND_COMPLETED ->
          endSend(rank.messages.sendRequests.remove(event.request), advance(due));
      case POST -> {
        Envelope matched = rank.messages.wildcards.envelopeOf(rank.log.index(), event);
        rank.messages.receiveRequests.put(event.request, post(matched, advance(due)));
      }
      case LINK -> visitor.link(thread, event.link, event.id, advance(due));
      default -> {
        long start = advance(due);
        visitor.pause(
            rank.rank, start, start + event.nanos, rank.log.index().pauseCause(event.cause));
      }
    }
    return true;
  }

  private void send(long time) throws IOException {
    MessageSend send = new MessageSend(schedule.messages++, thread, communicator(), event, time);
    schedule.unmatched++;
    RankWalk receiver = schedule.rank(event.peer);
    if (receiver != null) {
      receiver.messages.arrive(new Envelope(rank.rank, event.context, event.tag, false), send);
      schedule.wake(receiver);
    }
    if (event.request == TraceEvent.BLOCKING) {
      endBlockingSend(time);
      blockingSend = send;
      sendDepth = thread.depth();
    } else {
      rank.messages.sendRequests.put(event.request, send);
    }
    visitor.send(thread, send, time);
  }

  private void endBlockingSend(long time) throws IOException {
    endSend(blockingSend, time);
    blockingSend = null;
    sendDepth = -1;
  }

  /** A request is unknown if the block of another thread that began it was lost. */
  private void endSend(@Nullable MessageSend send, long time) throws IOException {
    if (send != null) {
      send.end(thread, time);
      visitor.sendEnd(thread, send, time);
    }
  }

  private MessageReceive post(@Nullable Envelope envelope, long time) throws IOException {
    MessageReceive receive =
        new MessageReceive(thread, communicator(), envelope, event.request, time);
    rank.messages.post(receive);
    visitor.post(thread, receive, time);
    return receive;
  }

  private boolean endReceive(boolean regardless) throws IOException {
    MessageReceive receive =
        blockingReceive == null
            ? rank.messages.receiveRequests.remove(event.request)
            : blockingReceive;
    if (receive == null) {
      // Its post was lost with a block of another thread.
      receive = post(envelope(), advance(due));
    }
    if (!rank.messages.canEnd(receive) && !regardless) {
      blockingReceive = receive;
      return false;
    }
    blockingReceive = null;
    rank.messages.end(receive);
    MessageSend send = receive.send();
    receive.bytes = event.bytes;
    receive.end(thread, advanceAfter(send == null ? 0 : send.time()));
    visitor.receiveEnd(thread, receive, lastTime);
    return true;
  }

  private boolean endProbe(boolean regardless) throws IOException {
    MessageSend found = rank.messages.probe(envelope());
    // With several threads, another may have taken the message.
    if (found == null && !regardless && !schedule.over[event.peer] && !rank.messages.threaded) {
      return false;
    }
    visitor.probe(thread, found, advanceAfter(found == null ? 0 : found.time()));
    return true;
  }

  private boolean endCollective(CollectiveInstance instance, boolean regardless)
      throws IOException {
    int place = place();
    if (!instance.canEnd(place, schedule.over)) {
      if (!regardless) {
        instance.waiting.add(rank);
        return false;
      }
      schedule.unmatched++;
    }
    collective = null;
    instance.end(place, advanceAfter(instance.earliestEnd(place)));
    visitor.collectiveEnd(thread, instance, place, event.sent, event.received, lastTime);
    schedule.collectives.closeIfDone(instance);
    return true;
  }

  private Envelope envelope() {
    return new Envelope(event.peer, event.context, event.tag, false);
  }

  private TracedCommunicator communicator() {
    return rank.log.communicators().get(event.group);
  }

  private int place() {
    return rank.log.index().groups().get(event.group).place();
  }
}
