package io.codaprof.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.CubeCheck;
import io.codaprof.internal.testing.CubeCheck.Cell;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Under the agent, each MPI call appears once, with its role and its bytes. */
@Tag("every-jdk")
class MpiIT extends EndToEnd {
  private static final List<String> METRICS = List.of("visits", "bytes_sent", "bytes_received");

  @ParameterizedTest
  @ValueSource(strings = {"multicore", "niodev", "hybdev"})
  void everyCallHasItsVisitsAndBytes(String device) throws IOException {
    compile("EveryCall");

    // Its sections span methods; and calls must count from code that is not instrumented.
    Command.Result result =
        Sandbox.succeed(sandbox.runWithAgent(device, 4, "-Dcoda.exclude=EveryCall*", "EveryCall"));

    assertThat(result.err()).doesNotContain("[coda] warning", "[coda] error");
    Map<String, Long> expected = new TreeMap<>();
    for (int rank = 0; rank < 4; rank++) {
      for (String line : Files.readAllLines(sandbox.file("expected-" + rank))) {
        String[] words = line.split(",", -1);
        for (int i = 0; i < METRICS.size(); i++) {
          add(expected, rank, words[1], METRICS.get(i), Long.parseLong(words[2 + i]));
        }
      }
    }
    assertThat(measured()).containsExactlyInAnyOrderEntriesOf(expected);
    Profile profile = sandbox.profile();
    assertThat(profile.select("//region[paradigm='mpi' and not(attr/@key='Coda::inferred')]/name"))
        .hasSize(60);
    assertThat(withRole(profile, "barrier")).containsExactly("MPI_Barrier");
    assertThat(withRole(profile, "one2all"))
        .containsOnly("MPI_Bcast", "MPI_Scatter", "MPI_Scatterv");
    assertThat(withRole(profile, "all2one"))
        .containsOnly("MPI_Reduce", "MPI_Gather", "MPI_Gatherv");
    assertThat(withRole(profile, "all2all")).hasSize(6).contains("MPI_Reduce_scatter");
    assertThat(withRole(profile, "other collective")).containsExactly("MPI_Scan");
    assertThat(withRole(profile, "point2point")).hasSize(29).contains("MPI_Send", "MPI_Wait");
  }

  @ParameterizedTest
  @ValueSource(strings = {"multicore", "niodev"})
  void aListenerHearsPeerTagRequestAndCommunicator(String device) throws IOException {
    compile("Listening");

    Sandbox.succeed(sandbox.runWithAgent(device, 2, "Listening"));

    assertThat(String.join("", Files.readAllLines(sandbox.file("heard-0"))))
        .isEqualTo(
            "(COMM_SPLIT 0[0, 1] -1 0 0)"
                + "(START sent 1[1, 0] 0 7 12 1)(WAIT completed 1)"
                + "(START sent 1[1, 0] 0 7 12 2)(WAIT completed 2)"
                + "(BCAST 0[0, 1] 1 0 8)");
    assertThat(String.join("", Files.readAllLines(sandbox.file("heard-1"))))
        .isEqualTo(
            "(COMM_SPLIT 0[0, 1] -1 0 0)"
                + "(IRECV posted 1[1, 0] -2 -2 1)(WAITALL received 1[1, 0] 1 7 12 1)"
                + "(PROBE probed 1[1, 0] 1 7)(RECV received 1[1, 0] 1 7 12 0)"
                + "(BCAST 0[0, 1] 1 16 8)");
  }

  @Test
  void userCodeInsideACallRecordsAndAFailingListenerHarmsNobody() {
    sandbox.withMain(
        """
        MPI.Init(args);
        io.codaprof.internal.mpj.probe.ProbeState.of(MPI.class).addListener(
            new io.codaprof.internal.mpj.probe.MpiListener() {
              public void collective(io.codaprof.internal.mpj.probe.MpiCall call,
                  io.codaprof.internal.mpj.probe.Communicator on, int root, long sent, long received,
                  io.codaprof.internal.mpj.probe.Collective arguments) {
                throw new IllegalStateException("broken");
              }
            });
        mpi.User_function merge = new mpi.User_function() {
          public void Call(Object in, int i, Object out, int o, int count, mpi.Datatype type) {
            Coda.region("merge").enter().close();
          }
        };
        MPI.COMM_WORLD.Reduce(new int[1], 0, new int[1], 0, 1, MPI.INT, new mpi.Op(merge, true), 0);
        MPI.COMM_WORLD.Barrier();
        MPI.Finalize();
        """);

    Command.Result result = Sandbox.succeed(sandbox.runWithAgent("multicore", 2, "Main"));

    assertThat(result.err()).containsOnlyOnce("could not be measured");
    assertThat(measured()).containsKeys("0 MPI_Reduce > merge visits", "1 MPI_Barrier visits");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Coda.finish(); MPI.Finalize();",
        // Without the device, Coda falls back on a clone of COMM_WORLD.
        "var dev = Class.forName(\"mpjdev.MPJDev\").getField(\"dev\"); Object own = dev.get(null);"
            + " dev.set(null, null); Coda.finish(); dev.set(null, own); MPI.Finalize();",
        "MPI.Finalize(); Coda.finish();",
        "MPI.Finalize(); MPI.Init(args); MPI.COMM_WORLD.Barrier(); MPI.Finalize();"
      })
  void finalizationIsRecordedOnceAndItsTrafficNever(String ending) {
    sandbox.withMain("MPI.Init(args);" + ending);

    Command.Result result = Sandbox.succeed(sandbox.runWithAgent("multicore", 2, "Main"));

    assertThat(result.err()).doesNotContain("Coda.finish", "[coda] error");
    assertThat(result.err().contains("what follows is not in it"))
        .isEqualTo(ending.contains("Init"));
    assertThat(measured())
        .isEqualTo(
            Map.of(
                "0 MPI_Init visits", 1L,
                "1 MPI_Init visits", 1L,
                "0 MPI_Finalize visits", 1L,
                "1 MPI_Finalize visits", 1L));
  }

  @Test
  void theThreadThatCallsInitIsTheInitialOne() {
    sandbox.withMain(
        """
        Coda.region("early").enter().close();
        Thread worker = new Thread(() -> { MPI.Init(args); MPI.Finalize(); });
        worker.start();
        worker.join();
        """);

    Sandbox.succeed(sandbox.runWithAgent("multicore", 2, "Main"));

    assertThat(measured()).containsKeys("0 MPI_Init visits", "1 MPI_Init visits");
  }

  @Test
  void aRankThatSkipsFinalizeIsNamedWhileTheOthersWaitInIt() {
    sandbox.withMain("MPI.Init(args); if (MPI.COMM_WORLD.Rank() == 0) MPI.Finalize();");

    Command.Result result = sandbox.runWithAgent("multicore", 2, "Main").run();

    assertThat(result.err())
        .contains("rank 1 returned from main without calling MPI.Finalize")
        .doesNotContain("Coda.finish");
    assertThat(result.status()).isEqualTo(1);
  }

  private void compile(String program) throws IOException {
    try (InputStream source = MpiIT.class.getResourceAsStream("/mpi/" + program + ".java")) {
      sandbox.withClass(program, new String(source.readAllBytes(), UTF_8));
    }
  }

  private static List<String> withRole(Profile profile, String role) {
    return profile.select("//region[paradigm='mpi' and role='" + role + "']/name");
  }

  /** All that is not zero in and below MPI calls, by call paths from which methods are left out. */
  private Map<String, Long> measured() {
    Map<String, Long> values = new TreeMap<>();
    for (String metric : METRICS) {
      for (Cell cell : CubeCheck.dump(sandbox.file("out/profile.cubex"), metric)) {
        List<String> steps = List.of(cell.belowRoot().split(" > ", -1));
        boolean method = steps.get(steps.size() - 1).contains(".");
        if (!metric.equals("visits") || (cell.path().contains("MPI_") && !method)) {
          String path = String.join(" > ", steps.stream().filter(s -> !s.contains(".")).toList());
          add(values, cell.rank(), path, metric, (long) cell.value());
        }
      }
    }
    return values;
  }

  private static void add(
      Map<String, Long> sums, int rank, String path, String metric, long value) {
    if (value != 0) {
      sums.merge(rank + " " + path + " " + metric, value, Long::sum);
    }
  }
}
