package io.codaprof.internal.finalization;

import io.codaprof.internal.unification.Transport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The transports of one job, with one fault at one step. */
final class FaultyNetwork {
  /** The sending or receiving of a link's nth frame. Of the signs of life only the first counts. */
  record Step(int rank, boolean sending, int peer, int frame) {}

  enum Fault {
    EXCEPTION,
    OUT_OF_MEMORY,
    DROPPED,
    DAMAGED,
    DUPLICATED,
    TRUNCATED,
    /** From this step on, the rank's transport only throws. */
    BROKEN,
    /** From this step on, nothing leaves or reaches the rank. */
    DEAD,
    /** Wrong content under a right checksum. */
    FORGED;

    /** Whether it matters at which end of a link it happens. */
    boolean hasSides() {
      return this == EXCEPTION || this == OUT_OF_MEMORY || this == BROKEN || this == DEAD;
    }
  }

  private final Set<Step> steps = ConcurrentHashMap.newKeySet();
  private final Set<Integer> greetedByVictim = ConcurrentHashMap.newKeySet();
  private final Step victim;
  private final Fault fault;
  private final Random random;
  private volatile boolean down;

  FaultyNetwork(Step victim, Fault fault, long seed) {
    this.victim = victim;
    this.fault = fault;
    random = new Random(seed);
  }

  static FaultyNetwork healthy() {
    return new FaultyNetwork(new Step(-1, true, -1, -1), Fault.DROPPED, 0);
  }

  List<Step> steps() {
    return steps.stream().sorted(Comparator.comparing(Step::toString)).toList();
  }

  boolean struck() {
    return steps.contains(victim);
  }

  Transport wrap(Transport inner) {
    return new Endpoint(inner);
  }

  private List<byte[]> spoil(byte[] frame) throws IOException {
    return switch (fault) {
      case EXCEPTION -> throw new IOException("injected");
      case OUT_OF_MEMORY -> throw new OutOfMemoryError("injected");
      case DROPPED -> List.of();
      case DUPLICATED -> List.of(frame, frame);
      case TRUNCATED -> List.of(Arrays.copyOf(frame, random.nextInt(frame.length)));
      case DAMAGED -> {
        frame[random.nextInt(frame.length)] ^= (byte) (1 + random.nextInt(255));
        yield List.of(frame);
      }
      case FORGED -> {
        int at = 5 + random.nextInt(frame.length - 5);
        frame[at] = (byte) (random.nextBoolean() ? frame[at] + 1 : random.nextInt(256));
        yield List.of(Tap.withRightChecksum(frame));
      }
      case BROKEN, DEAD -> {
        down = true;
        yield List.of();
      }
    };
  }

  private final class Endpoint implements Transport {
    private final Transport inner;
    private final Map<Integer, Integer> sent = new HashMap<>();
    private final Map<Integer, Integer> received = new HashMap<>();
    private final Map<Integer, List<byte[]>> arrived = new HashMap<>();

    private final Set<Integer> heard = new HashSet<>();

    Endpoint(Transport inner) {
      this.inner = inner;
    }

    @Override
    public int rank() {
      return inner.rank();
    }

    @Override
    public int size() {
      return inner.size();
    }

    @Override
    public void send(int peer, byte[] frame, int length) throws IOException {
      for (byte[] passed : pass(true, peer, Arrays.copyOf(frame, length))) {
        if (!isCutOff()) {
          inner.send(peer, passed, passed.length);
          if (rank() == victim.rank()) {
            greetedByVictim.add(peer);
          }
        }
      }
    }

    @Override
    public int unsent(int peer) throws IOException {
      return isCutOff() ? 1 : inner.unsent(peer);
    }

    @Override
    public byte[] poll(int peer) throws IOException {
      if (isCutOff()) {
        if (!heard.contains(peer)) {
          throw new IOException("the rank is dead, and need not wait for a late one");
        }
        return null;
      }
      if (down && peer == victim.rank() && !greetedByVictim.contains(rank())) {
        // A rank that was never heard is merely late, until the connection says otherwise.
        throw new IOException("connection reset");
      }
      List<byte[]> frames = arrived.computeIfAbsent(peer, unused -> new ArrayList<>());
      byte[] frame = inner.poll(peer);
      if (frame != null) {
        frames.addAll(pass(false, peer, frame));
      }
      if (frames.isEmpty()) {
        return null;
      }
      heard.add(peer);
      return frames.remove(0);
    }

    @Override
    public void pause(long nanos) {
      inner.pause(nanos);
    }

    private boolean isCutOff() throws IOException {
      boolean cutOff = down && rank() == victim.rank();
      if (cutOff && fault == Fault.BROKEN) {
        throw new IOException("injected");
      }
      return cutOff;
    }

    private List<byte[]> pass(boolean sending, int peer, byte[] frame) throws IOException {
      Map<Integer, Integer> counts = sending ? sent : received;
      if (counts.containsKey(peer) && Tap.isSignOfLife(frame)) {
        return List.of(frame);
      }
      Step step = new Step(rank(), sending, peer, counts.merge(peer, 1, Integer::sum));
      steps.add(step);
      return step.equals(victim) ? spoil(frame) : List.of(frame);
    }
  }
}
