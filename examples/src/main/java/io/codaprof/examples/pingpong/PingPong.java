package io.codaprof.examples.pingpong;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import mpi.MPI;
import mpi.Request;

/**
 * Measures messages between two ranks, for {@code coda predict --calibrate}. Rank 0 gives orders,
 * and writes one line for each sample to the file that is the only argument.
 */
public final class PingPong {
  private static final int[] SIZES = {
    8, 256, 1 << 10, 4 << 10, 16 << 10, 64 << 10, 256 << 10, 1 << 20
  };
  private static final int LARGEST_EAGER = 4 << 20;
  private static final Duration WARM_UP = Duration.ofSeconds(2);
  private static final Duration MEASUREMENT = Duration.ofMillis(1500);
  private static final int FEWEST_ROUNDS = 3;

  // An order is one of these, a size in bytes and a number of trips.
  private static final int ECHO = 0;
  private static final int RECEIVE_LATE = 1;
  private static final int STOP = 2;

  private static final int ORDER_TAG = 0;
  private static final int ECHO_TAG = 1;
  private static final int LATE_TAG = 2;

  private final double[] values = new double[SIZES[SIZES.length - 1] / Double.BYTES];
  private final byte[] late = new byte[LARGEST_EAGER];

  private PingPong() {}

  public static void main(String[] args) throws IOException {
    String[] arguments = MPI.Init(args);
    boolean leads = MPI.COMM_WORLD.Rank() == 0;
    if (arguments.length != 1 || MPI.COMM_WORLD.Size() != 2) {
      if (leads) {
        System.err.println("Usage: PingPong FILE, on two ranks");
      }
      MPI.Finalize();
      System.exit(2);
    }
    if (leads) {
      Files.write(Path.of(arguments[0]), new PingPong().lead());
    } else {
      new PingPong().follow();
    }
    MPI.Finalize();
  }

  private List<String> lead() {
    sampleFor(WARM_UP);
    List<String> lines = new ArrayList<>(List.of("ping-pong 1"));
    lines.addAll(sampleFor(MEASUREMENT));
    lines.add("eager " + eagerLimit());
    order(STOP, 0, 0);
    return lines;
  }

  private void follow() {
    int[] order = new int[3];
    while (order[0] != STOP) {
      MPI.COMM_WORLD.Recv(order, 0, order.length, MPI.INT, 0, ORDER_TAG);
      if (order[0] == RECEIVE_LATE) {
        MPI.COMM_WORLD.Recv(late, 0, order[1], MPI.BYTE, 0, LATE_TAG);
      }
      for (int trip = 0; trip < order[2]; trip++) {
        receive(order[1], 0);
        send(order[1], 0);
      }
    }
  }

  /** The sizes take turns, so that a disturbance does not fall on one of them. */
  private List<String> sampleFor(Duration time) {
    List<String> lines = new ArrayList<>();
    long start = System.nanoTime();
    for (int n = 0; n < FEWEST_ROUNDS || System.nanoTime() - start < time.toNanos(); n++) {
      for (int bytes : SIZES) {
        lines.add(String.format(Locale.ROOT, "one-way %d %e", bytes, oneWaySeconds(bytes)));
      }
      lines.add("send " + sendSeconds());
    }
    return lines;
  }

  private double oneWaySeconds(int bytes) {
    int trips = tripsFor(bytes);
    order(ECHO, bytes, trips);
    long start = System.nanoTime();
    for (int trip = 0; trip < trips; trip++) {
      send(bytes, 1);
      receive(bytes, 1);
    }
    return (System.nanoTime() - start) / 2e9 / trips;
  }

  /** How long it keeps the sender busy to start the smallest message. */
  private double sendSeconds() {
    int trips = tripsFor(Double.BYTES);
    order(ECHO, Double.BYTES, trips);
    long nanos = 0;
    for (int trip = 0; trip < trips; trip++) {
      long start = System.nanoTime();
      Request request = MPI.COMM_WORLD.Isend(values, 0, 1, MPI.DOUBLE, 1, ECHO_TAG);
      nanos += System.nanoTime() - start;
      request.Wait();
      receive(Double.BYTES, 1);
    }
    return nanos / 1e9 / trips;
  }

  private static int tripsFor(int bytes) {
    return Math.max(2, 100 / (1 + bytes / 4096));
  }

  private String eagerLimit() {
    if (!isEager(1)) {
      return "none";
    } else if (isEager(LARGEST_EAGER)) {
      return "unlimited";
    }
    int eager = 1;
    for (int waits = LARGEST_EAGER; waits - eager > 1; ) {
      int middle = (eager + waits) / 2;
      if (isEager(middle)) {
        eager = middle;
      } else {
        waits = middle;
      }
    }
    return Integer.toString(eager);
  }

  /** Whether a send ends unreceived. Later messages overtake it first, so no timeout decides. */
  private boolean isEager(int bytes) {
    Request request = MPI.COMM_WORLD.Isend(late, 0, bytes, MPI.BYTE, 1, LATE_TAG);
    oneWaySeconds(Double.BYTES << 12);
    boolean ended = request.Test() != null;
    order(RECEIVE_LATE, bytes, 0);
    if (!ended) {
      request.Wait();
    }
    return ended;
  }

  private static void order(int kind, int bytes, int trips) {
    MPI.COMM_WORLD.Send(new int[] {kind, bytes, trips}, 0, 3, MPI.INT, 1, ORDER_TAG);
  }

  private void send(int bytes, int peer) {
    MPI.COMM_WORLD.Send(values, 0, bytes / Double.BYTES, MPI.DOUBLE, peer, ECHO_TAG);
  }

  private void receive(int bytes, int peer) {
    MPI.COMM_WORLD.Recv(values, 0, bytes / Double.BYTES, MPI.DOUBLE, peer, ECHO_TAG);
  }
}
