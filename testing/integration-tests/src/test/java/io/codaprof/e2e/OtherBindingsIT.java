package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Programs on other packages named mpi run unharmed, and give one profile. */
class OtherBindingsIT extends EndToEnd {
  private static final Path RESOURCES =
      Sandbox.CHECKOUT.resolve("testing/integration-tests/src/test/resources");
  private static final Map<Integer, Long> ONCE_ON_EACH = Map.of(0, 1L, 1, 1L);

  @Test
  @Tag("cluster")
  void openMpisOwnBindingUnderMpirun() {
    Command.Result result = Sandbox.succeed(mpirun());

    assertThat(result.out()).isEqualTo("sum 16\nsum 16\n");
    assertThat(result.err())
        .containsOnlyOnce("[coda] warning")
        .contains("found Open MPI's Java binding");
    Profile profile = sandbox.profile();
    for (String region :
        List.of("OnOpenMpi.work", "MPI_Init", "MPI_Irecv", "MPI_Wait", "MPI_Allreduce")) {
      assertThat(profile.visitsOfRegion(region)).as(region).isEqualTo(ONCE_ON_EACH);
    }
    assertThat(sandbox.coda("report", "out", "--view", "messages").run().err())
        .contains("only times MPI calls");
  }

  @Test
  @Tag("cluster")
  void aRankThatAbortsSavesFirst() {
    String classPath = compileForOpenMpi();

    Command.Result result =
        OpenMpi.allow(
                sandbox.coda(
                    "run",
                    "-np",
                    2,
                    "--device",
                    "native",
                    "-o",
                    "out",
                    "-cp",
                    classPath,
                    "OnOpenMpi",
                    "abort"))
            .run();

    assertThat(result.status()).as(result.all()).isEqualTo(7);
    assertThat(sandbox.profile().visitsOfRegion("OnOpenMpi.work")).isEqualTo(ONCE_ON_EACH);
    assertThat(sandbox.profile().visitsOfRegion("MPI_Abort")).isEqualTo(Map.of(1, 1L));
  }

  @Test
  void aStandInForFastMpj() throws IOException {
    try (Stream<Path> files = Files.list(RESOURCES.resolve("fastmpj"))) {
      compile("classes", files.filter(file -> file.toString().endsWith(".java")).toList());
    }
    String source =
        """
        import mpi.MPI;
        public class Main {
          public static void main(String[] args) {
            MPI.Init(args);
            int peer = 1 - MPI.COMM_WORLD.Rank();
            byte[] data = {(byte) peer};
            MPI.COMM_WORLD.Sendrecv_replace(data, 0, 1, MPI.BYTE, peer, 0, peer, 0);
            System.out.println(data[0] != peer);
            MPI.Finalize();
          }
        }
        """;
    compile("classes", List.of(sandbox.write("Main.java", source)));
    String script = "java \"$@\" Main 0 2 & java \"$@\" Main 1 2 && wait $!";

    Command.Result result =
        Sandbox.succeed(
            sandbox.command(
                "sh",
                "-c",
                script,
                "sh",
                Sandbox.AGENT,
                Sandbox.VERIFY_ALL,
                "-Dcoda.experiment_directory=out",
                "-cp",
                "classes"));

    assertThat(result.out().replace("\n", "")).isEqualTo("truetrue");
    assertThat(result.err()).containsOnlyOnce("[coda] warning").contains("found FastMPJ");
    assertThat(sandbox.profile().visitsByRank("Main.main > MPI_Sendrecv_replace"))
        .isEqualTo(ONCE_ON_EACH);
    assertThat(sandbox.profile().regions()).doesNotContain("MPI_Isend", "MPI_Comm_dup");
  }

  private Command mpirun() {
    String classPath = compileForOpenMpi();
    return OpenMpi.allow(
        sandbox.command(
            List.of("mpirun", "--oversubscribe", "-np", 2, "java", Sandbox.AGENT, "-cp", classPath),
            "-Djava.library.path=" + OpenMpi.libraries(),
            List.of("-Dcoda.experiment_directory=out", "OnOpenMpi")));
  }

  /** Returns the program's class path. */
  private String compileForOpenMpi() {
    Path binding = OpenMpi.libraries().resolve("mpi.jar");
    compile(binding.toString(), List.of(RESOURCES.resolve("mpi/OnOpenMpi.java")));
    return Sandbox.path("classes", binding);
  }

  private void compile(String classPath, List<Path> sources) {
    List<String> words = new ArrayList<>(List.of("-d", sandbox.file("classes").toString()));
    words.addAll(List.of("-cp", sandbox.file(classPath).toString()));
    sources.forEach(source -> words.add(source.toString()));
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, words.toArray(String[]::new))).isZero();
  }
}
