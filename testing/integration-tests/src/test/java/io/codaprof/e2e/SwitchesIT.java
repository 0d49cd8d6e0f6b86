package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Switching Coda off, pausing it, and counting in place of timing. */
class SwitchesIT extends EndToEnd {
  private static final String PROGRAM =
      """
      import io.codaprof.Coda;
      import io.codaprof.Region;
      import mpi.MPI;

      public class Steps {
        static final Region RARE = Coda.region("rare");
        static double sum;

        public static void main(String[] args) throws Exception {
          MPI.Init(args);
          Coda.pause();
          warmUp();
          Coda.resume();
          steps(1_000_000);
          Coda.finish();
          MPI.Finalize();
        }

        static void warmUp() {
          steps(100_000);
        }

        static void steps(int count) {
          for (int i = 0; i < count; i++) {
            hot(i);
          }
          MPI.COMM_WORLD.Barrier();
        }

        static void hot(int i) {
          for (int j = 0; j < 30; j++) {
            sum = Math.sqrt(sum + j);
          }
          if (i % 1000 == 0) {
            RARE.enter().close();
          }
        }
      }
      """;

  @Test
  void aWarmUpIsLeftOutAndAHotMethodKeepsItsVisits() throws IOException {
    sandbox.withClass("Steps", PROGRAM);
    succeed(sandbox.runWithAgent("multicore", 2, "--trace", "Steps").env("CODA_THROTTLE", "count"));

    Profile profile = sandbox.profile();
    assertThat(profile.visitsOfRegion("Steps.hot")).isEqualTo(Map.of(0, 1_000_000L, 1, 1_000_000L));
    assertThat(profile.visitsOfRegion("rare")).isEqualTo(Map.of(0, 1000L, 1, 1000L));
    assertThat(profile.visitsOfRegion("MPI_Barrier")).isEqualTo(Map.of(0, 1L, 1, 1L));
    assertThat(profile.regions()).doesNotContain("Steps.warmUp");
    assertThat(profile.regionAttributes("Steps.hot"))
        .containsEntry("Coda::counted", "true")
        .doesNotContainKey("Coda::visits_exact");
    assertThat(succeed(sandbox.coda("report", "out")).out())
        .contains("Recording was paused on 2 ranks", "Steps.hot (counted")
        .doesNotContain("~2,000,000");

    succeed(sandbox.coda("analyze", "out"));
    try (var traces = Files.newDirectoryStream(sandbox.file("out"), "trace-*")) {
      Path analysis = traces.iterator().next().resolve("analysis.cubex");
      assertThat(succeed(sandbox.coda("report", analysis, "--view", "flat", "--top", 0)).out())
          .as("the trace lacks the visits that were only counted")
          .containsPattern("~[0-9,]+  Steps.hot")
          .containsPattern(" 4  Steps.steps");
    }
  }

  @Test
  void switchedOffARunLeavesAnEarlierResultAlone() throws IOException {
    sandbox.withClass("Steps", PROGRAM);
    sandbox.write("out/profile.cubex", "earlier");

    String said =
        succeed(
                sandbox
                    .runWithAgent("multicore", 2, "Steps")
                    .env("SCOREP_ENABLE_PROFILING", "false")
                    .env("SCOREP_FILTERING_FILE", "long-gone.filter"))
            .err();

    assertThat(said).contains("SCOREP_ENABLE_PROFILING has switched Coda off").hasLineCount(1);
    assertThat(sandbox.file("out").toFile().list()).containsExactly("profile.cubex");
    assertThat(Files.readString(sandbox.file("out/profile.cubex"))).isEqualTo("earlier");
  }

  @Test
  void switchedOffTheAgentAndTheApiStartNoThread() {
    sandbox.withMain(
        """
        io.codaprof.Coda.region("a").enter().close();
        io.codaprof.Coda.entity("b").with("id", 1).enter().close();
        io.codaprof.model.Models.value("c").capture(1);
        io.codaprof.Coda.finish();
        System.out.println(Thread.getAllStackTraces().keySet());
        """);

    String all =
        succeed(
                sandbox.java(
                    "-javaagent:" + Sandbox.CODA_JAR + "=enable=off", "-cp", "classes", "Main"))
            .all();

    assertThat(all).contains("main").doesNotContainIgnoringCase("coda");
    assertThat(sandbox.file("out")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"coda run", "agent", "API"})
  void switchedOffAJobHasNoThreadOfCoda(String way) {
    sandbox.withMain(
        """
        MPI.Init(args);
        Coda.region("a").enter().close();
        MPI.COMM_WORLD.Barrier();
        System.out.println(Thread.getAllStackTraces().keySet());
        MPI.Finalize();
        """);
    Command job =
        switch (way) {
          case "coda run" -> sandbox.runWithAgent("multicore", 2, "Main");
          case "agent" ->
              sandbox.mpjrunWithoutCoda("multicore", 2, "-javaagent:" + Sandbox.CODA_JAR, "Main");
          default -> sandbox.mpjrun("multicore", 2, "Main");
        };

    Command.Result result = succeed(job.env("CODA_ENABLE", "off"));

    assertThat(result.out()).contains("Thread[").doesNotContainIgnoringCase("coda");
    assertThat(result.err()).hasLineCount(way.equals("coda run") ? 1 : 0);
    assertThat(sandbox.file("out")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"stay.run();", "MPI.Finalize(); new Thread(stay).start();"})
  @Timeout(120)
  void switchedOffTheRanksStillEndWithAKilledLauncher(String ending) throws Exception {
    sandbox.withMain(
        """
        MPI.Init(args);
        Runnable stay = () -> {
          synchronized (Thread.currentThread()) {
            System.out.println("staying");
            while (true) java.util.concurrent.locks.LockSupport.park();
          }
        };
        """
            + ending);

    try (Command.Running job =
        sandbox.runWithAgent("multicore", 2, "Main").env("CODA_ENABLE", "off").start()) {
      job.awaitOutput("staying");
      List<ProcessHandle> jvms = job.process().children().toList();
      try {
        job.process().destroyForcibly().waitFor();
        assertThat(jvms).isNotEmpty();
        for (ProcessHandle jvm : jvms) {
          // An orphan that has ended may stay a zombie, which has no command.
          while (jvm.info().command().isPresent()) {
            Thread.sleep(50);
          }
        }
      } finally {
        jvms.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }
}
