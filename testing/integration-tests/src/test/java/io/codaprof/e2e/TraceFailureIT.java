package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.trace.LogEnd;
import io.codaprof.internal.trace.walk.TraceWalk;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A log that cannot be had never costs the job, and one that ends early says where. */
class TraceFailureIT extends EndToEnd {
  private static final String BARRIERS =
      "MPI.Init(args); for (int i = 0; i < %s; i++) MPI.COMM_WORLD.Barrier();";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "System.exit(3);",
        // No hook runs, so only the background thread can have saved the calls.
        "while (log.length() == empty) Thread.sleep(20); Runtime.getRuntime().halt(3);"
      })
  void anEarlyEndLeavesTheLastCall(String ending) {
    sandbox.withMain(
        """
        MPI.Init(args);
        java.io.File log = new java.io.File("out/trace-r/0.codalog");
        long empty = log.length();
        MPI.COMM_WORLD.Barrier();
        """
            + ending);
    sandbox.runWithAgent("multicore", 1, "--trace", "-Dcoda.run_id=r", "Main").run();
    assertThatThrownBy(() -> new Logs(sandbox).replay(-1))
        .hasMessageContainingAll("rank 0 is cut short after", "MPI_Barrier (visit 1)");
  }

  @Test
  void aLogThatCannotBeBegunGetsOneWarning() {
    sandbox.withMain(
        """
        Path logs = Files.createDirectories(Path.of("out/trace-r"));
        for (int rank = 0; rank < 2; rank++) Files.writeString(logs.resolve(rank + ".codalog"), "");
        """
            + BARRIERS.formatted(1)
            + "MPI.Finalize();");
    assertOnlyTheLogIsLost(
        sandbox.runWithAgent("multicore", 2, "--trace", "-Dcoda.run_id=r", "Main"), "CODA_RUN_ID");
  }

  @Test
  void aLogThatOutgrowsItsRoomGetsOneWarning() {
    sandbox.withMain(BARRIERS.formatted(300_000) + "MPI.Finalize();");
    assertOnlyTheLogIsLost(
        sandbox.command(
            "bash",
            "-c",
            "ulimit -f 256; exec \"$0\" run -np 1 -o out --trace -Dcoda.run_id=r -cp classes Main",
            Sandbox.CODA),
        "a place with room");
    assertThatThrownBy(() -> new Logs(sandbox).replay(-1)).hasMessageContaining("cut short after");
  }

  @Test
  void theSizeLimitEndsTheLogWithOneWarning() throws IOException {
    sandbox.withMain(BARRIERS.formatted(30_000) + "MPI.Finalize();");
    Command run = sandbox.runWithAgent("multicore", 2, "--trace", "Main");
    assertThat(Sandbox.succeed(run.env("CODA_TRACE_LIMIT", "64k")).err())
        .containsOnlyOnce("Raise CODA_TRACE_LIMIT");
    assertThat(sandbox.profile().visitsOfRegion("MPI_Barrier")).containsEntry(1, 30_000L);
    assertThat(TraceWalk.of(new Logs(sandbox).trace()).end(1)).isEqualTo(LogEnd.SIZE_LIMIT);
  }

  @Test
  void withoutTheAgentThereIsAWarning() {
    sandbox.withMain("MPI.Init(args); Coda.finish(); MPI.Finalize();");
    assertThat(Sandbox.succeed(sandbox.run("multicore", 2, "--trace", "Main")).err())
        .containsOnlyOnce("CODA_TRACE needs the agent");
  }

  @Test
  void offItLoadsNoClass() {
    sandbox.withMain(BARRIERS.formatted(1) + "MPI.Finalize();");
    assertThat(
            Sandbox.succeed(sandbox.runWithAgent("multicore", 1, "-verbose:class", "Main")).all())
        .contains("mpj.probe.OpenCall")
        .doesNotContain(
            "internal.trace.",
            "mpj.tracing.",
            "meter.Tracing",
            "record.Tie",
            "TieProbes",
            "$Traced",
            "mpj.probe.Tracer");
  }

  private void assertOnlyTheLogIsLost(Command command, String remedy) {
    assertThat(Sandbox.succeed(command).err())
        .containsOnlyOnce("cannot be written")
        .contains(remedy)
        .doesNotContain("The logs of");
    assertThat(sandbox.file("out/profile.cubex")).exists();
  }
}
