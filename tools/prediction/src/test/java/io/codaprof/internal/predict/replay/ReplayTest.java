package io.codaprof.internal.predict.replay;

import static io.codaprof.internal.trace.TraceEvent.ANY;
import static io.codaprof.internal.trace.TraceEvent.BLOCKING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.internal.predict.Script;
import io.codaprof.internal.predict.machine.Machine;
import io.codaprof.internal.predict.machine.Processors;
import io.codaprof.internal.predict.network.Line;
import io.codaprof.internal.predict.network.SimpleNetwork;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.TraceEvent.Mode;
import io.codaprof.internal.trace.TraceEvent.Operation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
  private static final double LATENCY = 1e-3;
  private static final double BANDWIDTH = 1e6;
  private static final int EAGER = 5000;
  private static final Offset<Double> EXACTLY = within(1e-9);

  @TempDir Path directory;
  private Processors processors = Processors.of(1);
  private double overhead;

  @Test
  void pingPong() throws IOException {
    overhead = 2e-5;
    for (int bytes : new int[] {0, EAGER, EAGER + 1}) {
      double oneWay = 2 * overhead + (bytes > EAGER ? 3 : 1) * LATENCY + bytes / BANDWIDTH;
      Consumer<Script> program =
          own -> {
            for (int i = 0; i < 200; i++) {
              if (i % 2 == own.rank) {
                own.send(1 - own.rank, bytes);
              } else {
                own.receive(1 - own.rank);
              }
            }
          };
      assertThat(replay(2, program).seconds()).isCloseTo(200 * oneWay, EXACTLY);
    }
  }

  @Test
  void aPipelineFillsAndThenRunsAtOneItemAStage() throws IOException {
    Prediction result =
        replay(
            6,
            own -> {
              for (int item = 0; item < 500; item++) {
                if (own.rank > 0) {
                  own.receive(own.rank - 1);
                }
                own.work("stage", 0.01);
                if (own.rank < 5) {
                  own.send(own.rank + 1, 2000);
                }
              }
            });
    double stage = 0.01 + 2000 / BANDWIDTH;
    assertThat(result.seconds()).isCloseTo(5 * (stage + LATENCY) + 499 * stage + 0.01, EXACTLY);
  }

  @Test
  void collectivesTakeTheirClosedForms() throws IOException {
    double piece = 100 / BANDWIDTH;
    assertThat(collective(Operation.BARRIER, 0)).isCloseTo(4 * LATENCY, EXACTLY);
    for (Operation each :
        new Operation[] {
          Operation.BROADCAST, Operation.REDUCE, Operation.ALLREDUCE, Operation.SCAN
        }) {
      assertThat(collective(each, 100)).as("%s", each).isCloseTo(4 * (LATENCY + piece), EXACTLY);
    }
    for (Operation each :
        new Operation[] {Operation.SCATTER, Operation.GATHER, Operation.ALLGATHER}) {
      assertThat(collective(each, 100)).as("%s", each).isCloseTo(4 * LATENCY + 15 * piece, EXACTLY);
    }
    assertThat(collective(Operation.ALLTOALL, 100)).isCloseTo(15 * (LATENCY + piece), EXACTLY);
    assertThat(collective(Operation.SCATTERV, 100)).isCloseTo(LATENCY + 15 * piece, EXACTLY);
  }

  @Test
  void randomCollectivesMatchAndTheirTimesAddUp() throws IOException {
    overhead = 1e-5;
    for (int ranks = 1; ranks <= 13; ranks++) {
      int size = ranks;
      Prediction result =
          replay(
              size,
              own -> {
                Random shared = new Random(size);
                Random mine = new Random(31L * size + own.rank);
                for (int i = 0; i < 96; i++) {
                  own.work("w" + mine.nextInt(3), mine.nextDouble() / 100);
                  long bytes = shared.nextBoolean() ? 8 : 2 * EAGER;
                  own.collective(
                      List.of(Operation.values()).get(i % 12),
                      own.world,
                      shared.nextInt(size),
                      bytes);
                }
              });
      double critical = 0;
      for (Prediction.Rank rank : result.ranks()) {
        double time = 0;
        for (int path = 0; path < rank.paths().size(); path++) {
          RankTotals.Entry entry = rank.ledger().of(path);
          assertThat(entry.waiting).isBetween(0.0, entry.time + 1e-12);
          time += entry.time;
          critical += entry.critical;
        }
        assertThat(time).isCloseTo(result.seconds(), EXACTLY);
      }
      assertThat(critical).isCloseTo(result.seconds(), EXACTLY);
    }
  }

  @Test
  void groupsDoNotWaitForEachOther() throws IOException {
    Prediction result =
        replay(
            4,
            own -> {
              own.work("work", own.rank == 3 ? 1 : 0);
              int low = own.rank % 2;
              own.collective(Operation.BARRIER, own.group(5, low + 2, low), 0, 0);
            });
    assertThat(entry(result, 0, "MPI_BARRIER").time).isCloseTo(LATENCY, EXACTLY);
    assertThat(entry(result, 1, "MPI_BARRIER").waiting).isCloseTo(1, EXACTLY);
    assertThat(entry(result, 0, "MPI_Finalize").waiting).isCloseTo(1, EXACTLY);
  }

  @Test
  void aLateSenderIsOnTheCriticalPathAndItsReceiverIsNot() throws IOException {
    Prediction result =
        replay(
            2,
            own -> {
              own.work("before", own.rank == 0 ? 3 : 1);
              if (own.rank == 0) {
                own.send(1, 1000);
              } else {
                own.receive(0);
                own.work("after", 2);
              }
            });
    assertThat(entry(result, 1, "MPI_Recv").waiting).isCloseTo(2, EXACTLY);
    assertThat(entry(result, 1, "MPI_Recv").critical).isCloseTo(2 * LATENCY, EXACTLY);
    assertThat(entry(result, 1, "MPI_Recv").bytesReceived).isEqualTo(1000);
    assertThat(entry(result, 0, "before").critical).isEqualTo(3);
    assertThat(entry(result, 1, "before").critical).isZero();
    assertThat(entry(result, 1, "after").critical).isEqualTo(2);
  }

  @Test
  void onlyARendezvousWaitsForALateReceiver() throws IOException {
    assertThat(sendToALateReceiver(Mode.STANDARD, EAGER).time).isCloseTo(0.005, EXACTLY);
    assertThat(sendToALateReceiver(Mode.STANDARD, EAGER + 1).waiting).isCloseTo(1, EXACTLY);
    assertThat(sendToALateReceiver(Mode.SYNCHRONOUS, 0).time).isCloseTo(1 + LATENCY, EXACTLY);
    assertThat(sendToALateReceiver(Mode.BUFFERED, 10 * EAGER).time).isZero();
  }

  @Test
  void workHidesANonBlockingExchange() throws IOException {
    for (double work : new double[] {0.01, 1}) {
      Prediction result =
          replay(
              2,
              own -> {
                own.call("MPI_Irecv", new TraceEvent.Receive(3, 1 - own.rank, 0, 1));
                own.call(
                    "MPI_Isend",
                    new TraceEvent.Send(3, 1 - own.rank, 0, 2, 100_000, Mode.STANDARD));
                own.work("interior", work);
                own.call(
                    "MPI_Waitall",
                    new TraceEvent.Completion(1, 1 - own.rank, 0),
                    new TraceEvent.Completion(2, 0, 0));
              });
      assertThat(result.seconds()).isCloseTo(Math.max(work, 0.1 + 3 * LATENCY), EXACTLY);
    }
  }

  @Test
  void wildcardsMatchAsRecordedAndProbesWait() throws IOException {
    Prediction result =
        replay(
            3,
            own -> {
              if (own.rank == 0) {
                own.call("MPI_Irecv", new TraceEvent.Receive(3, ANY, ANY, 1));
                own.call("MPI_Probe", new TraceEvent.Probe(3, 1, 0));
                own.call("MPI_Wait", new TraceEvent.Completion(1, 2, 0));
                own.receive(1);
                own.call("MPI_Irecv", new TraceEvent.Receive(3, ANY, ANY, 2));
              } else {
                own.work("work", own.rank);
                own.send(0, 1000L * own.rank);
              }
            });
    assertThat(entry(result, 0, "MPI_Probe").time).isCloseTo(1 + LATENCY, EXACTLY);
    assertThat(entry(result, 0, "MPI_Wait").bytesReceived).isEqualTo(2000);
    assertThat(entry(result, 0, "MPI_Recv").time).isZero();
  }

  @Test
  void aRegionsSpeedHoldsForItsCallees() throws IOException {
    processors = new Processors(2, List.of(new Processors.Rule("solve", 10, "here")));
    Consumer<Script> program =
        own -> {
          own.work("main/solve/kernel", 1);
          own.work("main/kernel", 1);
          own.work("main", 4);
        };
    assertThat(replay(1, program).seconds()).isCloseTo(0.1 + 0.5 + 2, EXACTLY);
  }

  @Test
  void aSenderFarAheadPausesOnlyWhileThatHelps() throws IOException {
    Prediction result =
        replay(
            2,
            own -> {
              for (int i = 0; i < 1000; i++) {
                own.send(1 - own.rank, 1000);
              }
              for (int i = 0; i < 1000; i++) {
                own.receive(1 - own.rank);
              }
            });
    assertThat(result.seconds()).isCloseTo(1 + LATENCY, EXACTLY);
  }

  @Test
  void aDeadlockNamesItsRanksAndCalls() {
    Consumer<Script> headToHead =
        own -> {
          if (own.rank > 0) {
            own.send(3 - own.rank, EAGER + 1);
          }
          own.receive(own.rank == 0 ? 1 : 3 - own.rank);
        };
    assertThatThrownBy(() -> replay(3, headToHead))
        .hasMessageStartingWith(
            "the run would deadlock: rank 1, in MPI_Send (visit 1), waits for rank 2 to receive 5001")
        .hasMessageContaining("rank 2, in MPI_Send")
        .hasMessageContaining("eager_limit");
    Consumer<Script> alone =
        own -> {
          if (own.rank == 1) {
            own.collective(Operation.BARRIER, own.world, 0, 0);
          }
        };
    assertThatThrownBy(() -> replay(2, alone))
        .hasMessageContaining("rank 1, in MPI_BARRIER")
        .hasMessageContaining("rank 0 has reached MPI.Finalize()");
  }

  @Test
  void aLogThatIsCutShortOrRefusedNamesItsRank() {
    Consumer<Script> crash =
        own -> {
          own.call("MPI_Irecv", new TraceEvent.Receive(3, ANY, ANY, 1));
          own.call(
              "MPI_Ssend", new TraceEvent.Send(3, 1 - own.rank, 0, BLOCKING, 0, Mode.SYNCHRONOUS));
          own.crash();
        };
    assertThatThrownBy(() -> replay(2, crash))
        .hasMessageContaining("the log of rank 0 is cut short after MPI_Ssend (visit 1)");
    assertThatThrownBy(() -> replay(1, own -> own.thread.log().refuse("No.")))
        .hasMessage("rank 0 cannot be replayed: No.");
  }

  private RankTotals.Entry sendToALateReceiver(Mode mode, int bytes) throws IOException {
    Consumer<Script> program =
        own -> {
          if (own.rank == 0) {
            own.call("send", new TraceEvent.Send(3, 1, 0, BLOCKING, bytes, mode));
          } else {
            own.work("late", 1);
            own.receive(0);
          }
        };
    return entry(replay(2, program), 0, "send");
  }

  private double collective(Operation operation, int bytes) throws IOException {
    return replay(16, own -> own.collective(operation, own.world, 5, bytes)).seconds();
  }

  private Prediction replay(int ranks, Consumer<Script> program) throws IOException {
    Trace trace = Script.trace(directory, ranks, program);
    Line line = new Line(LATENCY, BANDWIDTH);
    Machine.Wiring wiring = size -> new SimpleNetwork(rank -> rank, line, line);
    return Replay.run(trace, new Machine("test", processors, overhead, EAGER, wiring), directory);
  }

  private static RankTotals.Entry entry(Prediction result, int rank, String region) {
    CallPaths paths = result.ranks().get(rank).paths();
    int path = 0;
    while (!paths.region(path).name().equals(region)) {
      path++;
    }
    return result.ranks().get(rank).ledger().of(path);
  }
}
