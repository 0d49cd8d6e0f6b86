package io.codaprof.internal.waiting;

import io.codaprof.internal.unification.Binomial;
import io.codaprof.internal.unification.ProtoReader;
import io.codaprof.internal.unification.Transport;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;

/**
 * Hands a moment of rank 0's clock down the binomial tree. Each parent measures the offset of its
 * child's clock by round trips.
 */
public final class ClockExchange {
  private static final int ROUND_TRIPS = 12;

  /** Two readings of one host's pair of clocks differ by less. */
  private static final long SAME_CLOCK_NANOS = 20_000;

  private static final int PAIR_BYTES = 2 * Long.BYTES;
  private static final byte[] QUESTION = {0};

  /** Whole messages to and from the neighbours in the tree. */
  interface Lines {
    void send(int peer, byte[] message) throws IOException;

    byte[] receive(int peer) throws IOException;
  }

  /** A host's clocks. Tests have others. */
  static class Clocks {
    long nanos() {
      return System.nanoTime();
    }

    /** How far the time of day is ahead of {@link #nanos}, from the closest of a few readings. */
    long dayAhead() {
      long ahead = 0;
      long closest = Long.MAX_VALUE;
      for (int i = 0; i < 4; i++) {
        long before = nanos();
        Instant day = Instant.now();
        long took = nanos() - before;
        if (took < closest) {
          closest = took;
          ahead = day.getEpochSecond() * 1_000_000_000 + day.getNano() - (before + took / 2);
        }
      }
      return ahead;
    }
  }

  private final Lines lines;
  private final Clocks clocks;

  ClockExchange(Lines lines, Clocks clocks) {
    this.lines = lines;
    this.clocks = clocks;
  }

  /** All ranks call it right after {@code Init}. It fails once the limit has passed. */
  public static SharedEpoch atStart(Transport transport, Duration limit) throws IOException {
    long start = System.nanoTime();
    return new ClockExchange(new LimitedLines(transport, start + limit.toNanos()), new Clocks())
        .handDown(transport.rank(), transport.size(), start);
  }

  /** Returns rank 0's moment by this rank's clock; the argument of the others is ignored. */
  SharedEpoch handDown(int rank, int size, long moment) throws IOException {
    SharedEpoch own = rank == 0 ? new SharedEpoch(moment, 0) : answer(Binomial.parent(rank));
    int[] children = Binomial.children(rank, size);
    for (int i = children.length - 1; i >= 0; i--) {
      long offset = offsetOf(children[i]);
      lines.send(children[i], pair(own.nanos() + offset, own.offset() + offset));
    }
    return own;
  }

  private SharedEpoch answer(int parent) throws IOException {
    long dayAhead = clocks.dayAhead();
    byte[] message = lines.receive(parent);
    while (message.length == QUESTION.length) {
      lines.send(parent, pair(clocks.nanos(), dayAhead));
      message = lines.receive(parent);
    }
    ByteBuffer result = pairIn(message);
    return new SharedEpoch(result.getLong(), result.getLong());
  }

  /**
   * Each round trip bounds the offset from both sides. The times of day are far more exact on one
   * host, and often between hosts, so they decide if they lie within the bounds.
   */
  private long offsetOf(int child) throws IOException {
    long dayAhead = clocks.dayAhead();
    long least = Long.MIN_VALUE;
    long most = Long.MAX_VALUE;
    long byDay = 0;
    for (int trip = 0; trip < ROUND_TRIPS; trip++) {
      long sent = clocks.nanos();
      lines.send(child, QUESTION);
      ByteBuffer answer = pairIn(lines.receive(child));
      long theirs = answer.getLong();
      least = Math.max(least, theirs - clocks.nanos());
      most = Math.min(most, theirs - sent);
      byDay = dayAhead - answer.getLong();
      if (least <= 0 && most >= 0 && Math.abs(byDay) < SAME_CLOCK_NANOS) {
        return 0;
      }
    }
    return least <= byDay && byDay <= most ? byDay : least + (most - least) / 2;
  }

  private static byte[] pair(long first, long second) {
    return ByteBuffer.allocate(PAIR_BYTES).putLong(first).putLong(second).array();
  }

  private static ByteBuffer pairIn(byte[] message) throws IOException {
    ProtoReader.require(message.length == PAIR_BYTES, "a reading of a clock is damaged");
    return ByteBuffer.wrap(message);
  }

  private static final class LimitedLines implements Lines {
    private final Transport transport;
    private final long deadline;

    LimitedLines(Transport transport, long deadline) {
      this.transport = transport;
      this.deadline = deadline;
    }

    @Override
    public void send(int peer, byte[] message) throws IOException {
      transport.send(peer, message, message.length);
      while (transport.unsent(peer) > 0) {
        pauseFor(peer);
      }
    }

    @Override
    public byte[] receive(int peer) throws IOException {
      byte[] message = transport.poll(peer);
      while (message == null) {
        pauseFor(peer);
        message = transport.poll(peer);
      }
      return message;
    }

    private void pauseFor(int peer) throws IOException {
      long left = deadline - System.nanoTime();
      if (left <= 0) {
        throw new IOException("no answer from rank " + peer);
      }
      transport.pause(left);
    }
  }
}
