import io.codaprof.internal.trace.synthetic.SyntheticThread;
import java.nio.file.Path;

/**
 * Writes the trace of a job that left no profile. In each of 1,000 steps of 1 ms, rank 0 works for
 * 0.6 ms, or in step 500 for 0.9 ms, and sends to rank 1, which waits and has 2,000 more threads.
 */
class KilledRun {
  public static void main(String[] args) throws Exception {
    SyntheticThread.trace(
        Path.of(args[0]),
        2,
        t -> {
          for (int worker = 1; t.rank() == 1 && worker <= 2000; worker++) {
            t.thread("<b>worker</b> " + worker).work("task", 1_000_000).end();
          }
          t.enter("main");
          for (int step = 0; step < 1000; step++) {
            if (t.rank() == 0) {
              t.work("<img src=x>", step == 500 ? 900_000 : 600_000).send(1, 0, 8, t.now() + 1000);
            } else {
              t.receive(0, 0, 8, step * 1_000_000L + (step == 500 ? 901_000 : 601_000));
            }
            t.work("rest", (step + 1) * 1_000_000L - t.now());
          }
          if (t.rank() == 1) {
            t.pause(700_000_000, 701_000_000).crash();
          }
        });
  }
}
