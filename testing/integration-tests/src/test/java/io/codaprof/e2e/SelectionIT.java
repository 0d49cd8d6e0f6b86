package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.CubeCheck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A job that keeps only some of its processes. */
class SelectionIT extends EndToEnd {
  private static final String RANK_3_IS_SLOW =
      """
      MPI.Init(args);
      int rank = MPI.COMM_WORLD.Rank();
      Region solve = Coda.region("solve");
      MPI.COMM_WORLD.Barrier();
      for (int i = 0; i <= rank; i++) solve.enter().close();
      try (var scope = Coda.region("stall").enter()) { Thread.sleep(rank == 3 ? 3000 : 0); }
      MPI.COMM_WORLD.Barrier();
      Coda.finish();
      MPI.Finalize();
      """;

  @ParameterizedTest
  @CsvSource({"multicore, none", "niodev, set", "hybdev, key"})
  void theSlowRankIsKeptAndTheOthersAreSummed(String device, String strategy) throws IOException {
    sandbox.withMain(RANK_3_IS_SLOW);

    Command.Result result =
        Sandbox.succeed(
            sandbox.run(device, 6, "--aggregation", strategy, "--keep-processes", "2", "Main"));

    assertThat(result.err()).contains("Kept 2 of 6 ranks in full");
    assertSelected(sandbox.file("out/profile.cubex"));
  }

  @Test
  void aFileIsSelectedAfterwards() throws IOException {
    Sandbox.succeed(sandbox.withMain(RANK_3_IS_SLOW).run("multicore", 6, "Main"));

    Sandbox.succeed(sandbox.coda("aggregate", "out", "--keep-processes", "30%", "-o", "few.cubex"));
    Command.Result refused =
        sandbox.coda("aggregate", "out", "--keep-processes", "0.1", "-o", "x.cubex").run();

    assertSelected(sandbox.file("few.cubex"));
    assertThat(sandbox.coda("export", "few.cubex", "--rank", 1).run().err())
        .contains("rank 1 only in a sum");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("--keep-processes '0.1' is not valid", "10%");
  }

  @Test
  void slowThreadsAreNamedThoughTheJobSumsThreadsAndRanks() throws IOException {
    sandbox.withMain(
        """
        MPI.Init(args);
        int rank = MPI.COMM_WORLD.Rank();
        Region solve = Coda.region("solve");
        for (int i = 0; i < 300; i++) {
          long nanos = rank == 2 && i == 7 ? 900_000_000 : rank == 3 && i == 280 ? 600_000_000 : 0;
          Thread worker = new Thread(() -> {
            try (var scope = solve.enter()) {
              for (long end = System.nanoTime() + nanos; System.nanoTime() < end; ) {}
            }
          }, "worker-" + i);
          worker.start();
          worker.join();
        }
        Coda.finish();
        MPI.Finalize();
        """);
    Sandbox.succeed(
        sandbox.run("multicore", 4, "--aggregation", "sum", "--keep-processes", "1", "Main"));

    assertThat(Sandbox.succeed(sandbox.coda("report", "out", "--view", "imbalance")).out())
        .contains("worker-7 of rank 2", "worker-280 of rank 3");
    assertThat(
            Sandbox.succeed(sandbox.coda("report", "out", "--view", "threads", "--rank", 3)).out())
        .contains("3 ranks", "worker-280")
        .doesNotContain("worker-7 ");
  }

  private static void assertSelected(Path path) throws IOException {
    try (CubeFile file = CubeFile.open(path)) {
      Map<Integer, String> roles =
          file.groups().stream()
              .collect(
                  Collectors.toMap(
                      LocationGroup::rank, each -> each.attributes().get("Coda::role")));
      assertThat(roles).isEqualTo(Map.of(0, "root", 1, "aggregated", 3, "outlier"));
      assertThat(file.groups())
          .filteredOn(each -> each.node().name().equals("aggregated"))
          .singleElement()
          .satisfies(sum -> assertThat(sum.attributes()).containsEntry("Coda::ranks", "1-2,4-5"));
    }
    assertThat(CubeCheck.dump(path))
        .filteredOn(cell -> cell.metric().equals("visits") && cell.path().endsWith("solve"))
        .extracting(CubeCheck.Cell::text)
        .containsExactlyInAnyOrder("1", "4", "16");
  }
}
