package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** However a job ends, {@code coda run} ends too, says why, and leaves no rank behind. */
class ExitIT extends EndToEnd {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          multicore | throw new Error("boom")      | 1 | boom
          hybdev    | throw new Error("boom")      | 1 | rank 1 ended with an exception
          multicore | System.exit(3)               | 3 | status 3
          niodev    | Runtime.getRuntime().halt(7) | 7 | rank 1 ended with status 7
          niodev    | System.exit(0)               | 1 | rank 1 exited without calling MPI.Finalize
          multicore | return                       | 1 | rank 1 returned from main without calling MPI.Finalize
          niodev    | return                       | 1 | rank 1 returned from main without calling MPI.Finalize
          hybdev    | return                       | 1 | rank 1 returned from main without calling MPI.Finalize
          """)
  void oneRankLeavesWhileTheOthersWait(String device, String leave, int status, String message) {
    sandbox.withMain(
        "MPI.Init(args); if (MPI.COMM_WORLD.Rank() == 1) %s; Coda.finish(); MPI.Finalize();"
            .formatted(leave));

    Command.Result result = sandbox.run(device, 3, "Main").run();

    assertThat(result.err()).contains(message);
    assertThat(result.status()).as(result.err()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource({"multicore, return, 1", "niodev, System.exit(3), 3", "hybdev, throw new Error(), 1"})
  void oneRankLeavesWhileTheAgentFinalizesTheOthers(String device, String leave, int status) {
    sandbox.withMain(
        "MPI.Init(args); if (MPI.COMM_WORLD.Rank() == 1) %s; MPI.Finalize();".formatted(leave));

    Command.Result result = sandbox.runWithAgent(device, 3, "Main").run();

    assertThat(result.err()).contains("[coda] error: rank 1");
    assertThat(result.status()).as(result.err()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource({"multicore, return, 1", "niodev, return, 1", "niodev, System.exit(4), 4"})
  void oneRankLeavesBeforeInit(String device, String leave, int status) {
    sandbox.withMain(
        "if (args[0].equals(\"1\")) %s; MPI.Init(args); MPI.Finalize();".formatted(leave));

    Command.Result result = sandbox.run(device, 2, "Main").run();

    assertThat(result.err()).contains("[coda] error: rank 1");
    assertThat(result.status()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource({"-Xmx64m, Absent is not on the class path", "-XX:+NoSuchFlag, NoSuchFlag"})
  void aJobThatCannotStartFails(String flag, String message) {
    Command.Result result = sandbox.run("niodev", 2, flag, "Absent").run();

    assertThat(result.err()).contains(message).doesNotContain("\tat ");
    assertThat(result.status()).isEqualTo(1);
  }

  @Test
  void aFailureAfterFinalizeLetsTheOthersFinish() {
    sandbox.withMain(
        """
        MPI.Init(args);
        int rank = MPI.COMM_WORLD.Rank();
        MPI.Finalize();
        if (rank == 1) System.exit(3);
        Thread.sleep(1500);
        System.out.print("results");
        """);

    Command.Result result = sandbox.run("niodev", 2, "Main").run();

    assertThat(result.out()).isEqualTo("results");
    assertThat(result.status()).isEqualTo(3);
  }

  @Test
  void anotherThreadMayFinalizeAfterMainHasReturned() {
    sandbox.withMain(
        """
        MPI.Init(args);
        new Thread(() -> {
          java.util.concurrent.locks.LockSupport.parkNanos(1_000_000_000);
          MPI.Finalize();
          System.out.print(".");
        }).start();
        """);

    assertThat(Sandbox.succeed(sandbox.runWithAgent("niodev", 2, "Main")).out()).isEqualTo("..");
  }

  @ParameterizedTest
  @CsvSource({"TERM, 143, 0", "INT, 130, 600000", "KILL, 137, 0"})
  void aSignalEndsEveryRank(String signal, int status, int hookMillis) throws Exception {
    sandbox.withMain(
        """
        long millis = Long.parseLong(MPI.Init(args)[0]);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
          System.out.println("hook");
          try { Thread.sleep(millis); } catch (InterruptedException e) {}
        }));
        MPI.COMM_WORLD.Barrier();
        System.out.println("ready");
        Thread.sleep(600_000);
        """);
    // A build that runs in the background has SIGINT ignored, and would pass that on.
    String withDefaultSignals =
        "import os, signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL);"
            + " os.execv(sys.argv[1], sys.argv[1:])";
    Command command =
        sandbox.command(
            List.of("python3", "-c", withDefaultSignals, Sandbox.CODA, "run", "-np", 2),
            List.of("--device", "niodev", "-cp", "classes", "Main", hookMillis));

    try (Command.Running job = command.start()) {
      job.awaitOutput("ready");
      List<ProcessHandle> ranks = job.process().descendants().toList();
      try {
        assertThat(ranks).hasSize(2);
        Sandbox.succeed(Command.of("sh", "-c", "kill -s " + signal + " " + job.process().pid()));
        assertThat(job.await().status()).isEqualTo(status);
        for (ProcessHandle rank : ranks) {
          rank.onExit().get(1, TimeUnit.MINUTES);
        }
        assertThat(job.await().out().lines()).filteredOn("hook"::equals).hasSize(2);
        assertThat(job.await().err().lines())
            .filteredOn(line -> line.contains("The measurement is saved."))
            .hasSize(2);
      } finally {
        ranks.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }
}
