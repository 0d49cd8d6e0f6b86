package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.CubeCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Coda on MPJ's native device, over Debian's Open MPI. */
class NativeIT extends EndToEnd {
  private static final Path PROGRAM =
      Sandbox.CHECKOUT.resolve("testing/integration-tests/src/test/resources/mpi/OnNative.java");
  private static final List<String> ARGUMENTS = List.of("a 'b\"", ":", "--mca", "", "$HOME");

  @Test
  void aJobGivesBytesPairsWaitingAndAPrediction() throws IOException {
    sandbox.withClass("OnNative", Files.readString(PROGRAM));

    Command.Result result =
        Sandbox.succeed(
            run(
                3,
                Stream.concat(Stream.of("--trace", "-Dflag=x y", "OnNative"), ARGUMENTS.stream())
                    .toArray()));

    assertThat(result.err()).doesNotContain("[coda] warning", "[coda] error");
    assertThat(result.out())
        .contains("arguments " + String.join("|", ARGUMENTS) + "\n", "flag x y\n");
    long text = Long.parseLong(result.out().replaceAll("(?s).*serialized (\\d+).*", "$1"));
    Profile profile = sandbox.profile();
    assertThat(profile.attribute("Coda::device")).isEqualTo("native");
    assertThat(profile.visitsOfRegion("MPI_Abort")).isEqualTo(Map.of(0, 1L, 1, 1L, 2, 1L));
    assertThat(sum("bytes_sent", 0, "MPI_Isend")).isEqualTo(text);
    assertThat(sum("bytes_sent", 0, "MPI_Send")).isEqualTo(text + 44);
    assertThat(sum("bytes_received", 1, "MPI_Recv")).isEqualTo(text);
    assertThat(sum("bytes_received", 1, "MPI_Wait")).isEqualTo(text);
    assertThat(sum("bytes_received", 2, "MPI_Wait")).isEqualTo(24);
    assertThat(coda("report", "out", "--view", "messages", "--format", "csv"))
        .contains("0,1,2," + 2 * text, "0,2,2,44");
    assertThat(coda("report", "out", "--view", "waits")).contains("MPI_Allreduce");
    Path machine = Sandbox.CHECKOUT.resolve("docs/machines/ethernet.toml");
    coda("predict", "out", "--machine", machine, "-o", "predicted.cubex");
    assertThat(new Profile(sandbox.file("predicted.cubex")).visitsOfRegion("MPI_Allreduce"))
        .isEqualTo(Map.of(0, 10L, 1, 10L, 2, 10L));
  }

  @Test
  @Tag("cluster")
  void whenARankFailsTheKilledOnesReachTheProfile() {
    sandbox.withMain(
        """
        MPI.Init(args);
        MPI.COMM_WORLD.Barrier();
        if (MPI.COMM_WORLD.Rank() == 1) throw new IllegalStateException("broken input");
        MPI.COMM_WORLD.Recv(new int[1], 0, 1, MPI.INT, 1, 5);
        """);

    Command.Result result = run(4, "Main").run();

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("broken input");
    assertThat(sandbox.profile().visitsOfRegion("MPI_Recv")).isEqualTo(Map.of(0, 1L, 2, 1L, 3, 1L));
    assertThat(coda("report", "out"))
        .contains("IllegalStateException", "wait for rank 1 to send (tag 5");
  }

  /** Without coda run nobody names the run, and a hook must find the rank without asking MPI. */
  @Test
  @Tag("cluster")
  void underPlainMpirunWithoutTheAgentTheSnapshotsBelongTogether() {
    sandbox.withMain("MPI.Init(args); Coda.region(\"work\").enter().close(); MPI.Finalize();");
    String classPath =
        Sandbox.path("classes", Sandbox.CODA_JAR, Sandbox.MPJ_HOME.resolve("lib/mpj.jar"));

    Sandbox.succeed(
        OpenMpi.allow(
            sandbox.command(
                List.of("mpirun", "--oversubscribe", "-np", 3, "java", "-cp", classPath),
                "-Djava.library.path=" + OpenMpi.libraries(),
                List.of("-Dcoda.experiment_directory=out", "Main", 0, 0, "native"))));

    coda("recover", "out");
    assertThat(sandbox.profile().visitsOfRegion("work")).isEqualTo(Map.of(0, 1L, 1, 1L, 2, 1L));
  }

  @Test
  @Tag("cluster")
  void statusNamesADeadlockOnASplitCommunicator() {
    sandbox.withMain(
        """
        MPI.Init(args);
        mpi.Intracomm backwards = MPI.COMM_WORLD.Split(0, -MPI.COMM_WORLD.Rank());
        backwards.Recv(new int[1], 0, 1, MPI.INT, 1 - backwards.Rank(), 5);
        """);
    String script =
        """
        "$0" run -np 2 --device native -o out -Dcoda.checkpoint_interval=1s -cp classes Main &
        until "$0" status out 2>&1 | grep -i deadlock; do kill -0 $! || exit; done
        kill $!; wait $!
        """;

    Command.Result result = OpenMpi.allow(sandbox.command("sh", "-c", script, Sandbox.CODA)).run();

    assertThat(result.status()).as(result.all()).isEqualTo(143);
    assertThat(result.out()).containsIgnoringCase("deadlock");
    assertThat(sandbox.profile().visitsOfRegion("MPI_Recv")).isEqualTo(Map.of(0, 1L, 1, 1L));
  }

  @Test
  @Tag("cluster")
  void aLibraryThatLosesTagsIsNamedAndGivesNoWrongTrace() {
    sandbox.withMain(
        """
        MPI.Init(args);
        MPI.COMM_WORLD.Barrier();
        MPI.COMM_WORLD.Irecv(new int[1], 0, 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
        MPI.Finalize();
        """);
    String unfixed = "-Djava.library.path=" + OpenMpi.libraries().resolve("unfixed");

    Command.Result result = Sandbox.succeed(run(2, "--trace", unfixed, "Main"));

    assertThat(result.err()).containsOnlyOnce("loses the tag").contains("cannot be replayed");
    assertThat(sandbox.profile().visitsOfRegion("MPI_Barrier")).isEqualTo(Map.of(0, 1L, 1, 1L));
  }

  @ParameterizedTest
  @Tag("cluster")
  @ValueSource(strings = {"salloc -N3 -n3 $CODA run --slurm", "$CODA run --hosts machines"})
  void onAClusterMpirunPlacesTheRanksAndAllReachesThem(String start) {
    sandbox.write("machines", "node01\nnode02\nnode03\n");
    sandbox.withMain(
        """
        args = MPI.Init(args);
        System.out.print(List.of(args[0], System.getProperty("flag"), System.getenv("CODA_AGGREGATION"),
            System.getenv("UCX_ERROR_SIGNALS"), Files.exists(Path.of("machines"))) + "\\n");
        MPI.Finalize();
        """);
    String script = start + " --device native -o out '-Dflag=x y' -cp classes Main \"a 'b\"";

    Command.Result result =
        Sandbox.succeed(
            OpenMpi.allow(SlurmCluster.shell(sandbox, script))
                .env("CODA", Sandbox.CODA)
                .env("CODA_AGGREGATION", "key"));

    assertThat(result.out().lines().filter("[a 'b, x y, key, , true]"::equals))
        .as(result.all())
        .hasSize(3);
    Profile profile = sandbox.profile();
    assertThat(List.of(profile.node(0), profile.node(1), profile.node(2)))
        .containsExactly("node01", "node02", "node03");
  }

  @Test
  @Tag("cluster")
  void aWrongMpirunIsNamedWithARemedy() {
    sandbox
        .write("bin/mpirun", "#!/bin/sh\necho HYDRA build details:\n")
        .toFile()
        .setExecutable(true);

    Command.Result result =
        run(2, "Main").env("PATH", Sandbox.path(sandbox.file("bin"), System.getenv("PATH"))).run();

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("not a working Open MPI", "HYDRA", "openmpi-bin");
  }

  private Command run(int ranks, Object... words) {
    return OpenMpi.allow(sandbox.runWithAgent("native", ranks, words));
  }

  private String coda(Object... words) {
    return Sandbox.succeed(sandbox.coda(words)).out();
  }

  private long sum(String metric, int rank, String call) {
    return CubeCheck.dump(sandbox.file("out/profile.cubex"), metric).stream()
        .filter(cell -> cell.rank() == rank && cell.belowRoot().endsWith(call))
        .mapToLong(cell -> (long) cell.value())
        .sum();
  }
}
