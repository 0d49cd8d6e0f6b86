package io.codaprof.internal.bench;

import io.codaprof.internal.unification.Binomial;
import io.codaprof.internal.unification.Transport;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Plays recorded frames to rank 0, each as early as flow control allows: the fullest inboxes. */
final class FramePlayback implements Transport {
  // These mirror the wire format. If it changes, the replay fails.
  private static final int STATUS = 6;
  private static final int MORE = 0;
  private static final int LAST = 1;
  private static final int CREDIT = 3;
  private static final int VERDICT = 5;
  private static final int BYE = 6;
  private static final int WINDOW = 2;

  private final int size;
  private final Runnable afterBurst;
  private final Map<Integer, Child> children = new HashMap<>();

  FramePlayback(Path directory, int size, Runnable afterBurst) throws IOException {
    this.size = size;
    this.afterBurst = afterBurst;
    for (int child : Binomial.children(0, size)) {
      children.put(
          child, new Child(new DataInputStream(Files.newInputStream(tape(directory, child)))));
    }
  }

  /** Passes everything on, and writes what the root receives into the directory. */
  record Recorder(Transport root, Path directory) implements Transport {
    @Override
    public int rank() {
      return 0;
    }

    @Override
    public int size() {
      return root.size();
    }

    @Override
    public void send(int peer, byte[] frame, int length) throws IOException {
      root.send(peer, frame, length);
    }

    @Override
    public int unsent(int peer) throws IOException {
      return root.unsent(peer);
    }

    @Override
    public void pause(long nanos) {
      root.pause(nanos);
    }

    @Override
    public byte @Nullable [] poll(int peer) throws IOException {
      byte[] frame = root.poll(peer);
      if (frame != null) {
        try (var out =
            new DataOutputStream(
                new java.io.FileOutputStream(tape(directory, peer).toFile(), true))) {
          out.writeByte(frame[STATUS]);
          out.writeInt(frame.length);
          out.write(frame);
        }
      }
      return frame;
    }
  }

  private static Path tape(Path directory, int child) {
    return directory.resolve(child + ".frames");
  }

  @Override
  public int rank() {
    return 0;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public void send(int peer, byte[] frame, int length) {
    Child child = child(peer);
    child.credit += frame[STATUS] == CREDIT ? 1 : 0;
    child.dismissed |= frame[STATUS] == VERDICT;
  }

  @Override
  public int unsent(int peer) {
    return 0;
  }

  @Override
  public byte @Nullable [] poll(int peer) throws IOException {
    Child child = child(peer);
    int status = child.next;
    if (status < 0
        || (status <= LAST && child.credit == 0)
        || (status == BYE && !child.dismissed)) {
      if (child.inBurst) {
        child.inBurst = false;
        afterBurst.run();
      }
      return null;
    }
    byte[] frame = new byte[child.tape.readInt()];
    child.tape.readFully(frame);
    child.credit -= status == MORE ? 1 : 0;
    child.inBurst = true;
    child.next = child.tape.read();
    if (child.next < 0) {
      child.tape.close();
    }
    return frame;
  }

  @Override
  public void pause(long nanos) {
    LockSupport.parkNanos(Math.min(nanos, 1_000_000));
  }

  private Child child(int peer) {
    return java.util.Objects.requireNonNull(children.get(peer));
  }

  private static final class Child {
    final DataInputStream tape;
    int next;
    int credit = WINDOW;
    boolean dismissed;
    boolean inBurst;

    Child(DataInputStream tape) throws IOException {
      this.tape = tape;
      next = tape.read();
    }
  }
}
