package io.codaprof.examples.mapping;

import io.codaprof.Coda;
import io.codaprof.Entity;
import io.codaprof.Region;
import io.codaprof.examples.bottlenecks.SmallProgram;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;

/**
 * Array statements that are evaluated later, as work packets on a pool. A statement has returned
 * long before its packets run, and yet they are charged to it.
 */
public final class ArrayStatements {
  private static final Entity STATEMENT = Coda.entity("statement");
  private static final Region PACKET = Coda.region("packet");
  private static final Region AWAIT = Coda.region("await_packets", Region.Role.WAIT);

  private static final int PACKET_LENGTH = 20_000;

  private final ExecutorService pool;

  /** For each block of the arrays, its latest packet. */
  private final CompletableFuture<?>[] blocks;

  private ArrayStatements(SmallProgram job) {
    pool = Executors.newFixedThreadPool(job.threads());
    blocks = new CompletableFuture<?>[job.size()];
    Arrays.fill(blocks, CompletableFuture.completedFuture(0));
  }

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    SmallProgram.Usage usage =
        new SmallProgram.Usage("ArrayStatements", "packets of each statement", 100, 1000, 2);
    SmallProgram.launch(args, usage, job -> new ArrayStatements(job).run());
  }

  private boolean run() throws InterruptedException, ExecutionException {
    double[] a = new double[blocks.length * PACKET_LENGTH];
    double[] b = new double[a.length];
    double[] c = new double[a.length];
    try {
      evaluate("A = i / 1000", i -> a[i] = i / 1000.0);
      evaluate("B = sin(A)", i -> b[i] = Math.sin(a[i]));
      evaluate("C = B^2 + cos(A)^2", i -> c[i] = b[i] * b[i] + Math.pow(Math.cos(a[i]), 2));
      try (var scope = AWAIT.enter()) {
        CompletableFuture.allOf(blocks).get();
      }
    } finally {
      pool.shutdown();
    }
    return Arrays.stream(c).allMatch(value -> Math.abs(value - 1) < 1e-9);
  }

  private void evaluate(String text, IntConsumer element) {
    try (var scope = STATEMENT.with("text", text).enter()) {
      for (int block = 0; block < blocks.length; block++) {
        int first = block * PACKET_LENGTH;
        // Wrapped here, since the pool gets it from whichever thread ends the packet before it.
        Runnable packet = Coda.carry(() -> packet(first, element));
        blocks[block] = blocks[block].thenRunAsync(packet, pool);
      }
    }
  }

  private static void packet(int first, IntConsumer element) {
    try (var scope = PACKET.enter()) {
      for (int i = first; i < first + PACKET_LENGTH; i++) {
        element.accept(i);
      }
    }
  }
}
