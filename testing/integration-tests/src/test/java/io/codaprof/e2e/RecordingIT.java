package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The hard cases of recording that need real MPJ or a JVM of their own. */
@Tag("every-jdk")
class RecordingIT extends EndToEnd {
  @ParameterizedTest
  @ValueSource(strings = {"multicore", "niodev"})
  void callsBeforeInitCountAndCallsAfterFinishDoNoHarm(String device) {
    sandbox.withMain(
        """
        Region early = Coda.region("early");
        int rank = Integer.parseInt(args[0]);
        for (int i = 0; i < 1_000_000 + rank; i++) { early.enter(); early.exit(); }
        MPI.Init(args);
        Coda.finish();
        try (var scope = early.enter(); var inner = Coda.region("late").enter()) {}
        Coda.finish();
        MPI.Finalize();
        """);

    assertThat(succeed(sandbox.run(device, 2, "Main")).err()).doesNotContain("warning");

    Profile profile = sandbox.profile();
    assertThat(profile.visitsByRank("early")).isEqualTo(Map.of(0, 1_000_000L, 1, 1_000_001L));
    assertThat(profile.regions()).doesNotContain("late");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "try { MPI.Init(args); } catch (mpi.MPIException alone) {}"})
  void aProgramThatRunsAloneGetsAProfileAtExit(String init) {
    sandbox.withMain(init + "try (var scope = Coda.region(\"alone\").enter()) {}");
    String classPath = Sandbox.path("classes", succeed(sandbox.coda("classpath")).out().strip());

    succeed(
        sandbox
            .command(Sandbox.RANK_JDK.resolve("bin/java"), "-cp", classPath, "Main")
            .env("CODA_EXPERIMENT_DIRECTORY", "out"));

    assertThat(sandbox.profile().visitsByRank("alone")).isEqualTo(Map.of(0, 1L));
  }

  @Test
  void aRegionOnTwoOfEightRanksIsOneNode() {
    sandbox.withMain(
        """
        MPI.Init(args);
        int rank = MPI.COMM_WORLD.Rank();
        List<String> names =
            rank == 2 ? List.of("rare", "common") : rank == 5 ? List.of("common", "rare")
                : List.of("common");
        for (String name : names) { try (var scope = Coda.region(name).enter()) {} }
        Coda.finish();
        MPI.Finalize();
        """);

    succeed(sandbox.run("hybdev", 8, "--jvms", 3, "Main"));

    Profile profile = sandbox.profile();
    assertThat(profile.select("//cnode[@calleeId=//region[name='rare']/@id]")).hasSize(1);
    assertThat(profile.visitsByRank("rare")).isEqualTo(Map.of(2, 1L, 5, 1L));
    assertThat(profile.visitsByRank("common")).hasSize(8);
  }

  @Test
  void ranksThatShareTheCommonPoolGetTheirOwnWork() {
    sandbox.withMain(
        """
        MPI.Init(args);
        int rank = MPI.COMM_WORLD.Rank();
        MPI.COMM_WORLD.Barrier();
        java.util.stream.IntStream.range(0, 200 * (rank + 1)).parallel().forEach(i -> {
          try (var scope = Coda.region("item" + rank).enter()) {
            java.util.concurrent.locks.LockSupport.parkNanos(500_000);
          }
        });
        Coda.finish();
        MPI.Finalize();
        """);

    succeed(
        sandbox.run(
            "multicore", 3, "-Djava.util.concurrent.ForkJoinPool.common.parallelism=3", "Main"));

    Profile profile = sandbox.profile();
    long onThePool = 0;
    for (int rank = 0; rank < 3; rank++) {
      Map<Integer, Long> visits = profile.visitsByRank("THREADS > item" + rank);
      onThePool += visits.getOrDefault(rank, 0L);
      profile
          .visitsByRank("item" + rank)
          .forEach((on, count) -> visits.merge(on, count, Long::sum));
      assertThat(visits).isEqualTo(Map.of(rank, 200L * (rank + 1)));
    }
    assertThat(onThePool).isPositive();
  }

  @Test
  void awkwardNamesStayText() {
    sandbox.withMain(
        """
        MPI.Init(args);
        for (String name : List.of("<init>", "a&b", "\\"'", "]]>", "</script>", "=1+1", "😀",
            "two\\nlines", "bell\\007")) {
          try (var scope = Coda.region(name).enter()) {}
        }
        Thread thread = new Thread(() -> { try (var scope = Coda.region("a&b").enter()) {} }, "<&>");
        thread.start();
        thread.join();
        Coda.finish();
        MPI.Finalize();
        """);

    succeed(sandbox.run("multicore", 2, "Main"));

    Profile profile = sandbox.profile();
    assertThat(profile.regions())
        .contains("<init>", "a&b", "\"'", "]]>", "</script>", "=1+1", "😀")
        .anyMatch(name -> name.matches("(?s)two.+lines"))
        .anyMatch(name -> name.matches("bell\\P{Cntrl}+"));
    assertThat(profile.locations(1)).containsExactly("main", "<&>");
  }

  /**
   * A million virtual threads where the JDK has them. Platform threads start so slowly that fewer
   * must do, unless {@code -Dtest.platform.threads=1000000} asks for more.
   */
  @ParameterizedTest
  @ValueSource(strings = {"none", "sum", "set", "key", "callpath", "cluster"})
  void shortLivedThreadsNeedBoundedMemory(String strategy) {
    sandbox.withMain(
        """
        args = MPI.Init(args);
        Region task = Coda.region("task");
        Runnable work = () -> { try (var scope = task.enter()) {} };
        var startVirtual = Runtime.version().feature() < 21 ? null
            : Thread.class.getMethod("startVirtualThread", Runnable.class);
        int total = startVirtual == null ? Integer.parseInt(args[0]) : 1_000_000;
        Thread[] batch = new Thread[100];
        for (int started = 0; started < total; started += batch.length) {
          for (int i = 0; i < batch.length; i++) {
            if (startVirtual == null) {
              (batch[i] = new Thread(work)).start();
            } else {
              batch[i] = (Thread) startVirtual.invoke(null, work);
            }
          }
          for (Thread thread : batch) thread.join();
        }
        System.out.print(total);
        Coda.finish();
        MPI.Finalize();
        """);
    int platform = Integer.getInteger("test.platform.threads", 20_000);

    String total =
        succeed(
                sandbox
                    .run("multicore", 1, "--aggregation", strategy, "-Xmx24m", "Main", platform)
                    .env("CODA_CHECKPOINT_INTERVAL", "1s"))
            .out();

    assertThat(sandbox.profile().visitsByRank("THREADS > task"))
        .isEqualTo(Map.of(0, Long.parseLong(total)));
    assertThat(sandbox.file("out/profile.cubex").toFile().length()).isLessThan(1 << 20);
  }

  /** Where a build of MPJ hides its device, Coda clones a communicator. */
  @ParameterizedTest
  @ValueSource(strings = {"multicore", "niodev"})
  void hiddenDeviceFallsBackToAClone(String device) {
    sandbox.withMain(
        """
        MPI.Init(args);
        mpjdev.MPJDev.dev = null;
        for (int i = 0; i < 500; i++) Coda.region("r" + i).enter().close();
        Coda.finish();
        MPI.Finalize();
        """);
    Sandbox.succeed(sandbox.run(device, 3, "Main"));
    assertThat(sandbox.profile().visitsByRank("r499")).isEqualTo(Map.of(0, 1L, 1, 1L, 2, 1L));
  }
}
