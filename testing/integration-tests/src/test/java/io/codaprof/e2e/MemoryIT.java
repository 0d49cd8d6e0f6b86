package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.CubeCheck;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs with more call paths than their heap could hold. */
class MemoryIT extends EndToEnd {
  private static final String THREADS_THAT_ALL_DIFFER =
      """
      MPI.Init(args);
      Region[] regions = new Region[200];
      java.util.Arrays.setAll(regions, i -> Coda.region("r" + i));
      for (int task = 0; task < 200; task++) {
        java.util.Random random = new java.util.Random(task);
        Thread thread = new Thread(() -> {
          for (int i = 0; i < 5000; i++) {
            try (var a = regions[random.nextInt(200)].enter();
                var b = regions[random.nextInt(200)].enter();
                var c = regions[random.nextInt(200)].enter()) {}
          }
        });
        thread.start();
        thread.join();
      }
      Coda.finish();
      MPI.Finalize();
      """;

  @ParameterizedTest
  @CsvSource({"set, -Dcoda.total_memory=3M", "callpath, -Dcoda.summary=on"})
  void theRunEndsWellWithOneWarningAndEveryOutermostVisit(String strategy, String flag)
      throws IOException {
    sandbox.withMain(THREADS_THAT_ALL_DIFFER);
    Command.Result result =
        succeed(sandbox.run("multicore", 1, "--aggregation", strategy, "-Xmx48m", flag, "Main"));

    assertThat(result.err().lines().filter(line -> line.contains("warning")))
        .singleElement()
        .asString()
        .contains("OVERFLOW", "CODA_TOTAL_MEMORY");
    assertThat(succeed(sandbox.coda("report", "out")).out()).contains("memory was used up");
    try (var file = CubeFile.open(sandbox.file("out"))) {
      var visits = file.metric("visits").orElseThrow();
      double outermost = 0;
      for (var path : file.roots().get(0).children()) {
        for (var top :
            path.region().name().equals("THREADS") ? path.children() : List.<CallPath>of()) {
          outermost += Arrays.stream(file.exclusive(visits, top)).sum();
        }
      }
      assertThat(outermost).isEqualTo(200 * 5000);
      CubeCheck.assertValid(file.path());
    }
  }
}
