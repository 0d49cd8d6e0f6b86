package io.codaprof.internal.bench;

import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import io.codaprof.internal.traces.analyze.TraceAnalysis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/** How fast {@code coda analyze} is, and whether its memory grows with the length of the run. */
final class AnalysisSpeed {
  private static final double TARGET_EVENTS_PER_SECOND = 5e6;
  private static final double TOLERATED_GROWTH = 1.05;
  private static final int RANKS = 64;
  private static final int KERNELS = 8;
  private static final long STEP_NANOS = 1_000_000;
  private static final int SHORT_RUN_STEPS = 3000;

  private AnalysisSpeed() {}

  static void run(Checkout checkout, boolean quick) throws IOException, InterruptedException {
    Path scratch = checkout.scratch();
    Trace brief = halo(scratch, SHORT_RUN_STEPS);
    Trace longer = halo(scratch, (quick ? 4 : 8) * SHORT_RUN_STEPS);
    long events = TraceAnalysis.of(longer, scratch, Progress.NONE).events();
    long start = System.nanoTime();
    checkout.coda(List.of("analyze", longer.folder().toString()));
    double seconds = (System.nanoTime() - start) / 1e9;
    System.out.println("| Ranks | Events | The whole command | Events per second | Target |");
    System.out.println("|---|---|---|---|---|");
    System.out.printf(
        "| %d | %.1f M | %.1f s | %.1f M | %s |%n%n",
        RANKS,
        events / 1e6,
        seconds,
        events / seconds / 1e6,
        events / seconds >= TARGET_EVENTS_PER_SECOND ? "met" : "missed");
    LiveHeap.fork(AnalysisSpeed.class, brief.folder(), longer.folder());
  }

  /** Weighs the analyses of a short and a long trace. */
  public static void main(String[] folders) throws IOException {
    System.out.println("| Events | Peak live heap | Target |\n|---|---|---|");
    long first = 0;
    for (String folder : folders) {
      Trace trace = Trace.open(Path.of(folder));
      AtomicLong peak = new AtomicLong();
      AtomicLong tenths = new AtomicLong();
      Progress weigh =
          (done, all) -> {
            if (tenths.getAndSet(10 * done / all) < tenths.get()) {
              peak.accumulateAndGet(LiveHeap.bytes(), Math::max);
            }
          };
      long events = TraceAnalysis.of(trace, trace.folder(), weigh).events();
      if (peak.get() == 0) {
        throw new IllegalStateException("the analysis ended before its heap was sampled");
      }
      System.out.printf(
          "| %.1f M | %.1f MiB | %s |%n",
          events / 1e6,
          peak.get() / 0x1p20,
          first == 0 ? "" : peak.get() <= TOLERATED_GROWTH * first ? "met" : "missed");
      first = peak.get();
    }
  }

  /** Uneven kernels and a halo exchange in each step, so that two calls in three wait. */
  private static Trace halo(Path scratch, int steps) throws IOException {
    return SyntheticThread.trace(
        Files.createTempDirectory(scratch, "halo"),
        RANKS,
        thread -> {
          SplittableRandom random = new SplittableRandom(thread.rank());
          int left = (thread.rank() + RANKS - 1) % RANKS;
          int right = (thread.rank() + 1) % RANKS;
          for (int step = 1; step <= steps; step++) {
            for (int kernel = 0; kernel < KERNELS; kernel++) {
              thread.work("kernel" + kernel, random.nextLong(STEP_NANOS / KERNELS));
            }
            thread.await(
                step * STEP_NANOS,
                thread.irecv(left, 0, 800),
                thread.irecv(right, 1, 800),
                thread.isend(right, 0, 800),
                thread.isend(left, 1, 800));
            if (step % 10 == 0) {
              thread.barrier(step * STEP_NANOS);
            }
          }
        });
  }
}
