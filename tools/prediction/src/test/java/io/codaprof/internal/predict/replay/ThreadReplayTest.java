package io.codaprof.internal.predict.replay;

import static io.codaprof.internal.trace.ThreadLink.ARRIVE;
import static io.codaprof.internal.trace.ThreadLink.DEPART;
import static io.codaprof.internal.trace.ThreadLink.THREAD_BEGIN;
import static io.codaprof.internal.trace.ThreadLink.THREAD_END;
import static io.codaprof.internal.trace.ThreadLink.THREAD_JOIN;
import static io.codaprof.internal.trace.ThreadLink.THREAD_START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.internal.predict.machine.Machine;
import io.codaprof.internal.predict.machine.MachineFile;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.ThreadLink;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThreadReplayTest {
  private static final long MS = 1_000_000;
  private static final Offset<Double> EXACTLY = within(1e-7);
  private static final String FREE_NETWORK = "[network]\nlatency = 0\nbandwidth = 1e30\n";

  @TempDir Path directory;
  private String rest = FREE_NETWORK;

  @Test
  void tasksTakeAnyFreeThreadOfTheirPool() throws IOException {
    Trace trace = trace(2, steps(50, 4, 4, 10 * MS));
    assertThat(on(trace, 1).seconds()).isCloseTo(2, EXACTLY);
    assertThat(on(trace, 1).assumptions()).singleElement().asString().contains("cores_per_rank");
    assertThat(on(trace, 2).seconds()).isCloseTo(1, EXACTLY);
    assertThat(on(trace, 4).seconds()).isCloseTo(0.5, EXACTLY);
    assertThat(on(trace, 4).assumptions()).isEmpty();
    assertThat(on(trace, 4).tracedSeconds()).isCloseTo(2, EXACTLY);
    // Both ranks on the two traced cores.
    assertThat(on(trace, Machine.TRACED_CORES).seconds()).isCloseTo(2, EXACTLY);
  }

  @Test
  void onlyAPoolWithAThreadForEachTracedCoreGrows() throws IOException {
    Prediction grown = on(trace(1, steps(1, 12, 2, 10 * MS)), 6);
    assertThat(grown.seconds()).isCloseTo(0.02, EXACTLY);
    assertThat(grown.assumptions()).singleElement().asString().contains("2 threads", "gets 6");
    Prediction kept = on(trace(1, steps(1, 12, 3, 10 * MS)), 6);
    assertThat(kept.seconds()).isCloseTo(0.04, EXACTLY);
    assertThat(kept.assumptions()).singleElement().asString().contains("keep its 3 threads");
  }

  @Test
  void theCallerOfAParallelStreamTakesPartAndWaitsInNoRegion() throws IOException {
    Consumer<SyntheticThread> program =
        main -> {
          SyntheticThread worker = main.thread("ForkJoinPool.commonPool-worker-1");
          for (long task : List.of(main.handOver(), main.handOver(), main.handOver())) {
            worker.beginTask(task).work("part", 10 * MS).endTask(task);
          }
          main.work("part", 10 * MS).idleUntil(31 * MS).work("after", 5 * MS);
        };
    Trace trace = trace(1, program);
    assertThat(on(trace, 1).seconds()).isCloseTo(0.045, EXACTLY);
    assertThat(on(trace, 2).seconds()).isCloseTo(0.025, EXACTLY);
    assertThat(on(trace, 4).seconds()).isCloseTo(0.015, EXACTLY);
  }

  @Test
  void aRunLongerThanTheWindowIsExact() throws IOException {
    Prediction result = on(trace(1, steps(15_000, 4, 4, 1000)), 4);
    assertThat(result.seconds()).isCloseTo(0.015, EXACTLY);
    assertThat(result.ranks().get(0).seconds(Amount.READ_AHEAD)).isCloseTo(0, EXACTLY);
  }

  @Test
  void aFutureHoldsAlthoughItsReleaseIsLoggedAfterItsWaiterLeft() throws IOException {
    Consumer<SyntheticThread> program =
        main -> {
          long task = main.handOver();
          SyntheticThread worker = main.thread("pool-1").beginTask(task).work("a", 10 * MS);
          worker.idleUntil(30 * MS).link(ARRIVE, 7).endTask(task);
          waitIn(main, "Future.get", 11 * MS).link(DEPART, 7).work("b", 10 * MS);
        };
    assertThat(on(trace(1, program), 2).seconds()).isCloseTo(0.02, EXACTLY);
  }

  @Test
  void aBarrierDoesNotWaitForArrivalsAtItsNextOpening() throws IOException {
    // On one core, the thread that opens the barrier does its next step before the other wakes.
    Consumer<SyntheticThread> program =
        main -> {
          List<SyntheticThread> both = List.of(main, start(main, 5));
          main.compute(10 * MS).link(ARRIVE, 1);
          for (int step = 0; step < 10; step++) {
            SyntheticThread own = both.get((step + 1) % 2);
            long wakes = (2L * step + 1) * 10 * MS + step;
            if (step == 0) {
              own.idleUntil(wakes);
            } else {
              waitIn(own, "CyclicBarrier.await", wakes).link(DEPART, 1);
            }
            own.compute(10 * MS).link(ARRIVE, 1).link(DEPART, 1).compute(10 * MS).link(ARRIVE, 1);
          }
        };
    assertThat(on(trace(1, program), 2).seconds()).isCloseTo(0.11, EXACTLY);
  }

  @Test
  void aQueuesItemsAreTakenAsTheyCome() throws IOException {
    Consumer<SyntheticThread> program =
        main -> {
          SyntheticThread producer = start(main, 5);
          IntStream.range(0, 10).forEach(i -> producer.compute(10 * MS).link(ARRIVE, 1));
          for (int i = 0; i < 10; i++) {
            waitIn(main, "BlockingQueue.take", 100 * MS).link(DEPART, 1).compute(10 * MS);
          }
        };
    assertThat(on(trace(1, program), 2).seconds()).isCloseTo(0.11, EXACTLY);
  }

  @Test
  void anyThreadCommunicates() throws IOException {
    Consumer<SyntheticThread> program =
        main -> {
          SyntheticThread helper = start(main, 5);
          if (main.rank() == 0) {
            helper.compute(30 * MS).send(1, 0, 8, 0);
          } else {
            long request = main.compute(MS).irecv(0, 0, 8);
            helper.idleUntil(2 * MS).await(30 * MS, request).compute(20 * MS);
          }
          join(main.compute(10 * MS), helper.barrier(50 * MS), 5);
        };
    assertThat(on(trace(2, program), 2).seconds()).isCloseTo(0.05, EXACTLY);
    Trace stuck = trace(2, main -> join(main, start(main, 5).receive(1 - main.rank(), 0, 8, 9), 5));
    assertThatThrownBy(() -> on(stuck, 2)).hasMessageContainingAll("deadlock", "MPI_Recv");
  }

  @Test
  void sleepsAndPausesStayWhileLocksAreNamed() throws IOException {
    Consumer<SyntheticThread> program =
        main -> {
          waitIn(waitIn(main, "Thread.sleep", 100 * MS), "synchronized", 130 * MS);
          main.enter("a").compute(10 * MS).pause(140 * MS, 160 * MS).idleUntil(190 * MS).leave();
        };
    Prediction result = on(trace(1, program), 1);
    assertThat(result.seconds()).isCloseTo(0.13, EXACTLY);
    assertThat(result.ranks().get(0).seconds(Amount.LOCK_WAITS)).isCloseTo(0.03, EXACTLY);
    assertThat(result.ranks().get(0).seconds(Amount.COLLECTIONS)).isCloseTo(0.02, EXACTLY);
  }

  @Test
  void packingIsWorkButNeitherSpinningNorWhatTheNetworkStandsFor() throws IOException {
    rest = "[node]\nlatency = 0\nbandwidth = 1e6\n[network]\nlatency = 0\nbandwidth = 1e6\n";
    Consumer<SyntheticThread> program =
        main -> {
          if (main.rank() == 0) {
            main.enter(mpi("MPI_Send"))
                .writer()
                .send(0, 0, 0, 1, 0, 0, 1000, TraceEvent.Mode.STANDARD);
            main.compute(31 * MS).leave();
          } else {
            main.enter(mpi("MPI_Probe")).compute(500 * MS).leave();
            main.enter(mpi("MPI_Recv")).compute(21 * MS);
            main.writer().received(main.now(), 0, 0, 0, 0, 0, 1000);
            main.leave();
          }
        };
    Prediction result = on(trace(2, program), 1);
    assertThat(result.seconds()).isCloseTo(0.03 + 0.001 + 0.02, EXACTLY);
    assertThat(result.ranks().get(1).seconds(Amount.SPINNING_CALLS)).isCloseTo(0.5, EXACTLY);
  }

  @Property(tries = 60, seed = "20")
  void anyLinksReplayAndTheLedgersAddUp(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Consumer<SyntheticThread> program =
        main -> {
          List<SyntheticThread> all = new ArrayList<>(List.of(main));
          List.of("p-1", "p-2", "ForkJoinPool-1-worker-1").forEach(n -> all.add(main.thread(n)));
          for (int i = 0; i < 200; i++) {
            SyntheticThread own = all.get(random.nextInt(all.size()));
            own.work("a", random.nextInt(3) * MS);
            if (random.nextInt(4) == 0) {
              waitIn(own, "Future.get", own.now() + random.nextInt(3) * MS);
            }
            own.link(List.of(ThreadLink.values()).get(random.nextInt(10)), random.nextInt(4));
          }
        };
    directory = Files.createTempDirectory("replay");
    try {
      Prediction result = on(trace(1, program), 1 + random.nextInt(3));
      Prediction.Rank rank = result.ranks().get(0);
      double time = 0;
      double critical = 0;
      for (int path = 0; path < rank.paths().size(); path++) {
        time += rank.ledger().of(path).time;
        critical += rank.ledger().of(path).critical + rank.otherThreads().of(path).critical;
      }
      assertThat(time).isCloseTo(result.seconds(), EXACTLY);
      assertThat(critical).isCloseTo(result.seconds(), EXACTLY);
    } finally {
      try (Stream<Path> files = Files.walk(directory)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  /** Steps of tasks that the traced run did one after another, all on the pool's first thread. */
  private static Consumer<SyntheticThread> steps(int steps, int tasks, int threads, long nanos) {
    return main -> {
      List<SyntheticThread> pool =
          IntStream.range(0, threads).mapToObj(i -> main.thread("pool-1-thread-" + i)).toList();
      SyntheticThread worker = pool.get(0);
      for (int step = 0; step < steps; step++) {
        main.enter(RegionDef.of("user", "ExecutorService.invokeAll", RegionDef.ROLE_WAIT));
        for (long task : IntStream.range(0, tasks).mapToLong(i -> main.handOver()).toArray()) {
          worker.beginTask(task).work("task", nanos).endTask(task);
        }
        main.idleUntil(worker.now()).leave().barrier(0);
      }
    };
  }

  private static SyntheticThread start(SyntheticThread main, long id) {
    return main.link(THREAD_START, id).thread("helper").link(THREAD_BEGIN, id);
  }

  private static void join(SyntheticThread main, SyntheticThread other, long id) {
    waitIn(main, "Thread.join", other.link(THREAD_END, id).now()).link(THREAD_JOIN, id);
  }

  private static SyntheticThread waitIn(SyntheticThread own, String region, long until) {
    return own.enter(RegionDef.of("user", region, RegionDef.ROLE_WAIT)).idleUntil(until).leave();
  }

  private static RegionDef mpi(String name) {
    return RegionDef.of(RegionDef.PARADIGM_MPI, name, "point2point");
  }

  private Trace trace(int ranks, Consumer<SyntheticThread> program) throws IOException {
    Path run = Files.createTempDirectory(directory, "run");
    for (int rank = 0; rank < ranks; rank++) {
      Map<String, String> twoCores = Map.of(Attributes.AVAILABLE_PROCESSORS, "2");
      SyntheticThread.write(run, new Header("1", rank, ranks, 0, twoCores), program);
    }
    return Trace.open(run);
  }

  private Prediction on(Trace trace, int cores) throws IOException {
    String text = "format = 1\ncores_per_rank = " + Math.max(1, cores) + "\n" + rest;
    Machine machine = MachineFile.read(Files.writeString(directory.resolve("m.toml"), text));
    return Replay.run(trace, cores > 0 ? machine : machine.withCores(cores), directory);
  }
}
