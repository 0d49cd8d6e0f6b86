package io.codaprof.internal.unification;

import java.io.IOException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** One rank's end of one edge of the tree. Nothing here waits. */
final class NeighbourLink {
  /** How many frames of a stream may be on their way or unread. */
  private static final int WINDOW = 2;

  private static final int MIN_FRAME_BYTES = 16 << 10;

  /** The window, and the last frames of streams, which need no credit. */
  private static final int MAX_INBOX = 64;

  final int peer;
  final int frameBytes;
  final ArrayDeque<byte[]> inbox = new ArrayDeque<>(4);
  int credit = WINDOW;

  /** Whether the peer has arrived. Until then no deadline applies to it. */
  boolean heard;

  /** How long this rank has waited for the peer since its latest frame. */
  long silentNanos;

  /** Whether the peer has missed its deadline. */
  boolean lost;

  /** Whether the peer's last frame has come. */
  boolean ended;

  /** The parent's verdict once it has {@link #ended}: empty for success. */
  String verdict = "";

  private final Transport transport;
  private int sent;
  private int received;
  private long sentAt = System.nanoTime();
  private boolean closing;
  private boolean saidLast;
  private byte @Nullable [] queued;
  private byte queuedStatus;

  NeighbourLink(Transport transport, int peer) {
    this.transport = transport;
    this.peer = peer;
    // Each smaller sibling gets frames of half the size, as it has half the ranks. So all the
    // buffers of a parent add up to about the same, however many children it has.
    int parent = Math.min(peer, transport.rank());
    int round = Integer.numberOfTrailingZeros(Math.abs(peer - transport.rank()));
    int largerSiblings = Binomial.children(parent, transport.size()).length - 1 - round;
    frameBytes = Math.max(MIN_FRAME_BYTES, Transport.MAX_FRAME_BYTES >> largerSiblings);
  }

  void send(byte[] frame, int length, Phase phase, byte status) throws Failure {
    Frame.seal(frame, length, phase, status, sent);
    try {
      transport.send(peer, frame, length);
    } catch (IOException | RuntimeException e) {
      throw unreachable(e);
    }
    sent++;
    sentAt = System.nanoTime();
  }

  void signal(byte status) throws Failure {
    send(new byte[Frame.HEADER_BYTES], Frame.HEADER_BYTES, Phase.CONTROL, status);
  }

  /** From now on data is dropped, and only the peer's last frame matters. */
  void close() {
    closing = true;
    inbox.clear();
  }

  /** Has {@link #serve} send this frame, and try again for as long as that fails. */
  void queue(byte status, String text) {
    queued = Frame.ofText(text);
    queuedStatus = status;
    saidLast = status != Frame.ERROR;
  }

  /** Sends what is due and takes in what has come. */
  void serve(long beatNanos) throws Failure {
    if (queued != null) {
      send(queued, queued.length, Phase.CONTROL, queuedStatus);
      queued = null;
    }
    while (!ended) {
      byte[] frame = poll();
      if (frame == null) {
        break;
      }
      accept(frame);
    }
    boolean listening = heard && !ended && !lost && !saidLast;
    if (listening && System.nanoTime() - sentAt >= beatNanos && allSent()) {
      signal(Frame.ALIVE);
    }
  }

  boolean allSent() throws Failure {
    try {
      return queued == null && transport.unsent(peer) == 0;
    } catch (IOException | RuntimeException e) {
      throw unreachable(e);
    }
  }

  Failure damaged(String what) {
    return Failure.damaged(transport.rank(), peer, what);
  }

  private byte @Nullable [] poll() throws Failure {
    try {
      return transport.poll(peer);
    } catch (IOException | RuntimeException e) {
      throw unreachable(e);
    }
  }

  private void accept(byte[] frame) throws Failure {
    heard = true;
    Frame.check(frame, transport.rank(), peer);
    silentNanos = 0;
    byte status = Frame.status(frame);
    if (status == (peer < transport.rank() ? Frame.VERDICT : Frame.BYE)) {
      ended = true;
      verdict = Frame.text(frame);
    }
    if (closing) {
      return;
    }
    if (Frame.sequence(frame) != received++) {
      throw damaged("a frame was lost or repeated");
    }
    // Either would leave both ends waiting for each other, and giving signs of life, for ever.
    boolean signal = status == Frame.ALIVE || status == Frame.CREDIT;
    if (signal
        ? frame.length > Frame.HEADER_BYTES
        : status == Frame.MORE && frame.length != frameBytes) {
      throw damaged("a frame's length does not fit its status");
    }
    switch (status) {
      case Frame.ALIVE -> {}
      case Frame.CREDIT -> credit++;
      case Frame.MORE, Frame.LAST -> {
        if (inbox.size() == MAX_INBOX) {
          throw damaged("more frames than were asked for");
        }
        inbox.add(frame);
      }
      case Frame.ERROR, Frame.VERDICT -> {
        String text = Frame.text(frame);
        throw text.isEmpty() ? damaged("an error without a message") : new Failure(text);
      }
      default -> throw damaged("unexpected status " + status);
    }
  }

  private Failure unreachable(Exception cause) {
    // A broken link may never bring the first frame, so the deadline starts here.
    heard = true;
    return Failure.unreachable(transport.rank(), peer, cause);
  }
}
