package io.codaprof.internal.trace;

import static io.codaprof.internal.unification.ProtoReader.require;

import java.io.IOException;

/** Decodes the events of a block, each into the same fields. Only those of its kind are set. */
public class StoredEvent {
  private static final EventKind[] KINDS = EventKind.values();
  private static final TraceEvent.Mode[] MODES = TraceEvent.Mode.values();
  private static final TraceEvent.Operation[] OPERATIONS = TraceEvent.Operation.values();
  private static final ThreadLink[] LINKS = ThreadLink.values();
  private static final int[] NO_SIZES = {};
  private static final byte[] NO_BYTES = {};

  public EventKind kind = EventKind.LEAVE;
  public long time;
  public long cpu;
  public int path;
  public int group;
  public int context;
  public int peer;
  public int tag;
  public long request;
  public long bytes;
  public TraceEvent.Mode mode = TraceEvent.Mode.STANDARD;
  public TraceEvent.Operation operation = TraceEvent.Operation.BARRIER;
  public int root;
  public int[] sizes = NO_SIZES;
  public long sent;
  public long received;
  public ThreadLink link = ThreadLink.HAND_OVER;
  public long id;
  public long nanos;
  public int cause;

  private byte[] block = NO_BYTES;
  private int position;
  private int limit;

  StoredEvent() {}

  final void load(byte[] content, int from, int to) {
    block = content;
    position = from;
    limit = to;
  }

  final void unload() {
    load(NO_BYTES, 0, 0);
  }

  final boolean hasMore() {
    return position < limit;
  }

  final void decode() throws IOException {
    int first = block[position++];
    require((first & EventKind.MASK) < KINDS.length && first >>> 6 == 0, "an event is unknown");
    kind = KINDS[first & EventKind.MASK];
    long step = amount();
    time += step;
    if ((first & EventKind.CPU_AS_WALL) != 0) {
      cpu += step;
    } else if ((first & EventKind.CPU_STORED) != 0) {
      long zigzag = number();
      long work = step - (zigzag >>> 1 ^ -(zigzag & 1));
      require(work >= 0, "an amount is negative");
      cpu += work;
    }
    if (kind == EventKind.ENTER) {
      path = below(Integer.MAX_VALUE);
    } else if (kind != EventKind.LEAVE) {
      decodeOperands();
    }
  }

  private void decodeOperands() throws IOException {
    switch (kind) {
      case ENTER, RESUME -> path = below(Integer.MAX_VALUE);
      case SEND -> {
        decodeMessage();
        mode = MODES[below(MODES.length)];
      }
      case POST, RECEIVED, PROBED -> decodeMessage();
      case SEND_COMPLETED -> request = number();
      case COLLECTIVE -> decodeCollective();
      case LINK -> {
        link = LINKS[below(LINKS.length)];
        id = number();
      }
      case FLUSHED -> nanos = amount();
      case PAUSE -> {
        nanos = amount();
        cause = below(Integer.MAX_VALUE);
      }
      case LEAVE -> {}
    }
  }

  private void decodeMessage() throws IOException {
    group = below(Integer.MAX_VALUE);
    context = (int) number();
    peer = (int) number() - 1;
    tag = (int) number() - 1;
    request = number();
    bytes = amount();
  }

  private void decodeCollective() throws IOException {
    group = below(Integer.MAX_VALUE);
    operation = OPERATIONS[below(OPERATIONS.length)];
    root = below(Integer.MAX_VALUE);
    bytes = amount();
    sent = amount();
    received = amount();
    int count = below(limit - position);
    sizes = count == 0 ? NO_SIZES : new int[count];
    for (int i = 0; i < count; i++) {
      sizes[i] = below(1L << 31);
    }
  }

  private int below(long bound) throws IOException {
    long value = number();
    require(value >= 0 && value < bound, "an event names something unknown");
    return (int) value;
  }

  private long amount() throws IOException {
    long value = number();
    require(value >= 0, "an amount is negative");
    return value;
  }

  private long number() throws IOException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE && position < limit; shift += 7) {
      byte next = block[position++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new IOException("a number has no end");
  }
}
