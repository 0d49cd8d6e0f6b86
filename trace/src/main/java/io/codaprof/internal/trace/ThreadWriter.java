package io.codaprof.internal.trace;

import io.codaprof.internal.record.Recorder;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the events of one thread, which alone may call it. Times are those of {@link
 * System#nanoTime}, and {@code cpu} is all the thread's work so far. Neither goes back: a lower one
 * counts as the latest. Peers are ranks in the world, and requests are unique in the rank.
 */
@SuppressWarnings("EnumOrdinal") // The enums say that their order is stored.
public final class ThreadWriter {
  /** Most threads are short. */
  static final int FIRST_BYTES = 512;

  /** The largest event, without the sizes of a collective. */
  private static final int EVENT_BYTES = 96;

  /** The last readings of a thread. */
  record Ending(long time, long cpu) {}

  final int id;
  volatile @Nullable Ending ending;

  // Where the thread that writes the file has got to.
  final StoredEvent written = new StoredEvent();
  EventBuffer oldest = new EventBuffer(FIRST_BYTES);
  int taken;

  private final LogWriter log;
  private EventBuffer buffer = oldest;
  private byte[] bytes = buffer.bytes;
  private int position;
  private long lastTime;
  private long lastCpu;
  private int depth;
  private long lostNanos;

  /** Whether nobody reads the buffer any more. */
  private boolean dropping;

  ThreadWriter(LogWriter log, int id, long time, long cpu) {
    this.log = log;
    this.id = id;
    written.time = time;
    written.cpu = cpu;
    lastTime = time;
    lastCpu = cpu;
  }

  /** The time of the latest event. */
  public long time() {
    return lastTime;
  }

  /** A visit. The path need not be a child of the position, as for a carried task. */
  public void enter(int path, long time, long cpu) {
    finish(put(begin(EventKind.ENTER, time, cpu, 0), path), time, cpu);
    depth++;
  }

  /** Like {@link #enter}, but no visit. */
  public void resume(int path, long time, long cpu) {
    finish(put(begin(EventKind.RESUME, time, cpu, 0), path), time, cpu);
    depth++;
  }

  /** Goes back to the position before the innermost enter, if there is one. */
  public void leave(long time, long cpu) {
    if (depth > 0) {
      finish(begin(EventKind.LEAVE, time, cpu, 0), time, cpu);
      depth--;
    }
  }

  /** The start of a send. A blocking one ends with its call. */
  public void send(
      long time,
      int group,
      int context,
      int peer,
      int tag,
      long request,
      long size,
      TraceEvent.Mode mode) {
    int at = message(EventKind.SEND, time, group, context, peer, tag, request, size);
    finish(put(at, mode.ordinal()), time, lastCpu);
  }

  public void sendCompleted(long time, long request) {
    finish(put(begin(EventKind.SEND_COMPLETED, time, lastCpu, 0), request), time, lastCpu);
  }

  /** The start of a non-blocking receive. Peer and tag may be {@link TraceEvent#ANY}. */
  public void post(long time, int group, int context, int peer, int tag, long request) {
    finish(message(EventKind.POST, time, group, context, peer, tag, request, 0), time, lastCpu);
  }

  /** The end of a receive, with what it matched. A blocking one began at the event before. */
  public void received(
      long time, int group, int context, int peer, int tag, long request, long size) {
    finish(
        message(EventKind.RECEIVED, time, group, context, peer, tag, request, size), time, lastCpu);
  }

  /** The end of a probe that found a message. */
  public void probed(long time, int group, int context, int peer, int tag) {
    finish(message(EventKind.PROBED, time, group, context, peer, tag, 0, 0), time, lastCpu);
  }

  /** The end of a collective, in the terms of {@link TraceEvent.Collective}. */
  public void collective(
      long time,
      int group,
      TraceEvent.Operation operation,
      int root,
      long size,
      int[] sizes,
      long sent,
      long received) {
    int at = put(begin(EventKind.COLLECTIVE, time, lastCpu, 5 * sizes.length), group);
    at = put(put(at, operation.ordinal()), root);
    at = putAmount(putAmount(putAmount(at, size), sent), received);
    at = put(at, sizes.length);
    for (int each : sizes) {
      at = putAmount(at, each);
    }
    finish(at, time, lastCpu);
  }

  public void link(ThreadLink link, long linkId, long time, long cpu) {
    finish(put(put(begin(EventKind.LINK, time, cpu, 0), link.ordinal()), linkId), time, cpu);
  }

  /** From this time on, the thread waited so long for the log to be written. */
  public void flushed(long time, long nanos) {
    finish(putAmount(begin(EventKind.FLUSHED, time, lastCpu, 0), nanos), time, lastCpu);
    lostNanos += nanos;
    log.noteLost(lostNanos);
  }

  /** Ends the thread, and drops its later events. Any thread may call this. */
  public void end(long time, long cpu) {
    log.endThread(this, new Ending(time, cpu));
  }

  void pause(long start, long nanos, int cause) {
    finish(put(putAmount(begin(EventKind.PAUSE, start, 0, 0), nanos), cause), start, 0);
  }

  private int message(
      EventKind kind,
      long time,
      int group,
      int context,
      int peer,
      int tag,
      long request,
      long size) {
    int at = put(put(begin(kind, time, lastCpu, 0), group), Integer.toUnsignedLong(context));
    at = put(put(at, Integer.toUnsignedLong(peer + 1)), Integer.toUnsignedLong(tag + 1));
    return putAmount(put(at, request), size);
  }

  private int begin(EventKind kind, long time, long cpu, int extraBytes) {
    if (position + EVENT_BYTES + extraBytes > bytes.length) {
      changeBuffer(time, 2 * EVENT_BYTES + extraBytes);
    }
    long step = Math.max(0, time - lastTime);
    long work = cpu - lastCpu;
    int flag = work <= 0 ? 0 : work == step ? EventKind.CPU_AS_WALL : EventKind.CPU_STORED;
    bytes[position] = (byte) (kind.ordinal() | flag);
    int at = put(position + 1, step);
    long idle = step - work;
    return flag == EventKind.CPU_STORED ? put(at, idle << 1 ^ idle >> 63) : at;
  }

  /** Nothing changes before this, so an event that a stack overflow breaks off leaves no trace. */
  private void finish(int end, long time, long cpu) {
    buffer.filled.lazySet(end);
    position = end;
    if (time > lastTime) {
      lastTime = time;
    }
    if (cpu > lastCpu) {
      lastCpu = cpu;
    }
  }

  private int putAmount(int at, long value) {
    return put(at, Math.max(0, value));
  }

  private int put(int start, long value) {
    byte[] out = bytes;
    int at = start;
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      out[at++] = (byte) (rest | 0x80);
    }
    out[at] = (byte) rest;
    return at + 1;
  }

  private void changeBuffer(long time, int needed) {
    if (dropping && needed <= bytes.length) {
      position = 0;
      return;
    }
    boolean drop = ending != null || !log.isOpen();
    int size = Math.min(EventBuffer.BYTES, 8 * bytes.length);
    if (size > bytes.length && (drop || !log.backlog.hasRoomFor(size - bytes.length))) {
      size = bytes.length;
    }
    // The log's counts must not be left half changed.
    Recorder.reserveStack(64);
    EventBuffer fresh = log.backlog.buffer(Math.max(needed, size));
    if (!drop) {
      log.backlog.grow(fresh.bytes.length - bytes.length);
      log.backlog.add(bytes.length);
      buffer.next = fresh;
    }
    dropping = drop;
    buffer = fresh;
    bytes = fresh.bytes;
    position = 0;
    // Pauses may come from the very thread that would have to make room.
    long waited = drop || id == BlockHead.PAUSES ? 0 : log.makeRoom();
    if (waited > 0) {
      flushed(time, waited);
    }
  }
}
