package io.codaprof.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.internal.predict.replay.Amount;
import io.codaprof.internal.predict.replay.Prediction;
import io.codaprof.internal.predict.replay.RankTotals;
import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.CubeCheck;
import io.codaprof.internal.testing.CubeCheck.Cell;
import io.codaprof.internal.trace.TraceEvent;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The logs of real runs replay, and say what the profile says. */
@Tag("every-jdk")
class TraceIT extends EndToEnd {
  @ParameterizedTest
  @ValueSource(strings = {"multicore", "niodev", "hybdev"})
  void everyCallReplaysWithTheVisitsAndBytesOfTheProfile(String device) throws IOException {
    try (InputStream source = TraceIT.class.getResourceAsStream("/mpi/EveryCall.java")) {
      sandbox.withClass("EveryCall", new String(source.readAllBytes(), UTF_8));
    }
    Command.Result result =
        Sandbox.succeed(
            sandbox.runWithAgent(device, 4, "--trace", "--exclude", "EveryCall*", "EveryCall"));
    Logs logs = new Logs(sandbox);
    assertThat(result.err())
        .doesNotContain("[coda] warning", "[coda] error")
        .containsOnlyOnce("are in " + logs.trace().folder());

    Map<String, Long> profiled = new TreeMap<>();
    for (String metric : List.of("visits", "bytes_sent", "bytes_received")) {
      for (Cell cell : CubeCheck.dump(sandbox.file("out/profile.cubex"), metric)) {
        if (!cell.belowRoot().isEmpty()) {
          add(profiled, cell.rank() + " " + cell.belowRoot() + " " + metric, (long) cell.value());
        }
      }
    }
    assertThat(countsOf(logs.replay(-1))).containsExactlyInAnyOrderEntriesOf(profiled);
    assertThat(countsOf(logs.replay(1 << 20))).containsExactlyInAnyOrderEntriesOf(profiled);

    assertThat(logs.events(0, "persistent > MPI_Startall", TraceEvent.Send.class))
        .extracting(send -> send.mode().name())
        .containsExactly("STANDARD", "SYNCHRONOUS", "STANDARD", "BUFFERED");
    assertThat(logs.events(1, "collectives", TraceEvent.Collective.class))
        .extracting(each -> each.operation() + " " + each.bytes() + Arrays.toString(each.sizes()))
        .containsExactly(
            "BARRIER 0[]",
            "BROADCAST 12[]",
            "GATHER 12[]",
            "GATHERV 8[4, 8, 12, 16]",
            "SCATTER 12[]",
            "SCATTERV 8[4, 8, 12, 16]",
            "ALLGATHER 12[]",
            "ALLGATHER 8[4, 8, 12, 16]",
            "ALLTOALL 20[]",
            "ALLTOALL 0[4, 8, 12, 16]",
            "REDUCE 12[]",
            "ALLREDUCE 12[]",
            "REDUCE_SCATTER 0[4, 8, 12, 16]",
            "SCAN 12[]");
    assertThat(logs.events(0, "object collective > MPI_Bcast", TraceEvent.Collective.class))
        .singleElement()
        .matches(each -> each.bytes() > 0 && each.bytes() == each.sent());
  }

  @Test
  void wildcardsOnOtherCommunicatorsNameRanksOfTheWorld() throws IOException {
    sandbox.withMain(
        """
        MPI.Init(args);
        int rank = MPI.COMM_WORLD.Rank();
        int[] one = new int[1];
        mpi.Intracomm reversed = MPI.COMM_WORLD.Split(0, 3 - rank);
        if (rank == 3) {
          reversed.Irecv(one, 0, 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG).Wait();
          reversed.Probe(MPI.ANY_SOURCE, MPI.ANY_TAG);
          reversed.Recv(one, 0, 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
        } else if (rank == 1) {
          reversed.Send(one, 0, 1, MPI.INT, 0, 7);
          reversed.Send(one, 0, 1, MPI.INT, 0, 8);
        }
        mpi.Intracomm half = MPI.COMM_WORLD.Split(rank / 2, rank);
        mpi.Intercomm across = MPI.COMM_WORLD.Create_intercomm(half, 0, rank < 2 ? 2 : 0, 5);
        if (rank == 0) across.Send(one, 0, 1, MPI.INT, 0, 9);
        if (rank == 2) across.Recv(one, 0, 1, MPI.INT, 0, 9);
        try {
          MPI.COMM_WORLD.Send(one, 0, 1, MPI.INT, MPI.PROC_NULL, 1);
        } catch (mpi.MPIException unsupported) {}
        MPI.Finalize();
        """);
    Sandbox.succeed(sandbox.mpjrunWithoutCoda("multicore", 4, Sandbox.AGENT + "=trace=on", "Main"));
    Logs logs = new Logs(sandbox);
    assertThat(logs.events(3, "", TraceEvent.Completion.class))
        .containsExactly(new TraceEvent.Completion(1, 1, 7));
    assertThat(logs.events(3, "", TraceEvent.Receive.class))
        .extracting(each -> each.peer() + " " + each.tag())
        .containsExactly("1 7", "1 8");
    assertThat(logs.events(3, "", TraceEvent.Probe.class))
        .singleElement()
        .matches(p -> p.peer() == 1);
    assertThat(logs.events(0, "", TraceEvent.Send.class))
        .singleElement()
        .matches(s -> s.peer() == 2);
    assertThat(logs.replay(-1).seconds()).isPositive();
  }

  @Test
  void blocksAreCpuTimeAndSleepsAndThreadsAreReplayed() throws IOException {
    sandbox
        .withClass(
            "Load",
            """
            public class Load {
              public static void burn(long millis) {
                var threads = java.lang.management.ManagementFactory.getThreadMXBean();
                long end = threads.getCurrentThreadCpuTime() + millis * 1_000_000;
                while (threads.getCurrentThreadCpuTime() < end) {}
              }
            }
            """)
        .withMain(
            """
            MPI.Init(args);
            try (var scope = Coda.region("burning").enter()) { Load.burn(100); }
            try (var scope = Coda.region("sleeping").enter()) { Thread.sleep(600); }
            try (var scope = Coda.region("polling").enter()) {
              for (int i = 0; i < 20_000; i++) MPI.COMM_WORLD.Iprobe(0, 1);
              for (int i = 0; i < 50; i++) { Load.burn(1); MPI.COMM_WORLD.Iprobe(0, 1); }
            }
            if (MPI.COMM_WORLD.Rank() == 0) {
              Thread helper = new Thread(() -> Load.burn(200));
              helper.start();
              helper.join();
            }
            MPI.Finalize();
            """);
    Sandbox.succeed(
        sandbox
            .runWithAgent("multicore", 2, "Main")
            .env("CODA_TRACE", "on")
            .env("CODA_METRICS", "jvm:::cpu_time"));
    Logs logs = new Logs(sandbox);
    assertThat(millis(logs, "burning > Load.burn")).isBetween(99L, 300L);
    assertThat(millis(logs, "sleeping")).isLessThan(200);
    assertThat(millis(logs, "polling > Load.burn")).isGreaterThanOrEqualTo(49);
    assertThat(logs.events(0, "MPI_Iprobe", TraceEvent.Work.class))
        .singleElement()
        .matches(work -> work.nanos() == 0 && work.visits() == 20_050);
    assertThat(logs.events(0, "", TraceEvent.Call.class)).hasSize(1);

    List<Prediction.Rank> ranks = logs.replay(-1).ranks();
    assertThat(ranks.get(0).workNanos()).isGreaterThanOrEqualTo(340_000_000);
    assertThat(ranks.get(1).otherThreads().isEmpty()).isTrue();
    assertThat(ranks.get(1).seconds(Amount.SLEEP_AND_IO)).isGreaterThan(0.4);
    assertThat(CubeCheck.dump(sandbox.file("out/profile.cubex"), "jvm:::cpu_time"))
        .anyMatch(cell -> cell.path().contains("burning > Load.burn") && cell.value() > 0.099);
  }

  @Test
  void workInSmallSlicesBetweenPollsIsInTheLogOrInItsEnd() throws IOException {
    sandbox.withMain(
        """
        MPI.Init(args);
        var threads = java.lang.management.ManagementFactory.getThreadMXBean();
        for (int i = 0; i < 50_000; i++) {
          long end = threads.getCurrentThreadCpuTime() + 4_000;
          while (threads.getCurrentThreadCpuTime() < end) {}
          MPI.COMM_WORLD.Iprobe(0, 1);
        }
        MPI.Finalize();
        """);
    Sandbox.succeed(sandbox.runWithAgent("multicore", 1, "--trace", "Main"));
    Prediction.Rank rank = new Logs(sandbox).replay(-1).ranks().get(0);
    assertThat(rank.workNanos() + rank.end().spinNanos()).isGreaterThan(100_000_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "Coda.finish() | another thread than the one that called MPI.Init() ended",
        "java.lang.management.ManagementFactory.getThreadMXBean().setThreadCpuTimeEnabled(false)"
            + " | the JVM does not tell the CPU time"
      })
  void whatCannotBeReplayedIsRefusedAndTheJobGoesOn(String deed, String cause) {
    sandbox.withMain(
        """
        MPI.Init(args);
        Thread helper = new Thread(() -> %s, "helper");
        helper.start();
        helper.join();
        MPI.COMM_WORLD.Barrier();
        MPI.Finalize();
        """
            .formatted(deed));
    String reason = "cannot be replayed: " + cause;
    String err = Sandbox.succeed(sandbox.runWithAgent("multicore", 2, "--trace", "Main")).err();
    assertThat(err.lines().filter(line -> line.contains(reason))).hasSize(1);
    assertThat(sandbox.file("out/profile.cubex")).exists();
    assertThatThrownBy(() -> new Logs(sandbox).replay(-1)).hasMessageContaining(reason);
  }

  private static long millis(Logs logs, String path) throws IOException {
    List<TraceEvent.Work> blocks = logs.events(0, path, TraceEvent.Work.class);
    assertThat(blocks).isNotEmpty();
    return blocks.stream().mapToLong(TraceEvent.Work::nanos).sum() / 1_000_000;
  }

  private static Map<String, Long> countsOf(Prediction prediction) {
    Map<String, Long> counts = new TreeMap<>();
    for (int number = 0; number < prediction.ranks().size(); number++) {
      Prediction.Rank rank = prediction.ranks().get(number);
      for (int path = 1; path < rank.paths().size(); path++) {
        String name = number + " " + Logs.nameOf(rank.paths(), path);
        RankTotals.Entry entry = rank.ledger().of(path);
        add(counts, name + " visits", entry.visits);
        add(counts, name + " bytes_sent", entry.bytesSent);
        add(counts, name + " bytes_received", entry.bytesReceived);
      }
    }
    return counts;
  }

  private static void add(Map<String, Long> sums, String key, long value) {
    if (value != 0) {
      sums.merge(key, value, Long::sum);
    }
  }
}
