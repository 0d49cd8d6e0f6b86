package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.CubeCheck;
import io.codaprof.internal.testing.Prerequisites;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Waiting in MPI and its cause. The late ranks sleep, so a busy machine changes little. */
class WaitingIT extends EndToEnd {
  private static final String PROGRAM =
      """
      import mpi.*;

      public class Turns {
        static void nap(int millis) throws Exception { if (millis > 0) Thread.sleep(millis); }
        static void prepare(int millis) throws Exception { for (int i = 0; i < 2; i++) nap(millis / 2); }
        static void solve(int millis) throws Exception { for (int i = 0; i < 2; i++) nap(millis / 2); }

        public static void main(String[] args) throws Exception {
          MPI.Init(args);
          Intracomm world = MPI.COMM_WORLD;
          int rank = world.Rank();
          int[] in = {0}, out = {0};
          Intracomm reversed = world.Split(0, -rank);
          Intracomm pair = world.Split(rank / 2, rank);
          for (int step = 0; step < 9; step++) {
            prepare(step % 3 == rank ? 100 : 0);
            solve(110);
            world.Allreduce(out, 0, in, 0, 1, MPI.INT, MPI.SUM);
          }
          if (rank == 0) {
            nap(200);
            reversed.Send(out, 0, 1, MPI.INT, 1, 0);
            world.Ssend(out, 0, 1, MPI.INT, 1, 0);
            nap(200);
          } else if (rank == 1) {
            Request.Waitall(new Request[] {reversed.Irecv(in, 0, 1, MPI.INT, 2, 0)});
            nap(200);
            world.Recv(in, 0, 1, MPI.INT, 0, 0);
          }
          pair.Barrier();
          MPI.Finalize();
        }
      }
      """;

  private List<CubeCheck.Cell> cells;

  private double sum(String metric, String ending, int rank) {
    return cells.stream()
        .filter(it -> it.metric().equals(metric) && it.rank() == rank && it.path().endsWith(ending))
        .mapToDouble(CubeCheck.Cell::value)
        .sum();
  }

  private void check(Command run) {
    assertThat(succeed(run.env("CODA_TRACE", "on")).all()).doesNotContainIgnoringCase("warning");
    cells = CubeCheck.dump(sandbox.file("out/profile.cubex"));
    assertThat(sum("late_sender_time", "MPI_Waitall", 1)).isCloseTo(0.2, within(0.1));
    assertThat(sum("late_receiver_time", "MPI_Ssend", 0)).isCloseTo(0.2, within(0.1));
    assertThat(sum("barrier_wait_time", "MPI_Barrier", 1)).isCloseTo(0.2, within(0.1));
    assertThat(sum("collective_wait_time", "MPI_Allreduce", 2)).isCloseTo(0.6, within(0.3));
    List<String> findings =
        succeed(sandbox.coda("report", "out", "--format=csv")).out().lines().toList();
    assertThat(findings)
        .anyMatch(row -> row.matches("wait_cause,.*Turns.prepare.* on one rank after another.*"))
        .noneMatch(row -> row.startsWith("wait_cause,") && row.contains("solve"));
    assertThat(findings).anyMatch(row -> row.contains("run: coda analyze"));
    checkAnalysis();
  }

  /** The trace's exact values lie within the estimates' noise, and then take their place. */
  private void checkAnalysis() {
    double lateSender = sum("late_sender_time", "MPI_Waitall", 1);
    double lateReceiver = sum("late_receiver_time", "MPI_Ssend", 0);
    double atBarrier = sum("barrier_wait_time", "MPI_Barrier", 1);
    double inCollective = sum("collective_wait_time", "MPI_Allreduce", 2);
    double time = sum("time", "MPI_Allreduce", 2);
    String printed = succeed(sandbox.coda("analyze", "out")).all();
    assertThat(printed).contains("Turns.prepare").doesNotContainIgnoringCase("warning");
    cells = CubeCheck.dump(sandbox.file(printed.replaceFirst("(?s).*Wrote (\\S+).*", "$1")));
    assertThat(sum("mpi_latesender", "MPI_Waitall", 1)).isCloseTo(lateSender, within(0.05));
    assertThat(sum("mpi_latereceiver", "MPI_Ssend", 0)).isCloseTo(lateReceiver, within(0.05));
    assertThat(sum("mpi_barrier_wait", "MPI_Barrier", 1)).isCloseTo(atBarrier, within(0.05));
    assertThat(sum("mpi_wait_nxn", "MPI_Allreduce", 2)).isCloseTo(inCollective, within(0.1));
    assertThat(sum("time", "MPI_Allreduce", 2)).isCloseTo(time, within(0.01));
    assertThat(succeed(sandbox.coda("report", "out", "--format=csv")).out().lines())
        .anyMatch(
            row ->
                row.matches("wait_cause,.*Turns.prepare.* one rank after another.*In the trace.*"))
        .noneMatch(row -> row.startsWith("wait_cause,") && !row.contains("In the trace"));
  }

  @Test
  void ranksOfOneJvmTakeTurnsAtBeingLate() {
    check(
        sandbox
            .withClass("Turns", PROGRAM)
            .runWithAgent("multicore", 3, "Turns")
            .env("CODA_AGGREGATION", "set"));
  }

  @Test
  void soDoRanksWithClocksOfTheirOwn() {
    Prerequisites.require(
        Command.of("unshare", "-r", "--time", "--fork", "true").run().status() == 0,
        "clocks of our own need unshare --time");
    Path java =
        sandbox.write(
            "jdk/bin/java",
            """
            #!/usr/bin/env bash
            # Sets the clock of a JVM ahead by 1000 s for each rank, the starter's third argument.
            words=("$@")
            for i in "${!words[@]}"; do
              if [[ ${words[i]} == *.Starter ]]; then
                exec unshare -r --time --monotonic "${words[i + 3]}000" --kill-child java "$@"
              fi
            done
            exec java "$@"
            """);
    assertThat(java.toFile().setExecutable(true)).isTrue();
    check(
        sandbox
            .withClass("Turns", PROGRAM)
            .runWithAgent("niodev", 3, "Turns")
            .env("JAVA_HOME", sandbox.file("jdk")));
    assertThat(sandbox.profile().select("//attr[@key='Coda::clock_offset']/@value"))
        .map(seconds -> Math.round(Double.parseDouble(seconds)))
        .containsExactly(1000L, 2000L);
  }
}
