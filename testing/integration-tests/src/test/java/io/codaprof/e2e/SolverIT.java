package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.Prerequisites;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples, on every device, launcher and strategy. */
class SolverIT extends EndToEnd {
  private static final String SOLVER = "io.codaprof.examples.heat.HeatSolver";
  private static final Object[] SMALL_RUN = {
    SOLVER, "--size", 200, "--steps", 30, "--threads", "3,1,2"
  };

  private Profile checkSmallRun(Command command, String device) {
    Command.Result result = succeed(command);
    assertThat(result.all()).contains("3 ranks", "verified", "profile.cubex");
    Profile profile = sandbox.profile();
    assertThat(profile.visitsByRank("THREADS > sweep")).isEqualTo(Map.of(0, 90L, 1, 30L, 2, 60L));
    assertThat(profile.visitsByRank("solve > exchange_halos"))
        .isEqualTo(Map.of(0, 30L, 1, 30L, 2, 30L));
    assertThat(profile.visitsByRank("solve > allreduce")).isEqualTo(Map.of(0, 2L, 1, 2L, 2, 2L));
    assertThat(profile.visitsByRank("report")).isEqualTo(Map.of(0, 1L));
    assertThat(profile.locations(2)).containsExactlyInAnyOrder("main", "worker-1", "worker-2");
    assertThat(profile.attribute("Coda::device")).isEqualTo(device);
    return profile;
  }

  @ParameterizedTest
  @ValueSource(strings = {"multicore", "niodev", "hybdev"})
  void runsUnderCodaRun(String device) {
    Profile profile =
        checkSmallRun(sandbox.run(device, 3, SMALL_RUN).env("CODA_NODE_NAME", "n%r"), device);

    assertThat(IntStream.range(0, 3).mapToObj(profile::node)).containsExactly("n0", "n1", "n2");
    assertThat(profile.attribute("Coda::command_line")).isEqualTo(SOLVER);
  }

  @ParameterizedTest
  @ValueSource(strings = {"multicore", "niodev", "hybdev"})
  void runsUnderMpjsOwnLauncher(String device) {
    checkSmallRun(sandbox.mpjrun(device, 3, SMALL_RUN), device);
  }

  @ParameterizedTest
  @CsvSource({"niodev, host0 host1 host2", "hybdev, host0 host0 host2"})
  void keepsRealHostNames(String device, String hosts) {
    Prerequisites.require(Sandbox.CAN_ISOLATE, "host names of our own need unshare --uts");
    Path names = sandbox.write("hosts", "127.0.0.1 localhost host0 host1 host2\n");
    Path java =
        sandbox.write(
            "jdk/bin/java",
            """
            #!/usr/bin/env bash
            # Gives a JVM of ranks the host name of its first, the starter's third argument.
            words=("$@")
            for i in "${!words[@]}"; do
              if [[ ${words[i]} == *.Starter ]]; then
                exec unshare --uts sh -c 'hostname "$0" && exec "$@"' "host${words[i + 3]}" \\
                  java "-Djdk.net.hosts.file=$HOSTS" "$@"
              fi
            done
            exec java "$@"
            """);
    assertThat(java.toFile().setExecutable(true)).isTrue();

    Profile profile =
        checkSmallRun(
            sandbox
                .run(device, 3, SMALL_RUN)
                .env("JAVA_HOME", sandbox.file("jdk"))
                .env("HOSTS", names),
            device);

    assertThat(IntStream.range(0, 3).mapToObj(profile::node)).containsExactly(hosts.split(" "));
  }

  @ParameterizedTest
  @CsvSource({"none, 5", "sum, 1", "set, 1", "key, 4", "callpath, 2"})
  void theDemoRunsUnderEveryStrategy(String strategy, int locations) {
    Command.Result result =
        succeed(sandbox.coda("demo", "-o", "out").env("CODA_AGGREGATION", strategy));

    assertThat(result.out()).contains("verified").hasLineCount(1);
    assertThat(result.err()).contains("profile.cubex", "Band.", "Wrote out/demo.html. Open it");
    assertThat(sandbox.file("out/demo.html")).content().contains("id=\"coda-model\"");
    assertThat(result.err().lines()).allMatch(line -> line.startsWith("[coda]"));
    Profile profile = sandbox.profile();
    assertThat(profile.attribute("Coda::aggregation")).isEqualTo(strategy);
    assertThat(profile.visitsOfRegion("sweep"))
        .isEqualTo(Map.of(0, 600L, 1, 600L, 2, 600L, 3, 600L));
    assertThat(profile.regions()).contains(SOLVER + ".solve", "MPI_Allreduce");
    for (int rank = 0; rank < 4; rank++) {
      assertThat(profile.locations(rank)).hasSize(locations);
      if (strategy.equals("key")) {
        assertThat(profile.locations(rank)).contains("slowest: worker-4");
      }
    }
  }

  @Test
  void helloWritesToADatedDirectory() {
    succeed(sandbox.coda("run", "-np", 2, "-cp", Sandbox.EXAMPLES, "io.codaprof.examples.Hello"));

    String[] made = sandbox.directory().toFile().list();
    assertThat(made).singleElement().asString().matches("coda-[0-9-]+_[0-9-]+");
    assertThat(new Profile(sandbox.file(made[0] + "/profile.cubex")).visitsOfRegion("work"))
        .isEqualTo(Map.of(0, 1L, 1, 1L));
  }
}
