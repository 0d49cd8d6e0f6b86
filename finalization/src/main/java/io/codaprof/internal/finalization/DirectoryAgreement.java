package io.codaprof.internal.finalization;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.codaprof.internal.Log;
import io.codaprof.internal.unification.Binomial;
import io.codaprof.internal.unification.Transport;
import java.io.IOException;
import java.time.Duration;

/** Right after {@code Init}, rank 0 makes the experiment directory and tells the others of it. */
public final class DirectoryAgreement {
  private static final String ACCEPTED = "coda-run-1";
  private static final String REFUSED = "coda-refused-1";

  /** A character that no path and no run id holds. */
  private static final String SEPARATOR = "\0";

  private final Transport transport;
  private final long limitNanos;
  private final long start = System.nanoTime();

  /** Rank 0 cannot write the directory. Only there does it carry the reason. */
  public static final class Refused extends Exception {
    Refused(String reason) {
      super(reason);
    }
  }

  public DirectoryAgreement(Transport transport, Duration limit) {
    this.transport = transport;
    this.limitNanos = limit.toNanos();
  }

  /** All ranks call it. One that hears nothing in time goes on with what it knows by itself. */
  public RankIdentity agree(RankIdentity own) throws Refused {
    String message = "";
    String reason = "";
    if (own.rank() == 0) {
      try {
        String directory = ExperimentDirectory.create(own.directory()).path().toString();
        message = String.join(SEPARATOR, ACCEPTED, own.runId(), directory);
      } catch (IOException e) {
        message = REFUSED;
        reason = String.valueOf(e.getMessage());
      }
    }
    try {
      if (own.rank() != 0) {
        message = receive(Binomial.parent(own.rank()));
      }
      forward(message.getBytes(UTF_8));
    } catch (IOException e) {
      Log.warn(
          "rank "
              + own.rank()
              + " could not agree with the others on the experiment directory ("
              + e.getMessage()
              + "). Check that all ranks run with the agent.");
    }
    if (message.equals(REFUSED)) {
      throw new Refused(reason);
    }
    String[] words = message.split(SEPARATOR, -1);
    return words.length == 3 && words[0].equals(ACCEPTED) ? own.inRun(words[1], words[2]) : own;
  }

  private String receive(int parent) throws IOException {
    while (true) {
      byte[] frame = transport.poll(parent);
      if (frame != null) {
        return new String(frame, UTF_8);
      }
      pauseFor(parent);
    }
  }

  private void forward(byte[] frame) throws IOException {
    for (int child : Binomial.children(transport.rank(), transport.size())) {
      transport.send(child, frame.clone(), frame.length);
    }
    for (int child : Binomial.children(transport.rank(), transport.size())) {
      while (transport.unsent(child) > 0) {
        pauseFor(child);
      }
    }
  }

  private void pauseFor(int peer) throws IOException {
    long left = limitNanos - (System.nanoTime() - start);
    if (left <= 0) {
      throw new IOException("rank " + peer + " did not answer");
    }
    transport.pause(left);
  }
}
