package io.codaprof.internal.mpj;

import io.codaprof.internal.Pause;
import io.codaprof.internal.unification.Transport;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Frames over MPJ. A receive that is too small hangs the job, and probing is not thread-safe, so a
 * frame is a short head with its length and first bytes, then one message with the rest, if any.
 */
final class MpjTransport implements Transport {
  private static final int HEAD_PAYLOAD = 3900;
  private static final long SHORTEST_PAUSE = 1_000_000;
  private static final long LONGEST_PAUSE = 20_000_000;

  private final Channel channel;
  private final int rank;
  private final int size;
  private final Map<Integer, Link> links = new HashMap<>();
  private long lastActivity = System.nanoTime();

  MpjTransport(Channel channel, int rank, int size) {
    this.channel = channel;
    this.rank = rank;
    this.size = size;
  }

  /** All ranks must open the same tags, since some bindings make a communicator for them. */
  static MpjTransport open(Binding mpi, int tag) throws ReflectiveOperationException {
    return new MpjTransport(mpi.channel(tag), mpi.rank(), mpi.size());
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public void send(int peer, byte[] frame, int length) throws IOException {
    try {
      link(peer).send(frame, length);
    } catch (ReflectiveOperationException e) {
      throw Binding.failure(e);
    }
  }

  @Override
  public int unsent(int peer) throws IOException {
    try {
      return link(peer).unsent();
    } catch (ReflectiveOperationException e) {
      throw Binding.failure(e);
    }
  }

  @Override
  public byte @Nullable [] poll(int peer) throws IOException {
    try {
      return link(peer).poll();
    } catch (ReflectiveOperationException e) {
      throw Binding.failure(e);
    }
  }

  /** MPJ cannot wake us. Sleeping a fraction of the wait so far bounds both delay and CPU use. */
  @Override
  public void pause(long nanos) {
    long idle = System.nanoTime() - lastActivity;
    long pause =
        idle < SHORTEST_PAUSE ? 0 : Math.max(SHORTEST_PAUSE, Math.min(LONGEST_PAUSE, idle / 32));
    Pause.atMost(Math.min(nanos, pause));
  }

  private Link link(int peer) {
    Link link = links.get(peer);
    if (link == null) {
      link = new Link(peer);
      links.put(peer, link);
    }
    return link;
  }

  private record Outgoing(Channel.Transfer transfer, boolean endsFrame) {}

  /** The traffic with one peer. */
  private final class Link {
    private final int peer;
    private final ArrayDeque<Outgoing> outgoing = new ArrayDeque<>();
    private int unsentFrames;

    private final byte[] head = new byte[Integer.BYTES + HEAD_PAYLOAD];
    private Channel.@Nullable Transfer incoming;

    /** The frame whose head has come. */
    private byte @Nullable [] partial;

    Link(int peer) {
      this.peer = peer;
    }

    void send(byte[] frame, int length) throws ReflectiveOperationException {
      unsent();
      int first = Math.min(length, HEAD_PAYLOAD);
      byte[] start =
          ByteBuffer.allocate(Integer.BYTES + first).putInt(length).put(frame, 0, first).array();
      outgoing.add(new Outgoing(channel.send(peer, start, 0, start.length), first == length));
      if (first < length) {
        outgoing.add(new Outgoing(channel.send(peer, frame, first, length - first), true));
      }
      unsentFrames++;
      lastActivity = System.nanoTime();
    }

    int unsent() throws ReflectiveOperationException {
      while (!outgoing.isEmpty() && outgoing.element().transfer().finish()) {
        unsentFrames -= outgoing.remove().endsFrame() ? 1 : 0;
        lastActivity = System.nanoTime();
      }
      return unsentFrames;
    }

    byte @Nullable [] poll() throws ReflectiveOperationException, IOException {
      if (incoming == null) {
        incoming = channel.receive(peer, head, 0, head.length);
      }
      while (incoming.finish()) {
        lastActivity = System.nanoTime();
        incoming = null;
        byte[] frame = partial;
        partial = null;
        if (frame != null) {
          return frame;
        }
        frame = frameOfHead();
        if (frame.length <= HEAD_PAYLOAD) {
          return frame;
        }
        partial = frame;
        incoming = channel.receive(peer, frame, HEAD_PAYLOAD, frame.length - HEAD_PAYLOAD);
      }
      return null;
    }

    private byte[] frameOfHead() throws IOException {
      int length = ByteBuffer.wrap(head).getInt();
      if (length < 0 || length > MAX_FRAME_BYTES) {
        throw new IOException("rank " + peer + " announced a frame of " + length + " bytes");
      }
      byte[] frame = new byte[length];
      System.arraycopy(head, Integer.BYTES, frame, 0, Math.min(length, HEAD_PAYLOAD));
      return frame;
    }
  }
}
