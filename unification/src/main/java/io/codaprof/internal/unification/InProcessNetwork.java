package io.codaprof.internal.unification;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Transports for ranks that are threads of this JVM. As on MPJ's multicore device, a frame counts
 * as unsent until its receiver polls for it.
 */
public final class InProcessNetwork {
  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  private record SentFrame(int round, byte[] frame) {}

  private final Endpoint[] endpoints;
  private final LongAdder messages = new LongAdder();
  private final LongAdder bytes = new LongAdder();
  private final AtomicInteger rounds = new AtomicInteger();
  private final AtomicInteger inFlight = new AtomicInteger();

  public InProcessNetwork(int size) {
    endpoints = new Endpoint[size];
    for (int rank = 0; rank < size; rank++) {
      endpoints[rank] = new Endpoint(rank);
    }
  }

  public Transport transport(int rank) {
    return endpoints[rank];
  }

  /** How many frames were sent. */
  public long messages() {
    return messages.sum();
  }

  public long bytes() {
    return bytes.sum();
  }

  /** The longest chain of frames in which each was sent after the one before was received. */
  public int rounds() {
    return rounds.get();
  }

  /** How many frames were sent and not yet polled. */
  public int inFlight() {
    return inFlight.get();
  }

  private final class Endpoint implements Transport {
    private final int rank;
    private final Map<Integer, ArrayDeque<SentFrame>> bySender = new HashMap<>();
    private final Semaphore events = new Semaphore(0);
    private int round;

    Endpoint(int rank) {
      this.rank = rank;
    }

    @Override
    public int rank() {
      return rank;
    }

    @Override
    public int size() {
      return endpoints.length;
    }

    @Override
    public void send(int peer, byte[] frame, int length) throws IOException {
      if (length > MAX_FRAME_BYTES) {
        throw new IOException("a frame of " + length + " bytes is too large");
      }
      SentFrame sent = new SentFrame(round + 1, Arrays.copyOf(frame, length));
      messages.increment();
      bytes.add(length);
      inFlight.incrementAndGet();
      endpoints[peer].deliver(rank, sent);
    }

    @Override
    public int unsent(int peer) {
      return endpoints[peer].waitingFrom(rank);
    }

    @Override
    public byte @Nullable [] poll(int peer) {
      SentFrame sent = next(peer);
      if (sent == null) {
        return null;
      }
      inFlight.decrementAndGet();
      round = Math.max(round, sent.round());
      rounds.accumulateAndGet(round, Math::max);
      endpoints[peer].events.release();
      return sent.frame();
    }

    @Override
    public void pause(long nanos) {
      try {
        if (events.tryAcquire(nanos, TimeUnit.NANOSECONDS)) {
          events.drainPermits();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }

    private synchronized void deliver(int sender, SentFrame sent) {
      bySender.computeIfAbsent(sender, unused -> new ArrayDeque<>(4)).add(sent);
      events.release();
    }

    private synchronized int waitingFrom(int sender) {
      ArrayDeque<SentFrame> queue = bySender.get(sender);
      return queue == null ? 0 : queue.size();
    }

    private synchronized @Nullable SentFrame next(int sender) {
      ArrayDeque<SentFrame> queue = bySender.get(sender);
      return queue == null ? null : queue.poll();
    }
  }
}
