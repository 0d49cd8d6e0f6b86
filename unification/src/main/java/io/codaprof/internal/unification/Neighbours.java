package io.codaprof.internal.unification;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One rank's place in the tree: all waiting, deadlines and signs of life. A use is {@link #greet},
 * the same exchanges on every rank, then {@link #conclude}, also after a failure.
 */
public final class Neighbours {
  private static final Duration LONGEST_TIMEOUT = Duration.ofDays(365);
  private static final long SHORTEST_BEAT_NANOS = 1_000_000;
  private static final long LONGEST_BEAT_NANOS = 10_000_000_000L;
  private static final long CALLBACK_NANOS = 1_000_000_000;

  final @Nullable NeighbourLink parent;
  final List<NeighbourLink> children = new ArrayList<>();

  private final List<NeighbourLink> all = new ArrayList<>();
  private final Transport transport;
  private final Duration timeout;
  private final long beatNanos;
  private long servedAt = System.nanoTime();
  private @Nullable Runnable whileWaiting;
  private boolean interrupted;
  private boolean closing;

  /** Whether the parent may have all that it needs from this subtree. */
  private boolean sentAll;

  /** A peer that has arrived and is then waited for this long without a frame has failed. */
  public Neighbours(Transport transport, Duration timeout) {
    this.transport = transport;
    this.timeout = timeout.compareTo(LONGEST_TIMEOUT) < 0 ? timeout : LONGEST_TIMEOUT;
    beatNanos =
        Math.max(SHORTEST_BEAT_NANOS, Math.min(LONGEST_BEAT_NANOS, this.timeout.toNanos() / 8));
    int rank = transport.rank();
    parent = rank == 0 ? null : new NeighbourLink(transport, Binomial.parent(rank));
    if (parent != null) {
      all.add(parent);
    }
    for (int child : Binomial.children(rank, transport.size())) {
      children.add(new NeighbourLink(transport, child));
    }
    all.addAll(children);
  }

  public int rank() {
    return transport.rank();
  }

  public boolean isRoot() {
    return parent == null;
  }

  /** The neighbours that have not arrived, in ascending order. */
  public int[] absent() {
    return all.stream().filter(link -> !link.heard).mapToInt(link -> link.peer).toArray();
  }

  /** Sets what runs at least once a second during waits. */
  public void whileWaiting(@Nullable Runnable callback) {
    whileWaiting = callback;
  }

  /** Tells the neighbours that this rank has arrived, so that they notice if it falls silent. */
  public void greet() throws IOException {
    for (NeighbourLink link : all) {
      link.signal(Frame.ALIVE);
    }
  }

  /** Returns the result of this rank's subtree, which at the root is that of all ranks. */
  public <T> T reduce(Phase phase, T own, Reduction<T> reduction) throws IOException {
    T result = own;
    for (NeighbourLink child : children) {
      T theirs;
      try {
        theirs = reduction.decode(Messages.receive(this, child, phase));
      } catch (Failure e) {
        throw e;
      } catch (IOException | RuntimeException e) {
        throw child.damaged(String.valueOf(e.getMessage()));
      }
      result = reduction.merge(result, theirs);
      keepAlive();
    }
    if (parent != null) {
      Messages.send(this, parent, phase, reduction.encode(result));
    }
    return result;
  }

  /** Returns the root's message on every rank; the argument of the others is ignored. */
  public byte[] broadcast(Phase phase, byte[] message) throws IOException {
    byte[] roots = parent == null ? message : Messages.receive(this, parent, phase);
    for (int i = children.size() - 1; i >= 0; i--) {
      Messages.send(this, children.get(i), phase, roots);
    }
    return roots;
  }

  /**
   * Takes the root's messages down to the ranks that they are for; the argument of the others is
   * ignored. Returns this rank's, or null if there is none.
   */
  public byte @Nullable [] deliver(Phase phase, Map<Integer, byte[]> byRank) throws IOException {
    NavigableMap<Integer, byte[]> messages =
        parent == null
            ? new TreeMap<>(byRank)
            : AddressedMessages.decode(Messages.receive(this, parent, phase));
    for (int i = children.size() - 1; i >= 0; i--) {
      Map<Integer, byte[]> theirs = messages.tailMap(children.get(i).peer, true);
      Messages.send(this, children.get(i), phase, AddressedMessages.encode(theirs));
      theirs.clear();
    }
    return messages.get(rank());
  }

  public int size() {
    return transport.size();
  }

  /** Sends a message to the parent or a child. */
  public void send(int peer, Phase phase, byte[] message) throws IOException {
    Messages.send(this, linkTo(peer), phase, message);
  }

  public byte[] receive(int peer, Phase phase) throws IOException {
    return Messages.receive(this, linkTo(peer), phase);
  }

  private NeighbourLink linkTo(int peer) {
    for (NeighbourLink link : all) {
      if (link.peer == peer) {
        return link;
      }
    }
    throw new IllegalArgumentException("rank " + peer + " is no neighbour of rank " + rank());
  }

  /** Shows that this rank makes progress. It is cheap, and long work must call it often. */
  public void keepAlive() throws IOException {
    if (System.nanoTime() - servedAt >= beatNanos) {
      serve();
    }
  }

  /**
   * Ends the exchange. An error goes up, the root's verdict comes down, and the links are drained.
   *
   * @param error this rank's failure, or null if it has done its part
   * @return the verdict: the message of a failure, or null for success
   */
  public @Nullable String conclude(@Nullable String error) {
    closing = true;
    for (NeighbourLink link : all) {
      link.close();
    }
    String verdict = error == null ? "" : error;
    if (parent != null) {
      if (error != null && !parent.ended) {
        parent.queue(Frame.ERROR, error);
      }
      parent.heard = true;
      awaitLastFrame(parent, false);
      if (parent.ended) {
        verdict = parent.verdict;
      } else {
        verdict = withoutVerdict(error);
      }
      parent.queue(Frame.BYE, "");
    }
    for (NeighbourLink child : children) {
      // Nothing is gained by waiting for a late child now. It finds the verdict when it comes.
      child.heard = true;
      child.queue(Frame.VERDICT, verdict);
    }
    for (NeighbourLink link : all) {
      awaitLastFrame(link, true);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return verdict.isEmpty() ? null : verdict;
  }

  /** The message for a subtree that the root's verdict has not reached. */
  private String withoutVerdict(@Nullable String error) {
    String cause =
        error != null
            ? error
            : String.valueOf(Failure.silent(Binomial.parent(rank()), timeout).getMessage());
    return sentAll
        ? cause + " The profile may exist all the same: look in the experiment directory."
        : cause;
  }

  /** The next data frame from this link. */
  byte[] take(NeighbourLink link, Phase phase) throws Failure {
    while (link.inbox.isEmpty()) {
      serve();
      if (link.inbox.isEmpty()) {
        waitFor(link);
      }
    }
    byte[] frame = link.inbox.remove();
    if (Frame.phase(frame) != phase.code) {
      throw link.damaged("phase " + Frame.phase(frame) + " in place of " + phase.code);
    }
    if (Frame.status(frame) == Frame.MORE) {
      link.signal(Frame.CREDIT);
    }
    return frame;
  }

  /** Sends a data frame as soon as the peer has room for it. */
  void put(NeighbourLink link, Phase phase, byte[] frame, int length, boolean last) throws Failure {
    while (link.credit == 0) {
      serve();
      if (link.credit == 0) {
        waitFor(link);
      }
    }
    link.credit -= last ? 0 : 1;
    sentAll = last && phase == Phase.VALUES;
    link.send(frame, length, phase, last ? Frame.LAST : Frame.MORE);
  }

  /** Waits until the peer has said its last or is lost, whatever goes wrong meanwhile. */
  private void awaitLastFrame(NeighbourLink link, boolean untilSent) {
    while (true) {
      try {
        serve();
        if (link.lost || (link.ended && (!untilSent || link.allSent()))) {
          return;
        }
      } catch (Failure e) {
        if (link.lost) {
          return;
        }
      }
      pause(link);
    }
  }

  private void serve() throws Failure {
    servedAt = System.nanoTime();
    for (NeighbourLink link : all) {
      try {
        link.serve(beatNanos);
      } catch (Failure | Error e) {
        // While closing, one bad link must not keep the verdict from the others.
        if (!closing) {
          throw e;
        }
        link.heard = true;
      }
    }
  }

  private void waitFor(NeighbourLink link) throws Failure {
    if (link.lost) {
      throw Failure.silent(link.peer, timeout);
    }
    pause(link);
  }

  private void pause(NeighbourLink awaited) {
    if (whileWaiting != null) {
      whileWaiting.run();
    }
    interrupted |= Thread.interrupted();
    transport.pause(whileWaiting == null ? beatNanos : Math.min(beatNanos, CALLBACK_NANOS));
    interrupted |= Thread.interrupted();
    if (awaited.heard) {
      // Time in which this rank did not run either, as in a suspended job, is not the peer's fault.
      awaited.silentNanos += Math.min(System.nanoTime() - servedAt, 2 * beatNanos);
      awaited.lost |= awaited.silentNanos > timeout.toNanos();
    }
  }
}
