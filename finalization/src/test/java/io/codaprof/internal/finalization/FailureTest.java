package io.codaprof.internal.finalization;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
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
    assertThat(job.fail()).contains("rank 4 gave no sign of life for 2.0 s", "CODA_TIMEOUT");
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

  /** A job of four ranks has 24 frames besides the signs of life. */
  @ParameterizedTest
  @ValueSource(strings = {"send", "receive", "damage", "lose"})
  void aFaultAtAnyFrameNeverHangsOrLeavesHalfAFile(String fault) throws Exception {
    for (int victim = 0; victim < 24; victim++) {
      Simulation job = new Simulation(4, Files.createDirectory(directory.resolve("run" + victim)));
      job.timeout = Duration.ofMillis(200);
      AtomicInteger untilFault = new AtomicInteger(victim);
      Tap.Filter spoil =
          (peer, frame) -> {
            if (Tap.isSignOfLife(frame) || untilFault.getAndDecrement() != 0) {
              return frame;
            }
            frame[frame.length - 1] ^= 1;
            return switch (fault) {
              case "damage" -> frame;
              case "lose" -> null;
              default -> throw new IOException("injected");
            };
          };
      job.wire =
          transport ->
              fault.equals("receive")
                  ? new Tap(transport, (peer, frame) -> frame, spoil)
                  : Tap.sends(transport, spoil);
      List<Outcome> outcomes = job.run();
      String[] left = job.file.getParent().toFile().list();
      if (outcomes.get(0).succeeded()) {
        // Only the verdicts and the farewells come after the last data.
        assertThat(victim).isGreaterThanOrEqualTo(18);
        assertThat(left).containsExactly("profile.cubex");
      } else {
        assertThat(outcomes).allMatch(outcome -> outcome.failure().orElse("").contains("rank "));
        assertThat(left).isEmpty();
      }
    }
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
