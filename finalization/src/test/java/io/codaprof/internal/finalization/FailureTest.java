package io.codaprof.internal.finalization;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTest {
  private static final int ARRIVAL_PHASE = 1;
  private static final int VALUES_PHASE = 5;

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(ints = {0, 4, 7})
  void aFailedRankIsNamedEverywhere(int failing) throws Exception {
    Simulation job = new Simulation(8, directory);
    job.profiles =
        rank -> {
          if (rank == failing) {
            throw new OutOfMemoryError("Java heap space");
          }
          return Profiles.wide(8, 2000);
        };
    assertThat(job.fail()).contains("rank " + failing + " ran out of memory", "-Xmx");
    assertThat(job.network.inFlight()).isZero();
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void mismatchedSettingsAreNamed() throws Exception {
    Simulation job = new Simulation(7, directory);
    job.settings = rank -> Map.of("CODA_COMPRESS", rank == 5 ? "on" : "off");
    assertThat(job.fail()).contains("CODA_COMPRESS: rank 4 has 'off', rank 5 has 'on'");
    assertThat(job.freezes).hasValue(0);
    assertThat(job.network.inFlight()).isZero();
  }

  @Test
  void anEarlierFileStays() throws Exception {
    Simulation job = new Simulation(3, directory);
    Files.writeString(job.file, "earlier");
    assertThat(job.fail()).contains("rank 0 could not write", job.file.toString());
    assertThat(job.file).hasContent("earlier");
  }

  @Test
  void aSilentRankIsNamedEverywhereAndFailsWhenItWakes() throws Exception {
    Simulation job = new Simulation(8, directory);
    job.timeout = Duration.ofSeconds(2);
    CountDownLatch othersReturned = new CountDownLatch(7);
    job.afterReturn = rank -> othersReturned.countDown();
    job.profiles =
        rank -> {
          if (rank == 4) {
            await(othersReturned);
          }
          return Profiles.random(rank);
        };
    List<String> messages = job.run().stream().map(each -> each.failure().orElseThrow()).toList();
    String silence = messages.get(0);
    assertThat(silence).startsWith("rank 4 gave no sign of life for 2.0").endsWith("CODA_TIMEOUT.");
    assertThat(messages.subList(0, 5)).containsOnly(silence);
    // The ranks behind the silent one have sent everything, and cannot know what became of it.
    assertThat(messages.subList(5, 8))
        .containsOnly(
            silence + " The profile may exist all the same: look in the experiment directory.");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void aLateRankIsNoFailure() throws Exception {
    Simulation job = new Simulation(7, directory);
    job.timeout = Duration.ofSeconds(2);
    CountDownLatch reminders = new CountDownLatch(4);
    job.whileWaiting =
        rank -> {
          if (rank == 1) {
            assertThat(job.freezes).hasValue(0);
            reminders.countDown();
          }
        };
    job.beforeArrival = rank -> await(rank == 4 ? reminders : new CountDownLatch(0));
    job.succeed();
  }

  @Test
  void aSlowStreamKeepsEveryoneWaitingBeyondTheTimeout() throws Exception {
    Simulation job = new Simulation(8, directory);
    job.timeout = Duration.ofSeconds(2);
    job.profiles = rank -> Profiles.wide(rank == 1 ? 40 : 1, 2000);
    AtomicInteger delays = new AtomicInteger();
    job.wire =
        transport ->
            Tap.sends(
                transport,
                (peer, frame) -> {
                  if (transport.rank() == 1 && frame[5] == VALUES_PHASE) {
                    delays.incrementAndGet();
                    sleep(250);
                  }
                  return frame;
                });
    job.succeed();
    assertThat(job.timeout).isLessThan(Duration.ofMillis(250L * delays.get()));
  }

  @Test
  void aPendingInterruptCostsNothingAndIsKept() throws Exception {
    Simulation job = new Simulation(3, directory);
    AtomicInteger kept = new AtomicInteger();
    job.beforeArrival = rank -> Thread.currentThread().interrupt();
    job.afterReturn = rank -> kept.addAndGet(Thread.interrupted() ? 1 : 0);
    job.succeed();
    assertThat(kept).hasValue(3);
  }

  @Test
  void anyErrorOfAFreezeIsNamedEverywhere() throws Exception {
    Simulation job = new Simulation(5, directory);
    job.profiles =
        rank -> {
          if (rank == 3) {
            throw new StackOverflowError();
          }
          return Profiles.random(rank);
        };
    assertThat(job.fail()).contains("rank 3 failed unexpectedly", "StackOverflowError");
    assertThat(directory).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aFailureDoesNotWaitForALateRankWhichLearnsOfItLater(int late) throws Exception {
    Simulation job = new Simulation(4, directory);
    job.timeout = Duration.ofSeconds(1);
    job.settings = rank -> Map.of("CODA_RUN_ID", rank == 3 ? "b" : "a");
    CountDownLatch othersReturned = new CountDownLatch(2);
    job.afterReturn = rank -> othersReturned.countDown();
    job.beforeArrival = rank -> await(rank == late ? othersReturned : new CountDownLatch(0));
    assertThat(job.fail()).contains("CODA_RUN_ID: rank 2 has 'a', rank 3 has 'b'");
  }

  @Test
  void anotherVersionIsNamedEverywhere() throws Exception {
    Simulation job = new Simulation(5, directory);
    job.wire =
        transport ->
            Tap.sends(
                transport,
                (peer, frame) -> {
                  if (transport.rank() == 3 && frame[5] == ARRIVAL_PHASE) {
                    frame[new String(frame, ISO_8859_1).lastIndexOf(Version.NUMBER)] = 'X';
                  }
                  return Tap.withRightChecksum(frame);
                });
    assertThat(job.fail()).contains("disagree on the version of Coda", "rank 3 has X");
  }

  private static void await(CountDownLatch latch) {
    try {
      latch.await();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private static void sleep(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
