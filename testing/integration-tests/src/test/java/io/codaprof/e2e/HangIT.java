package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.CubeCheck;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job that hangs or dies says where, and no earlier run is taken for it. */
class HangIT extends EndToEnd {
  /** Six ranks in three pairs, whose communicators number them backwards. */
  private static final String THREE_KINDS_OF_WAIT =
      """
      MPI.Init(args);
      int rank = MPI.COMM_WORLD.Rank();
      var pair = MPI.COMM_WORLD.Split(rank / 2, -rank);
      int other = 1 - pair.Rank();
      int[] data = new int[1];
      var pool = java.util.concurrent.Executors.newCachedThreadPool();
      pool.submit(() -> {}).get();
      switch (rank) {
        case 0 -> mpi.Request.Waitall(new mpi.Request[] {pair.Irecv(data, 0, 1, MPI.INT, other, 7)});
        case 1 -> pair.Ssend(data, 0, 1, MPI.INT, other, 8);
        case 2 -> pair.Barrier();
        case 3 -> pair.Recv(data, 0, 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
        case 4 -> Coda.finish();
        default -> MPI.COMM_WORLD.Recv(data, 0, 1, MPI.INT, 4, 9);
      }
      """;

  @ParameterizedTest
  @ValueSource(strings = {"multicore", "hybdev"})
  void deadlocksAreNamedWhileTheJobRunsAndAfterItsEnd(String device) throws Exception {
    sandbox.withMain(THREE_KINDS_OF_WAIT);
    String[] expected = {
      "Deadlock: rank 0 waits for rank 1, which waits for rank 0.",
      "Deadlock: rank 2 waits for rank 3, which waits for rank 2.",
      "rank 0 waits for rank 1 to send (tag 7, communicator",
      "rank 1 waits for rank 0 to receive (tag 8,",
      "rank 2 waits for rank 3 to join",
      "rank 3 waits for any rank to send (any tag,",
      "rank 4 waits for ranks 0-3,5 to join",
      "rank 5 waits for rank 4 to send (tag 9, MPI_COMM_WORLD)",
      "Main.main > MPI_Waitall"
    };
    try (Command.Running job =
        sandbox.runWithAgent(device, 6, "-Dcoda.checkpoint_interval=500ms", "Main").start()) {
      String status = "";
      for (int i = 0; i < 60 && !Stream.of(expected).allMatch(status::contains); i++) {
        status = sandbox.coda("status", "out").run().all();
      }
      assertThat(status).contains(expected).contains("has not finished");
      job.process().destroy();
      assertThat(job.await().status()).isEqualTo(143);
    }
    assertThat(coda("report", "out"))
        .contains(expected)
        .contains("Ranks 0-5 got SIGTERM.")
        .containsIgnoringWhitespaces("is partial, since ranks 0-3 hung in a deadlock");
    assertThat(coda("report", "out", "--format", "json").replaceAll("\\s", ""))
        .contains("\"deadlocks\":[[0,1],[2,3]]");
    CubeCheck.assertValid(sandbox.file("out/profile.cubex"));
  }

  @Test
  void theExceptionIsNamedUnderMpjsOwnLauncher() {
    sandbox.withMain(
        """
        MPI.Init(args);
        MPI.COMM_WORLD.Barrier();
        if (MPI.COMM_WORLD.Rank() == 1) Integer.parseInt("secret");
        MPI.COMM_WORLD.Barrier();
        """);
    sandbox.mpjrun("multicore", 2, Sandbox.AGENT, "Main").run();
    assertThat(coda("status", "out"))
        .contains("Rank 1 died of java.lang.NumberFormatException at Main.main:")
        .doesNotContain("secret", "Deadlock");
  }

  @Test
  void aFullHeapStillLeavesAProfile() {
    sandbox.withClass(
        "Main",
        """
        public class Main {
          static final java.util.List<long[]> KEPT = new java.util.LinkedList<>();
          public static void main(String[] args) {
            mpi.MPI.Init(args);
            while (true) KEPT.add(new long[16]);
          }
        }
        """);
    assertThat(sandbox.runWithAgent("multicore", 1, "-Xmx48m", "Main").run().status()).isOne();
    assertThat(coda("report", "out"))
        .contains("Rank 0 died of java.lang.OutOfMemoryError")
        .containsIgnoringWhitespaces("is partial, since rank 0 died of java.lang.OutOfMemoryError");
  }

  @Test
  void noCommandTakesAnEarlierRunForOneThatLeftNothing() throws Exception {
    sandbox.withMain(
        "if (MPI.Init(args).length > 0) Runtime.getRuntime().halt(0); MPI.Finalize();");
    Sandbox.succeed(sandbox.runWithAgent("multicore", 1, "--trace", "Main"));
    assertThat(coda("status", "out")).contains("has finished");
    byte[] first = Files.readAllBytes(sandbox.file("out/profile.cubex"));

    Command.Result second = sandbox.runWithAgent("multicore", 1, "Main", "halt").run();

    assertThat(second.status()).isOne();
    assertThat(second.err()).contains("left no profile");
    assertThat(sandbox.coda("report", "out").run().err()).contains("no profile of its latest run");
    Path machine = Sandbox.CHECKOUT.resolve("docs/machines/torus.toml");
    assertThat(sandbox.coda("predict", "out", "--machine", machine, "-o", "p.cubex").run().err())
        .contains("left no logs");
    try (var earlier = Files.newDirectoryStream(sandbox.file("out"), "earlier-*")) {
      assertThat(earlier.iterator().next().resolve("profile.cubex")).hasBinaryContent(first);
    }
  }

  @Test
  void finishingLeavesTheThreadsPermitAndInterrupt() {
    sandbox.withMain(
        """
        MPI.Init(args);
        Coda.region("work").enter().close();
        if (MPI.COMM_WORLD.Rank() == 1) Thread.sleep(200);
        java.util.concurrent.locks.LockSupport.unpark(Thread.currentThread());
        Thread.currentThread().interrupt();
        Coda.finish();
        if (!Thread.interrupted()) System.exit(3);
        java.util.concurrent.locks.LockSupport.park();
        MPI.Finalize();
        """);
    Sandbox.succeed(sandbox.run("multicore", 2, "Main"));
  }

  @Test
  void aRefusalInAClassInitializerEndsTheJvmAlthoughAHookNeedsThatClass() {
    sandbox.withClass(
        "Main",
        """
        public class Main {
          static class Regions {
            static final Object WORK = io.codaprof.Coda.region("work");
          }
          public static void main(String[] args) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> Regions.WORK.hashCode()));
            Regions.WORK.hashCode();
          }
        }
        """);
    Command java =
        sandbox.java(
            "-Dcoda.aggregation=nonsense",
            "-cp",
            Sandbox.path("classes", Sandbox.CODA_JAR),
            "Main");
    assertThat(java.run().status()).isEqualTo(2);
  }

  private String coda(Object... words) {
    return Sandbox.succeed(sandbox.coda(words)).all();
  }
}
