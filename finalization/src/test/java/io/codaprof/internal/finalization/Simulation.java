package io.codaprof.internal.finalization;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.KeptProcesses;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.unification.InProcessNetwork;
import io.codaprof.internal.unification.Transport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** A finalization with one thread per rank. Tests replace the parts that they are about. */
final class Simulation {
  final InProcessNetwork network;
  final Path file;
  final AtomicInteger freezes = new AtomicInteger();
  Duration timeout = Duration.ofMinutes(2);
  Duration patience = Duration.ofMinutes(3);
  boolean compress;
  KeptProcesses keeping = KeptProcesses.ALL;
  IntFunction<KeptProcesses> keepingOf = rank -> keeping;
  IntFunction<ProcessProfile> profiles = Profiles::random;
  IntFunction<Map<String, String>> settings = rank -> Map.of();
  UnaryOperator<Transport> wire = transport -> transport;
  IntConsumer beforeArrival = rank -> {};
  IntConsumer whileWaiting = rank -> {};
  IntConsumer afterReturn = rank -> {};

  private final int size;

  Simulation(int size, Path directory) {
    this.size = size;
    network = new InProcessNetwork(size);
    file = directory.resolve("profile.cubex");
  }

  /** Round-robin, so that the order of the system tree is not that of the ranks. */
  static List<Level> place(int rank) {
    return List.of(new Level("machine", "cluster"), new Level("node", "node" + rank % 3));
  }

  List<RankProfile> processes() {
    List<RankProfile> processes = new ArrayList<>();
    for (int rank = 0; rank < size; rank++) {
      processes.add(new RankProfile(rank, place(rank), profiles.apply(rank)));
    }
    return processes;
  }

  /** Fails if a rank hangs, or reports success before the file is there. */
  List<Outcome> run() throws InterruptedException {
    Outcome[] outcomes = new Outcome[size];
    AtomicInteger early = new AtomicInteger();
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      int rank = i;
      Runnable body =
          () -> {
            beforeArrival.accept(rank);
            outcomes[rank] = finish(rank);
            early.addAndGet(outcomes[rank].succeeded() && !Files.exists(file) ? 1 : 0);
            afterReturn.accept(rank);
          };
      Thread thread = new Thread(null, body, "rank " + rank, 256 << 10);
      thread.setDaemon(true);
      thread.start();
      threads.add(thread);
    }
    for (Thread thread : threads) {
      thread.join(patience.toMillis());
      assertThat(thread.isAlive()).as("%s hangs", thread.getName()).isFalse();
    }
    assertThat(early).hasValue(0);
    return Arrays.asList(outcomes);
  }

  Summary succeed() throws InterruptedException {
    List<Outcome> outcomes = run();
    assertThat(outcomes).allSatisfy(outcome -> assertThat(outcome.failure()).isEmpty());
    assertThat(outcomes.subList(1, size)).allMatch(outcome -> outcome.summary().isEmpty());
    assertThat(freezes).hasValue(size);
    assertThat(network.inFlight()).isZero();
    assertThat(file.getParent().toFile().list()).containsExactly("profile.cubex");
    return outcomes.get(0).summary().orElseThrow();
  }

  /** The message, which must be the same on all ranks. */
  String fail() throws InterruptedException {
    List<String> messages =
        run().stream().map(outcome -> outcome.failure().orElse("success")).distinct().toList();
    assertThat(messages).hasSize(1).doesNotContain("success");
    return messages.get(0);
  }

  private Outcome finish(int rank) {
    Map<String, String> facts = Map.of("from", "rank " + rank);
    return Finalization.run(
        wire.apply(network.transport(rank)),
        new FinalizationRole(
            Aggregation.NONE,
            keepingOf.apply(rank),
            compress,
            timeout,
            settings.apply(rank),
            facts,
            place(rank)),
        new Participant() {
          @Override
          public ProcessProfile freeze() {
            freezes.incrementAndGet();
            return profiles.apply(rank);
          }

          @Override
          public Path target() {
            assertThat(rank).isZero();
            return file;
          }

          @Override
          public void stillWaiting(Duration soFar, int[] absent) {
            whileWaiting.accept(rank);
          }
        });
  }
}
