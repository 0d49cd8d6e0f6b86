package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** However a program ends, what it measured is kept, and it behaves as it would without Coda. */
class EndingIT extends EndToEnd {
  private static final Map<Integer, Long> ONCE_ON_BOTH = Map.of(0, 1L, 1, 1L);
  private static final String START =
      """
      MPI.Init(args);
      int rank = MPI.COMM_WORLD.Rank();
      Coda.region("work").enter().close();
      MPI.COMM_WORLD.Barrier();
      """;

  @Test
  void aPendingWildcardReceiveTakesNothingAndAnImmediateExitLeavesTheProfile() {
    sandbox.withMain(
        START
            + """
            var pending = MPI.COMM_WORLD.Irecv(new byte[4096], 0, 4096, MPI.BYTE, MPI.ANY_SOURCE, MPI.ANY_TAG);
            Coda.finish();
            if (pending.Test() != null) System.out.println("stolen");
            MPI.Finalize();
            System.exit(0);
            """);

    Command.Result result = sandbox.mpjrun("multicore", 2, Sandbox.AGENT, "Main").run();

    assertThat(result.all()).doesNotContain("stolen", "error", "warning");
    assertThat(sandbox.profile().visitsOfRegion("work")).isEqualTo(ONCE_ON_BOTH);
    assertThat(sandbox.file("out/snapshots")).doesNotExist();
  }

  @Test
  void anExitFromATimerKeepsStatusAndOutput() {
    sandbox.withMain(
        START
            + """
            if (rank == 0) new Timer().schedule(new TimerTask() {
              public void run() { System.out.print("time is up"); System.exit(3); }
            }, 200);
            Thread.sleep(600_000);
            """);

    Command.Result result = sandbox.runWithAgent("multicore", 2, "Main").run();

    assertThat(result.status()).isEqualTo(3);
    assertThat(result.out()).isEqualTo("time is up");
    assertThat(result.err()).containsOnlyOnce("the JVM ended before MPI.Finalize().");
    assertThat(sandbox.profile().visitsOfRegion("work")).isEqualTo(ONCE_ON_BOTH);
  }

  @Test
  void ranksThatNeverAgreedOnADirectoryMeetInTheRescueDirectory() {
    sandbox.withMain(
        START
            + "if (rank == 1) { Thread.sleep(200); throw new Error(); } MPI.COMM_WORLD.Barrier();");

    Command.Result result =
        sandbox.mpjrun("multicore", 2, "-Dcoda.experiment_directory=", "Main").run();

    assertThat(result.all()).containsOnlyOnce("coda recover " + sandbox.file("coda-rescue"));
    assertThat(recover("coda-rescue").visitsOfRegion("work")).isEqualTo(ONCE_ON_BOTH);
  }

  @Test
  void aRankThatReturnsSavesAlthoughTheJobHangs() throws Exception {
    sandbox.withMain(START + "if (rank == 0) MPI.Finalize();");

    try (Command.Running job = sandbox.mpjrun("multicore", 2, Sandbox.AGENT, "Main").start()) {
      job.awaitOutput("the main thread of rank 1 has ended without MPI.Finalize()");

      assertThat(recover("out").visitsOfRegion("work")).isEqualTo(Map.of(1, 1L));
    }
  }

  @Test
  void theAgentGivesTheRanksOfADaemonOneDirectory() throws Exception {
    sandbox.withMain(START + "System.exit(0);");

    Command.Result result =
        sandbox.mpjrun("niodev", 2, Sandbox.AGENT, "-Dcoda.experiment_directory=", "Main").run();

    try (var named = Files.newDirectoryStream(sandbox.directory(), "coda-2*")) {
      var directories = new ArrayList<String>();
      named.forEach(each -> directories.add(each.toString()));
      assertThat(directories).as(result.all()).hasSize(1);
      assertThat(recover(directories.get(0)).visitsOfRegion("work")).isEqualTo(ONCE_ON_BOTH);
    }
  }

  @Test
  void aPathThatCannotBeWrittenEndsTheJobOfADaemonAtItsStart() {
    sandbox.withMain(START + "System.out.println(\"computing\"); MPI.Finalize();");
    sandbox.write("out", "mine");

    Command.Result result = sandbox.mpjrun("hybdev", 4, Sandbox.AGENT, "Main").run();

    assertThat(result.all())
        .containsOnlyOnce("cannot write to the experiment directory")
        .doesNotContain("computing", "coda recover");
    assertThat(sandbox.file("out")).hasContent("mine");
  }

  @Test
  void aPathThatCannotBeWrittenEndsTheJobAtTheFirstCall() {
    sandbox.withMain("Coda.region(\"work\"); System.out.println(\"computing\");");
    sandbox.write("out", "mine");

    Command.Result result =
        sandbox.java("-cp", Sandbox.path("classes", Sandbox.CODA_JAR), "Main").run();

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.all()).hasLineCount(1).contains("cannot write to the experiment directory");
  }

  @Test
  void aFailedFinalizationSavesElsewhereAndLetsTheProgramFinish() {
    sandbox.withMain(
        START
            + """
            if (rank == 0) Files.writeString(Path.of("out"), "mine");
            Coda.finish();
            MPI.Finalize();
            System.out.println("results");
            """);

    Command.Result result = sandbox.mpjrun("hybdev", 2, "Main").run();

    assertThat(result.all().lines()).as(result.all()).filteredOn("results"::equals).hasSize(2);
    assertThat(result.all().lines())
        .filteredOn(line -> line.contains("saved elsewhere"))
        .hasSize(2);
    assertThat(recover("coda-rescue").visitsOfRegion("work")).isEqualTo(ONCE_ON_BOTH);
  }

  @Test
  void aThreadThatMpjDoesNotKnowMayFinish() {
    sandbox.withMain(
        START
            + """
            Thread stranger = new Thread(new ThreadGroup("pool"), () -> Coda.finish());
            stranger.start();
            stranger.join();
            MPI.Finalize();
            """);

    Sandbox.succeed(sandbox.run("multicore", 2, "Main"));

    assertThat(sandbox.profile().visitsOfRegion("work")).isEqualTo(ONCE_ON_BOTH);
  }

  @Test
  void aSecondInitLeavesTheProfileAndIsSavedAsAnotherRun() {
    sandbox.withMain(
        "for (int i = 0; i < 2; i++) {" + START + "MPI.Finalize(); Thread.sleep(300); }");

    Command.Result result = sandbox.mpjrun("multicore", 2, Sandbox.AGENT, "Main").run();

    assertThat(result.all()).containsOnlyOnce("the profile ends at the first MPI.Finalize()");
    assertThat(sandbox.profile().visitsOfRegion("work")).isEqualTo(ONCE_ON_BOTH);
    assertThat(recover("out").visitsOfRegion("work")).isEqualTo(Map.of(0, 2L, 1, 2L));
  }

  @Test
  void aLockThatIsNeverReleasedDoesNotHoldTheExit() {
    sandbox.withMain(
        START
            + """
            System.setErr(new java.io.PrintStream(System.err) {
              @Override public synchronized void print(String text) { super.print(text); }
            });
            synchronized (System.err) { System.exit(3); }
            """);

    Command.Result result = sandbox.run("niodev", 1, "-Dcoda.timeout=3s", "Main").run();

    assertThat(result.status()).isEqualTo(3);
  }

  @Test
  void twoRunsAtOnceIntoOneDirectoryBothKeepTheirProfile() throws Exception {
    sandbox.withMain(
        "MPI.Init(args); Coda.region(System.getProperty(\"name\")).enter().close(); Coda.finish(); MPI.Finalize();");

    try (Command.Running first = sandbox.run("multicore", 2, "-Dname=first", "Main").start()) {
      Sandbox.succeed(sandbox.run("multicore", 2, "-Dname=second", "Main"));
      assertThat(first.await().status()).isZero();
    }

    List<String> regions = new ArrayList<>(sandbox.profile().regions());
    try (var earlier = Files.newDirectoryStream(sandbox.file("out"), "earlier-*")) {
      earlier.forEach(each -> regions.addAll(new Profile(each.resolve("profile.cubex")).regions()));
    }
    assertThat(regions).containsOnlyOnce("first", "second");
  }

  private Profile recover(String directory) {
    Sandbox.succeed(sandbox.coda("recover", directory));
    return new Profile(sandbox.file(directory).resolve("profile.cubex"));
  }
}
