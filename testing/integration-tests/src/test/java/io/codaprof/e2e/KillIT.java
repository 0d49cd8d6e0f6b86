package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Real processes get signals, and checkpoints bound what that costs. */
class KillIT extends EndToEnd {
  private static final Map<Integer, Long> ONCE_ON_BOTH = Map.of(0, 1L, 1, 1L);
  private static final String OFTEN = "-Dcoda.checkpoint_interval=100ms";

  /** Rank 0 comes to Finalize at once, and rank 1 when the file {@code go} is there. */
  private static final String LATE_RANK =
      """
      Coda.region("work").enter().close();
      MPI.Init(args);
      MPI.COMM_WORLD.Barrier();
      System.out.println("ready");
      while (MPI.COMM_WORLD.Rank() == 1 && !Files.exists(Path.of("go"))) Thread.sleep(10);
      Coda.finish();
      MPI.Finalize();
      """;

  @Test
  void aRunningJobCanBeInspectedAndItsEndRemovesTheCheckpoints() throws Exception {
    sandbox.withMain(LATE_RANK);

    try (Command.Running job = sandbox.runWithAgent("hybdev", 2, OFTEN, "Main").start()) {
      awaitSnapshots(job);
      Sandbox.succeed(sandbox.coda("recover", "out"));
      assertThat(sandbox.profile().visitsOfRegion("work")).isEqualTo(ONCE_ON_BOTH);
      sandbox.write("go", "");

      assertThat(job.await().status()).isZero();
      assertThat(job.await().err()).doesNotContain("error", "warning");
    }
    assertThat(sandbox.profile().visitsOfRegion("MPI_Finalize")).isEqualTo(ONCE_ON_BOTH);
    assertThat(sandbox.file("out/snapshots")).doesNotExist();
  }

  @Test
  void sigkillLeavesTheCheckpoints() throws Exception {
    sandbox.withMain(LATE_RANK);

    try (Command.Running job = sandbox.mpjrun("multicore", 2, OFTEN, "Main").start()) {
      awaitSnapshots(job);
      job.process().descendants().forEach(ProcessHandle::destroyForcibly);
      job.await();
    }

    Sandbox.succeed(sandbox.coda("recover", "out"));
    assertThat(sandbox.profile().visitsOfRegion("work")).isEqualTo(ONCE_ON_BOTH);
  }

  @Test
  void sigtermSavesBothTheRankThatFinalizesAndTheOneThatIsLate() throws Exception {
    sandbox.withMain(LATE_RANK);

    try (Command.Running job =
        sandbox.run("niodev", 2, "-Dcoda.checkpoint_interval=off", "Main").start()) {
      job.awaitOutput("ready");
      job.process().destroy();

      assertThat(job.await().status()).isEqualTo(143);
    }
    assertThat(sandbox.profile().visitsOfRegion("work")).isEqualTo(ONCE_ON_BOTH);
  }

  @Test
  void aSnapshotThatAKillTearsLeavesTheOneBefore() throws Exception {
    sandbox.withMain(
        """
        MPI.Init(args);
        for (int i = 0; i < 5000; i++) Coda.region("step" + i).enter().close();
        System.out.println("ready");
        Thread.sleep(170_000);
        """);

    try (Command.Running job = sandbox.run("multicore", 1, OFTEN, "Main").start()) {
      job.awaitOutput("ready");
      ProcessHandle jvm = job.process().children().findAny().orElseThrow();
      // Stops the JVM, and lets it go on unless it is writing its second snapshot or a later one.
      String tear =
          """
          while kill -0 $0; do
            [[ -f $(echo out/snapshots/*/*.snapshot) && -f $(echo out/snapshots/*/*.tmp) ]] || { sleep 0.002; continue; }
            kill -STOP $0
            while grep -qs 'State:.[^T]' /proc/$0/task/*/status; do :; done
            if [[ -f $(echo out/snapshots/*/*.tmp) ]]; then
              cp out/snapshots/*/*.snapshot before
              kill -KILL $0
              exit
            fi
            kill -CONT $0
          done
          """;
      Sandbox.succeed(Command.of("bash", "-c", tear, jvm.pid()).in(sandbox.directory()));

      assertThat(job.await().err()).contains("no rank is missing").doesNotContain("cannot use");
    }
    File run = sandbox.file("out/snapshots").toFile().listFiles()[0];
    assertThat(run.list()).hasSize(2);
    assertThat(run.toPath().resolve("rank-0.snapshot"))
        .hasSameBinaryContentAs(sandbox.file("before"));
    assertThat(sandbox.profile().visitsOfRegion("step0")).isEqualTo(Map.of(0, 1L));
  }

  @Test
  void aKillAtAnyMomentLeavesWholeProfilesAndEveryEarlierOne() throws Exception {
    sandbox.withMain(
        """
        MPI.Init(args);
        for (int i = 0; i < 3000; i++) Coda.region("step" + i).enter().close();
        MPI.COMM_WORLD.Barrier();
        System.out.println("ready");
        Thread.sleep(150);
        Coda.finish();
        MPI.Finalize();
        """);
    Sandbox.succeed(sandbox.run("multicore", 2, "Main"));
    long seed = Long.getLong("test.kill.seed", 1);
    Random random = new Random(seed);

    for (int round = 0; round < Integer.getInteger("test.kill.rounds", 4); round++) {
      List<String> earlier = profiles();
      String device = List.of("niodev", "multicore", "hybdev").get(round % 3);
      try (Command.Running job = sandbox.run(device, 2, OFTEN, "Main").start()) {
        job.awaitOutput("ready");
        List<ProcessHandle> jvms = job.process().children().toList();
        Thread.sleep(random.nextInt(600));
        int victim = random.nextInt(2);
        boolean outright = random.nextBoolean();
        if (!jvms.isEmpty()) {
          ProcessHandle jvm = jvms.get(victim % jvms.size());
          boolean unused = outright ? jvm.destroyForcibly() : jvm.destroy();
        }
        job.await();
      }

      assertThat(profiles()).as("seed %d, round %d", seed, round).containsAll(earlier);
      // A job that was killed before it saved has no profile, and no earlier one stands in for it.
      if (Files.exists(sandbox.file("out/profile.cubex"))) {
        assertThat(sandbox.profile().regions()).contains("step0");
      } else {
        assertThat(sandbox.coda("report", "out").run().err())
            .contains("no profile of its latest run");
      }
    }
  }

  /** The contents of the profile and of those that were moved aside. */
  private List<String> profiles() throws IOException {
    List<String> contents = new ArrayList<>();
    try (Stream<Path> files = Files.walk(sandbox.file("out"))) {
      for (Path file : files.filter(each -> each.endsWith("profile.cubex")).toList()) {
        contents.add(Base64.getEncoder().encodeToString(Files.readAllBytes(file)));
      }
    }
    return contents;
  }

  private void awaitSnapshots(Command.Running job) throws InterruptedException {
    job.awaitOutput("ready");
    for (int i = 0; i < 6000 && !(hasSnapshot(0) && hasSnapshot(1)); i++) {
      Thread.sleep(20);
    }
  }

  private boolean hasSnapshot(int rank) {
    File[] runs = sandbox.file("out/snapshots").toFile().listFiles();
    return runs != null
        && Stream.of(runs)
            .anyMatch(run -> Files.exists(run.toPath().resolve("rank-" + rank + ".snapshot")));
  }
}
