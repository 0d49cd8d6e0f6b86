package io.codaprof.internal.bench;

import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import io.codaprof.internal.trace.walk.TraceWalk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SplittableRandom;

/** How soon the timeline shows a large trace and answers zooms, in Chromium. */
final class TimelineSpeed {
  private static final int RANKS = 64;
  private static final int CALLS_PER_STEP = 20;
  private static final int EVENTS_PER_STEP = 2 * CALLS_PER_STEP + 8;
  private static final long STEP_NANOS = 1_000_000;

  private TimelineSpeed() {}

  static void run(Checkout checkout, boolean quick) throws IOException, InterruptedException {
    int steps = (quick ? 1_000_000 : 50_000_000) / RANKS / EVENTS_PER_STEP + 1;
    Path directory = checkout.scratch().resolve("timeline");
    Trace trace = SyntheticThread.trace(directory, RANKS, thread -> ring(thread, steps));
    System.out.printf(
        Locale.ROOT, "%,d events on %d ranks.%n%n", TraceWalk.of(trace).events(), RANKS);
    ViewerSpeed.inBrowser("timeline-speed.js", directory, quick ? 1 : 3);
  }

  private static void ring(SyntheticThread thread, int steps) {
    SplittableRandom random = new SplittableRandom(thread.rank());
    thread.enter("main");
    for (int step = 1; step <= steps; step++) {
      thread.enter("step");
      for (int call = 0; call < CALLS_PER_STEP; call++) {
        thread.compute(random.nextInt(500)).work("kernel" + call, random.nextInt(45_000));
      }
      thread.send((thread.rank() + 1) % RANKS, 0, 4096, thread.now() + 5_000);
      thread.receive((thread.rank() + RANKS - 1) % RANKS, 0, 4096, step * STEP_NANOS).leave();
    }
  }
}
