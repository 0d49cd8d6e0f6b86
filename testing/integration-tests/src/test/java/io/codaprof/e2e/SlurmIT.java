package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The README's line for clusters. {@link ClusterLaunchIT} has the slower cases. */
class SlurmIT extends EndToEnd {
  @Test
  void theLineOfTheReadmeGivesOneProfileOfThreeNodes() throws IOException {
    List<String> lines =
        Files.readAllLines(Sandbox.CHECKOUT.resolve("README.md")).stream()
            .filter(line -> line.startsWith("sbatch "))
            .toList();
    assertThat(lines).hasSize(1);
    sandbox.withMain(
        """
        MPI.Init(args);
        int[] sum = {0};
        MPI.COMM_WORLD.Allreduce(new int[] {MPI.COMM_WORLD.Rank()}, 0, sum, 0, 1, MPI.INT, MPI.SUM);
        System.out.printf("rank %s is task %s on %s with %s and %s%n", MPI.COMM_WORLD.Rank(),
            System.getenv("SLURM_PROCID"), System.getenv("SLURMD_NODENAME"), sum[0],
            System.getenv("CODA_AGGREGATION"));
        MPI.Finalize();
        """);
    Sandbox.succeed(sandbox.command("jar", "cf", "app.jar", "-C", "classes", "."));

    Command.Result result =
        Sandbox.succeed(
            SlurmCluster.shell(
                    sandbox,
                    lines.get(0)
                        + """

                        while [ -n "$(squeue -h)" ]; do sleep 0.1; done
                        cat slurm-1.out
                        scontrol show job 1
                        salloc -N3 coda run -np 6 -jar absent.jar
                        coda report run --view ranks
                        """)
                .env("CODA_AGGREGATION", "key"));

    assertThat(result.out())
        .contains("ExitCode=0:0", "Aggregation key", "6 ranks on niodev")
        .containsPattern("(?s)Ranks over.*node01.*node02.*node03")
        .doesNotContain("warning", "error");
    assertThat(result.err()).contains("has 3 nodes, but all ranks stay on this one. Add --slurm");
    Profile profile = new Profile(sandbox.file("run/profile.cubex"));
    for (int rank = 0; rank < 6; rank++) {
      assertThat(result.out())
          .contains(
              "rank %s is task %s on %s with 15 and key".formatted(rank, rank, profile.node(rank)));
    }
    assertThat(profile.visitsOfRegion("MPI_Allreduce"))
        .isEqualTo(Map.of(0, 1L, 1, 1L, 2, 1L, 3, 1L, 4, 1L, 5, 1L));
  }
}
