package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.predict.machine.Machine;
import io.codaprof.internal.predict.machine.MachineFile;
import io.codaprof.internal.predict.replay.Replay;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PredictIT {
  @TempDir Path directory;

  @Test
  void aPoolOfFourThreadsGainsFromFourCores() throws IOException {
    Sandbox sandbox =
        new Sandbox(directory)
            .withMain(
                """
                var clock = java.lang.management.ManagementFactory.getThreadMXBean();
                var overrun = new java.util.concurrent.atomic.AtomicLong();
                Runnable task = () -> {
                  long end = clock.getCurrentThreadCpuTime() + 10_000_000, now;
                  while ((now = clock.getCurrentThreadCpuTime()) < end) {}
                  overrun.addAndGet(now - end);
                };
                MPI.Init(args);
                var pool = java.util.concurrent.Executors.newFixedThreadPool(4);
                for (int step = 0; step < 50; step++) {
                  var futures = new java.util.ArrayList<java.util.concurrent.Future<?>>();
                  for (int i = 0; i < 4; i++) futures.add(pool.submit(task));
                  for (var future : futures) future.get();
                  MPI.COMM_WORLD.Barrier();
                }
                pool.shutdown();
                MPI.Finalize();
                for (var gc : java.lang.management.ManagementFactory.getGarbageCollectorMXBeans())
                  overrun.addAndGet(gc.getCollectionTime() * 1_000_000);
                System.out.println(overrun.get() / 1e9);
                """);
    // By the program's own clocks: a stalled host lengthens a task, and collections carry over.
    double overrun =
        Double.parseDouble(succeed(sandbox.runWithAgent("multicore", 1, "--trace", "Main")).out());
    for (int cores : new int[] {1, 2, 4}) {
      sandbox.write("m.toml", "format = 1\ncores_per_rank = " + cores);
      Machine machine = MachineFile.read(sandbox.file("m.toml"));
      assertThat(Replay.run(new Logs(sandbox).trace(), machine, directory).seconds())
          .isBetween(0.98 * 2 / cores, 0.15 + 2.0 / cores + overrun);
    }
  }

  @Test
  void aTracedRunIsPredictedReportedComparedAndViewed() {
    Sandbox sandbox =
        new Sandbox(directory)
            .withMain(
                """
                MPI.Init(args);
                byte[] data = new byte[1000];
                if (MPI.COMM_WORLD.Rank() == 0) {
                  MPI.COMM_WORLD.Send(data, 0, data.length, MPI.BYTE, 1, 0);
                } else {
                  MPI.COMM_WORLD.Recv(data, 0, data.length, MPI.BYTE, 0, 0);
                }
                MPI.Finalize();
                """);
    // The message takes 1,000 s, beside which the program's own work is lost in rounding.
    sandbox.write("slow.toml", "format = 1\n[network]\nlatency = 500\nbandwidth = 2\n");
    succeed(sandbox.runWithAgent("multicore", 2, "Main").env("CODA_TRACE", "on"));

    assertThat(
            succeed(sandbox.coda("predict", "out", "--machine", "slow.toml", "-o", "p.cubex"))
                .out())
        .containsPattern("Predicted time on slow: 1,00\\d\\.\\d+ s for 2 ranks");
    assertThat(succeed(sandbox.coda("report", "p.cubex")).out())
        .contains("p.cubex is a prediction for slow.", "Waiting for other ranks")
        .containsPattern("Critical path: .*\n.*\n.*%  Main.main > MPI_Recv")
        .doesNotContain("MPJ trap")
        // Only the self-check, which names the traced cores, may speak of any.
        .doesNotContainPattern("(?<!on\\sits\\s\\d{1,4}\\s)cores");
    assertThat(succeed(sandbox.coda("diff", "out", "p.cubex")).out())
        .contains("predicted for slow", "Without MPI_Init")
        .doesNotContain("Only in B");
    assertThat(succeed(sandbox.coda("export", "p.cubex")).err()).contains("is a prediction");
    assertThat(succeed(sandbox.coda("view", "p.cubex", "--export", "p.html")).err())
        .contains("is a prediction");
    assertThat(sandbox.file("p.html")).isNotEmptyFile();
  }
}
