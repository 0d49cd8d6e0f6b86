package io.codaprof.internal.finalization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.codaprof.internal.cube.WriteFaults;
import io.codaprof.internal.finalization.FaultyNetwork.Fault;
import io.codaprof.internal.finalization.FaultyNetwork.Step;
import io.codaprof.internal.profile.KeptProcesses;
import io.codaprof.internal.profile.ProcessProfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Fails every send, receive and write of one finalization in turn. */
class FaultInjectionTest {
  private static final int RANKS = 5;
  private static final int JOBS_AT_ONCE = 24;
  private static final String EARLIER = "earlier.cubex";

  /** The values of rank 1 take two frames, and so a credit. */
  private static final List<ProcessProfile> PROFILES =
      IntStream.range(0, RANKS)
          .mapToObj(rank -> rank == 1 ? Profiles.wide(60, 150) : Profiles.random(rank))
          .toList();

  @TempDir Path directory;
  private KeptProcesses keeping = KeptProcesses.ALL;

  @AfterEach
  void mendTheDisk() {
    WriteFaults.inject(null);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "FORGED")
  void everySendAndReceive(Fault fault) throws Exception {
    Simulation healthy = job();
    List<Step> steps = stepsOf(healthy);
    assertThat(steps).hasSize(2 * (10 * (RANKS - 1) + 2));
    List<Integer> right = Tap.members(healthy.file);
    List<Callable<?>> trials = new ArrayList<>();
    for (Step step : steps) {
      if (!step.sending() && !fault.hasSides()) {
        continue;
      }
      long seed = trials.size();
      trials.add(
          () -> {
            Trial trial = strike(step, fault, seed);
            trial.check();
            if (Files.exists(trial.job.file)) {
              assertThat(Tap.members(trial.job.file)).as(trial.name).isEqualTo(right);
            }
            return null;
          });
    }
    runAll(trials);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "FORGED")
  void sendsWhileProcessesAreSelected(Fault fault) throws Exception {
    keeping = Behaviours.keeping("2");
    List<Step> sends = stepsOf(job()).stream().filter(Step::sending).toList();
    assertThat(sends.size()).isGreaterThan(20 * (RANKS - 1));
    List<Callable<?>> trials = new ArrayList<>();
    // Each kind of fault strikes a third of the steps.
    for (int i = fault.name().length() % 3; i < sends.size(); i += 3) {
      Step step = sends.get(i);
      trials.add(() -> strike(step, fault, step.frame()).check());
    }
    runAll(trials);
  }

  /** No check can tell a forged name or value from a true one, so the file may differ. */
  @Test
  void forgedFrames() throws Exception {
    List<Step> steps = stepsOf(job());
    List<Callable<?>> trials = new ArrayList<>();
    for (int round = 0; round < Integer.getInteger("fuzz.rounds", 12); round++) {
      for (Step step : steps) {
        long seed = trials.size() * 0x9E3779B97F4A7C15L;
        // A child's frames from its arrival to its labels.
        if (step.sending() && step.peer() < step.rank() && step.frame() > 1 && step.frame() < 6) {
          trials.add(() -> strike(step, Fault.FORGED, seed).check());
        }
      }
    }
    runAll(trials);
  }

  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void everyWrite(boolean compress, boolean outOfMemory) throws Exception {
    AtomicInteger writes = new AtomicInteger();
    WriteFaults.inject(file -> writes.incrementAndGet());
    Simulation healthy = job();
    healthy.compress = compress;
    healthy.run();
    assertThat(writes).hasValueGreaterThan(2 * RANKS);
    for (int victim = 0; victim < writes.get(); victim++) {
      AtomicInteger untilFault = new AtomicInteger(victim);
      WriteFaults.inject(
          file -> {
            if (untilFault.getAndDecrement() != 0) {
              return;
            } else if (outOfMemory) {
              throw new OutOfMemoryError("injected");
            }
            throw new IOException("injected");
          });
      Simulation job = job();
      job.compress = compress;
      assertThat(job.fail())
          .startsWith(outOfMemory ? "rank 0 ran out of memory" : "rank 0 could not write")
          .contains("injected");
      assertThat(job.network.inFlight()).isZero();
      assertThat(job.file.getParent().toFile().list()).as("write " + victim).containsOnly(EARLIER);
    }
  }

  private record Trial(String name, Simulation job, List<Outcome> outcomes) {
    Trial check() {
      boolean written = outcomes.get(0).succeeded();
      for (Outcome outcome : outcomes) {
        if (outcome.succeeded()) {
          assertThat(written).as(name).isTrue();
          continue;
        }
        String message = outcome.failure().orElseThrow();
        assertThat(message)
            .as(name)
            .containsPattern("rank \\d|ranks|different roots")
            .endsWith(".")
            .doesNotContain("failed unexpectedly", "could not write");
        if (written) {
          assertThat(message).as(name).contains("The profile may exist");
        }
      }
      assertThat(job.file.getParent().toFile().list())
          .as(name)
          .containsOnly(EARLIER, written ? "profile.cubex" : EARLIER);
      assertThat(job.file.resolveSibling(EARLIER)).hasContent(EARLIER);
      return this;
    }
  }

  /** On a busy machine a short timeout may end the job before the step, so it grows. */
  private Trial strike(Step step, Fault fault, long seed) throws Exception {
    String name = fault + " at " + step + " with seed " + seed;
    for (long millis = 150; millis < 20_000; millis *= 2) {
      FaultyNetwork network = new FaultyNetwork(step, fault, seed);
      Simulation job = job();
      job.timeout = Duration.ofMillis(millis);
      job.wire = network::wrap;
      try {
        Trial trial = new Trial(name, job, job.run());
        if (network.struck()) {
          return trial;
        }
      } catch (AssertionError e) {
        throw new AssertionError(name, e);
      }
    }
    throw new AssertionError(name + " was never reached");
  }

  private static List<Step> stepsOf(Simulation job) throws InterruptedException {
    FaultyNetwork network = FaultyNetwork.healthy();
    job.wire = network::wrap;
    assertThat(job.run()).allMatch(Outcome::succeeded);
    return network.steps();
  }

  private Simulation job() throws IOException {
    Path own = Files.createTempDirectory(directory, "job");
    Files.writeString(own.resolve(EARLIER), EARLIER);
    Simulation job = new Simulation(RANKS, own);
    job.profiles = PROFILES::get;
    job.keeping = keeping;
    job.patience = Duration.ofMinutes(1);
    return job;
  }

  /** Most trials only wait for a timeout. */
  private static void runAll(List<Callable<?>> trials) {
    ExecutorService pool = Executors.newFixedThreadPool(JOBS_AT_ONCE);
    try {
      List<Future<?>> results = new ArrayList<>();
      trials.forEach(trial -> results.add(pool.submit(trial)));
      assertAll(results.stream().map(result -> result::get));
    } finally {
      pool.shutdownNow();
    }
  }
}
