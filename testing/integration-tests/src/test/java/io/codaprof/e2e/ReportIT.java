package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code coda report} on profiles of real runs. */
class ReportIT {
  @ParameterizedTest
  @CsvSource({"hybdev,MPI.ANY_SOURCE,true", "hybdev,1,false", "multicore,MPI.ANY_SOURCE,false"})
  void namesWildcardReceivesOnHybdev(
      String device, String source, boolean trap, @TempDir Path directory) {
    Sandbox sandbox =
        new Sandbox(directory)
            .withMain(
                """
                MPI.Init(args);
                if (MPI.COMM_WORLD.Rank() == 0) {
                  MPI.COMM_WORLD.Recv(new int[1], 0, 1, MPI.INT, SOURCE, MPI.ANY_TAG);
                } else if (MPI.COMM_WORLD.Rank() == 1) {
                  MPI.COMM_WORLD.Send(new int[1], 0, 1, MPI.INT, 0, 7);
                }
                MPI.Finalize();
                """
                    .replace("SOURCE", source));
    succeed(sandbox.runWithAgent(device, 2, "Main"));
    String report = succeed(sandbox.coda("report", "out")).out();
    assertThat(report.contains("receives from ANY_SOURCE")).as(report).isEqualTo(trap);
  }

  @Test
  void groupsCarriedTasksByAttributesAlsoAfterAggregation(@TempDir Path directory) {
    Sandbox sandbox = new Sandbox(directory);
    succeed(sandbox.run("multicore", 2, "io.codaprof.examples.mapping.TaskByPatch", "--size", 5));
    succeed(sandbox.coda("aggregate", "out", "--aggregation", "set", "-o", "set.cubex"));
    for (String file : List.of("out", "set.cubex")) {
      // Each rank has three coarse patches and a fine one. Visits are the last column.
      assertThat(succeed(sandbox.coda("report", file, "--by", "name,level", "--format=csv")).out())
          .containsPattern("\ndiffuse,0,value,.*,30\n")
          .containsPattern("\nadvect,1,value,.*,10\n");
    }
    assertThat(succeed(sandbox.coda("report", "set.cubex", "--by", "entity")).out())
        .containsPattern(" 80  patch\n");
    Command.Result refused = sandbox.coda("report", "out", "--by", "face").run();
    assertThat(refused.status()).isNotZero();
    assertThat(refused.all()).contains("no attribute 'face'", "level").hasLineCount(1);
  }

  @Test
  void readsTuplesAndNeverSumsThreadCounts(@TempDir Path directory) {
    Sandbox sandbox =
        new Sandbox(directory)
            .withMain(
                """
                MPI.Init(args);
                Region job = Coda.region("job");
                for (int visits : new int[] {10, 30}) {
                  Thread worker = new Thread(() -> {
                    for (int i = 0; i < visits; i++) {
                      try (var scope = job.enter()) {}
                    }
                  });
                  worker.start();
                  worker.join();
                }
                MPI.Finalize();
                """);
    succeed(sandbox.runWithAgent("multicore", 1, "--aggregation", "set", "Main"));
    assertThat(succeed(sandbox.coda("report", "out", "--view=spread", "--metric=visits")).out())
        .containsPattern("20.000 +10.000 +10.000 +30.000 +2 of 3 +job");
    Command.Result refused =
        sandbox.coda("report", "out", "--view=tree", "--metric=num_threads").run();
    assertThat(refused.status()).isNotZero();
    assertThat(refused.all()).contains("cannot be summed along the call tree").hasLineCount(1);
  }
}
