package io.codaprof.examples.causes;

import io.codaprof.Coda;
import io.codaprof.Region;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import mpi.MPI;

/**
 * Runs the named phases for about the given seconds each, and prints each one's time by its own
 * clock. Usage: {@code HiddenCosts SECONDS throttled|inlined|jdk|stream|lock|gc|mpi...}
 */
public final class HiddenCosts {
  private static final int LOCKERS = 3;

  @SuppressWarnings("NonFinalStaticField") // Keeps the JIT from dropping the work.
  static volatile double sink;

  private static final AtomicLong HELD_NANOS = new AtomicLong();

  private HiddenCosts() {}

  public static void main(String[] args) throws Exception {
    // Without the agent, measurement begins with the first region.
    Region phases = Coda.region("phases");
    String[] words = MPI.Init(args);
    long nanos = (long) (Double.parseDouble(words[0]) * 1e9);
    phases.enter();
    for (String phase : List.of(words).subList(1, words.length)) {
      long own =
          switch (phase) {
            case "throttled" -> throttled(nanos);
            case "inlined" -> inlined(nanos);
            case "jdk" -> jdk(nanos);
            case "stream" -> stream(nanos);
            case "lock" -> lock(nanos);
            case "gc" -> gc(nanos);
            case "mpi" -> mpi(nanos);
            default -> throw new IllegalArgumentException("there is no phase " + phase);
          };
      System.out.printf(
          Locale.ROOT, "rank %d %s %.3f s%n", MPI.COMM_WORLD.Rank(), phase, own / 1e9);
    }
    phases.exit();
    Coda.finish();
    MPI.Finalize();
  }

  /** {@link #solve} is tiny at first, and is no longer timed when it grows. */
  private static long throttled(long nanos) {
    for (int i = 0; i < 100_000; i++) {
      sink = solve(1);
    }
    long start = System.nanoTime();
    while (System.nanoTime() - start < nanos) {
      sink = solve(100_000);
    }
    return System.nanoTime() - start;
  }

  private static double solve(int steps) {
    double sum = 0;
    for (int i = 0; i < steps; i++) {
      sum += Math.sqrt(i + sum);
    }
    return sum;
  }

  /** {@link #damp} is too small to get probes, and the JIT inlines it. */
  private static long inlined(long nanos) {
    long start = System.nanoTime();
    double value = 2;
    while (System.nanoTime() - start < nanos) {
      for (int i = 0; i < 100_000; i++) {
        value = damp(value);
      }
    }
    sink = value;
    return System.nanoTime() - start;
  }

  private static double damp(double value) {
    return Math.sqrt(Math.sqrt(value + 1) / (value + 2) + 3) / Math.sqrt(value + 4);
  }

  private static long jdk(long nanos) {
    double[] numbers = new Random(1).doubles(200_000).toArray();
    long sorting = 0;
    while (sorting < nanos) {
      double[] copy = numbers.clone();
      long start = System.nanoTime();
      Arrays.sort(copy);
      sorting += System.nanoTime() - start;
    }
    return sorting;
  }

  /** Returns the CPU time of all threads that run {@link #cell}. */
  private static long stream(long nanos) {
    long before = cpuOfStream();
    long start = System.nanoTime();
    while (System.nanoTime() - start < nanos) {
      sink = IntStream.range(0, 1_000_000).parallel().mapToDouble(HiddenCosts::cell).sum();
    }
    return cpuOfStream() - before;
  }

  private static double cell(int index) {
    double sum = 0;
    for (int i = 0; i < 32; i++) {
      sum += Math.sqrt(i + sum + index);
    }
    return sum;
  }

  private static long cpuOfStream() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long nanos = threads.getCurrentThreadCpuTime();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      nanos +=
          thread.getName().contains("commonPool") ? threads.getThreadCpuTime(thread.getId()) : 0;
    }
    return nanos;
  }

  /** Returns how long the threads queued for {@link #lookUp}. */
  private static long lock(long nanos) throws InterruptedException {
    AtomicLong calling = new AtomicLong();
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < LOCKERS; i++) {
      threads.add(new Thread(() -> calling.addAndGet(lookUpFor(nanos))));
      threads.get(i).start();
    }
    for (Thread thread : threads) {
      thread.join();
    }
    return calling.get() - HELD_NANOS.get();
  }

  private static long lookUpFor(long nanos) {
    long start = System.nanoTime();
    while (System.nanoTime() - start < nanos) {
      lookUp();
    }
    return System.nanoTime() - start;
  }

  private static synchronized void lookUp() {
    long start = System.nanoTime();
    for (int i = 0; i < 500_000; i++) {
      sink = Math.sqrt(i);
    }
    HELD_NANOS.addAndGet(System.nanoTime() - start);
  }

  /**
   * Returns the time of the collections that {@link #newRow} causes. It takes little time itself.
   */
  private static long gc(long nanos) {
    long before = pauseNanos();
    Object[] live = new Object[400_000];
    Random random = new Random(1);
    long start = System.nanoTime();
    while (System.nanoTime() - start < nanos) {
      for (int i = 0; i < 10_000; i++) {
        live[random.nextInt(live.length)] = newRow();
        sink = solve(10);
      }
    }
    return pauseNanos() - before;
  }

  private static double[] newRow() {
    return new double[16];
  }

  private static long pauseNanos() {
    return 1_000_000
        * ManagementFactory.getGarbageCollectorMXBeans().stream()
            .mapToLong(GarbageCollectorMXBean::getCollectionTime)
            .sum();
  }

  /** Returns the time in barriers, at which the other ranks wait for rank 0. */
  private static long mpi(long nanos) {
    long waited = 0;
    for (int step = 0; step < 20; step++) {
      long start = System.nanoTime();
      while (System.nanoTime() - start < nanos / (MPI.COMM_WORLD.Rank() == 0 ? 15 : 60)) {
        sink = solve(1000);
      }
      start = System.nanoTime();
      MPI.COMM_WORLD.Barrier();
      waited += System.nanoTime() - start;
    }
    return waited;
  }
}
