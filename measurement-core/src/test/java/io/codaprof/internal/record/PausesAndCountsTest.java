package io.codaprof.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.ProfileLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class PausesAndCountsTest {
  private static void spin() {
    long start = System.nanoTime();
    while (System.nanoTime() - start < 20_000_000) {
      Thread.onSpinWait();
    }
  }

  private static final class Visit {
    Node node;
    String path;
    boolean recorded;
  }

  @Test
  void aVisitCountsOnceIfAnyOfItLiesOutsideThePauses() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      Recording recording = new Recording("");
      Map<String, Long> expected = new TreeMap<>();
      List<Visit> open = new ArrayList<>();
      boolean paused = false;
      for (int step = 0; step < 100; step++) {
        int choice = random.nextInt(9);
        if (choice == 0) {
          paused = random.nextBoolean();
          recording.measurement.setPaused(paused);
        } else if (choice < 5 && open.size() < 4) {
          String name = random.nextBoolean() ? "a" : "b";
          int region = recording.region(name);
          Visit visit = new Visit();
          visit.path = open.isEmpty() ? name : open.get(open.size() - 1).path + "/" + name;
          Recorder recorder = recording.recorder();
          visit.node = random.nextBoolean() ? recorder.enter(region) : recorder.count(region);
          open.add(visit);
        } else if (!open.isEmpty()) {
          open.remove(open.size() - 1).node.close();
        }
        for (Visit visit : open) {
          if (!paused && !visit.recorded) {
            visit.recorded = true;
            expected.merge(visit.path, 1L, Long::sum);
          }
        }
      }
      assertThat(recording.visits()).as("seed " + seed).isEqualTo(expected);
    }
  }

  /** There are enough for some to be folded before the freeze. */
  @Test
  void threadsThatOnlyWorkInAPauseAreLeftOut() throws InterruptedException {
    Recording recording = new Recording("");
    for (int i = 0; i < 300; i++) {
      recording.measurement.setPaused(i % 100 != 0);
      Thread thread = new Thread(() -> recording.enter("work").close(), "t" + i);
      thread.start();
      thread.join();
    }

    assertThat(recording.measurement.freeze().locations())
        .extracting(ProfileLocation::name)
        .containsExactlyInAnyOrder("main", "t0", "t100", "t200");
  }

  @Test
  void aMethodThatWasThrottledInAPauseKeepsItsMarkForTheOtherRanks() {
    Recording recording = new Recording("");
    recording.measurement.setPaused(true);
    recording.enter("warm-up");
    recording.enter("tiny").close();
    recording
        .measurement
        .regions()
        .mark(recording.region("tiny"), Attributes.VISITS_EXACT, "false");

    assertThat(recording.withLowerBounds()).containsExactly("tiny");
  }

  @Test
  void otherThreadsLoseThePauseWhetherTheyNoticeItOrNot() throws Exception {
    Recording recording = new Recording("");
    ExecutorService idle = Executors.newSingleThreadExecutor(task -> new Thread(task, "idle"));
    ExecutorService busy = Executors.newSingleThreadExecutor(task -> new Thread(task, "busy"));
    long start = System.nanoTime();
    idle.submit(() -> recording.enter("open")).get();
    busy.submit(() -> recording.enter("open")).get();
    recording.measurement.setPaused(true);
    busy.submit(() -> recording.enter("warm-up").close()).get();
    spin();
    recording.measurement.setPaused(false);
    spin();
    double paused =
        Double.parseDouble(
            recording.measurement.freeze().attributes().get(Attributes.PAUSED_SECONDS));
    assertThat(paused).isGreaterThanOrEqualTo(0.02);

    for (boolean closed : new boolean[] {false, true}) {
      if (closed) {
        idle.submit(() -> recording.exit("open")).get();
        busy.submit(() -> recording.exit("open")).get();
      }
      for (String thread : List.of("idle", "busy")) {
        Map<String, Recording.Cell> cells = recording.cells(thread);
        double most = (System.nanoTime() - start) / 1e9 - paused;
        assertThat(cells).doesNotContainKey("THREADS/open/warm-up");
        assertThat(cells.get("THREADS/open").visits()).isEqualTo(1);
        assertThat(cells.get("THREADS/open").inclusive()).isBetween(0.02, most);
        assertThat(cells.get("THREADS/open").max()).isBetween(0.02, most);
      }
    }
    idle.shutdown();
    busy.shutdown();
  }
}
