package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A finalization that fails costs neither the program's result nor the measurement. */
class FinalizationFailureIT extends EndToEnd {
  private static final int RANKS = 3;

  @Test
  void theFileOutgrowsWhatTheDiskAllows() {
    // Random names do not compress, so one rank's snapshot fits the limit and the profile does not.
    program(
        "",
        "for (int i = 0; i < 1000; i++) Coda.region(UUID.randomUUID().toString()).enter().close();",
        false);
    Command job =
        sandbox.command(
            List.of("bash", "-c", "ulimit -S -f 300; exec \"$@\"", "limited", Sandbox.CODA),
            List.of("run", "--no-agent", "-np", RANKS, "--device", "niodev", "-o", "out"),
            List.of("-cp", "classes", "Main"));
    assertFailsEverywhere(job, "rank 0 could not write the profile");
    assertThat(sandbox.file("out").toFile().list())
        .noneMatch(name -> name.endsWith(".cubex") || name.endsWith(".tmp"));
    Sandbox.succeed(sandbox.coda("recover", "out"));
    assertHasAllRanks(sandbox.profile());
  }

  @ParameterizedTest
  @CsvSource({"multicore, false", "hybdev, true"})
  void aFileHasTakenThePlaceOfTheDirectory(String device, boolean agent) {
    program(
        "",
        """
        Path out = Path.of("out");
        if (rank == 0 && Files.exists(out)) Files.move(out, Path.of("moved"));
        if (rank == 0) Files.writeString(out, "mine");
        """,
        agent);
    assertFailsEverywhere(job(device, agent), "rank 0 cannot write to the experiment directory");
    assertThat(sandbox.file("out")).hasContent("mine");
    assertHasAllRanks(new Profile(sandbox.file("coda-rescue/profile.cubex")));
  }

  @Test
  void aSnapshotThatFailsIsTriedAgainAtExit() {
    sandbox.withMain(
        """
        MPI.Init(args);
        Coda.region("work").enter().close();
        Path out = Path.of("out");
        if (Files.exists(out)) Files.move(out, Path.of("moved"));
        Files.writeString(out, "in the way");
        Files.writeString(Path.of("coda-rescue"), "in the way");
        Coda.finish();
        MPI.Finalize();
        Files.delete(out);
        """);
    Command job = sandbox.run("multicore", 1, "-Djava.io.tmpdir=coda-rescue", "Main");
    assertThat(runWithoutProfile(job).err())
        .containsSubsequence("could not be saved", "once more", "The measurement is saved");
    assertThat(sandbox.profile().visitsOfRegion("work")).containsOnlyKeys(0);
  }

  @Test
  void theRanksHaveDifferentSettings() {
    program("System.setProperty(\"coda.max_callpath_depth\", \"5\" + args[0]);", "", false);
    assertFailsEverywhere(job("niodev", false), "the ranks disagree on CODA_MAX_CALLPATH_DEPTH");
    assertHasAllRanks(sandbox.profile());
  }

  @Test
  void aRankThatFailsBeforeItsGreetingReleasesTheOthers() {
    program(
        "",
        """
        Thread main = Thread.currentThread();
        if (rank == 1) System.setSecurityManager(new SecurityManager() {
          public void checkPermission(java.security.Permission wanted) {
            if (Thread.currentThread() == main && wanted.getName().equals("getenv.*")) {
              throw new SecurityException("refused");
            }
          }
        });
        """,
        false);
    assertFailsEverywhere(job("niodev", false), "rank 1 failed unexpectedly");
    assertHasAllRanks(sandbox.profile());
  }

  @Test
  void aLateRankAndADirectoryThatIsGoneAreNoFailure() {
    program(
        "",
        """
        Path out = Path.of("out");
        if (rank == 1 && Files.exists(out)) Files.move(out, Path.of("moved"));
        if (rank == 1) Thread.sleep(6000);
        """,
        true);
    Command.Result result = Sandbox.succeed(job("multicore", true).env("CODA_TIMEOUT", "2s"));
    assertThat(result.err()).doesNotContain("error", "recover");
    assertHasAllRanks(sandbox.profile());
  }

  private void program(String first, String last, boolean agent) {
    sandbox.withMain(
        """
        %s
        MPI.Init(args);
        int rank = MPI.COMM_WORLD.Rank();
        Coda.region("work").enter().close();
        %s
        %s
        MPI.Finalize();
        System.out.print(".");
        """
            .formatted(first, last, agent ? "" : "Coda.finish();"));
  }

  private Command job(String device, boolean agent) {
    return agent ? sandbox.runWithAgent(device, RANKS, "Main") : sandbox.run(device, RANKS, "Main");
  }

  /** The program ends well, but its complete profile is missing. */
  private static Command.Result runWithoutProfile(Command job) {
    Command.Result result = job.run();
    assertThat(result.status()).as(result.all()).isOne();
    return result;
  }

  private static void assertFailsEverywhere(Command job, String message) {
    Command.Result result = runWithoutProfile(job);
    assertThat(result.out()).isEqualTo(".".repeat(RANKS));
    assertThat(result.err()).doesNotContain("\tat ");
    assertThat(result.err().lines())
        .as(result.err())
        .filteredOn(line -> line.startsWith("[coda] error: " + message))
        .hasSize(RANKS)
        .allMatch(line -> line.contains("The measurement is saved"));
  }

  private static void assertHasAllRanks(Profile profile) {
    assertThat(profile.visitsOfRegion("work")).containsOnlyKeys(0, 1, 2);
  }
}
