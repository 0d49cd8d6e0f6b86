package io.codaprof.internal.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ThreadsTest {
  private final Recording recording = new Recording("");

  private static Thread start(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.start();
    return thread;
  }

  @Test
  void otherThreadsHangBelowThreadsWhichEqualsTheirTopLevel() throws InterruptedException {
    start(
            "worker",
            () -> {
              recording.enter("a").close();
              recording.enter("b").close();
            })
        .join();

    Map<String, Recording.Cell> cells = recording.cells("worker");
    assertThat(cells).containsOnlyKeys("", "THREADS", "THREADS/a", "THREADS/b");
    double topLevel = cells.get("THREADS/a").inclusive() + cells.get("THREADS/b").inclusive();
    for (String path : List.of("", "THREADS")) {
      assertThat(cells.get(path).visits()).isEqualTo(1);
      assertThat(cells.get(path).exclusive()).isZero();
      assertThat(cells.get(path).max()).isCloseTo(topLevel, within(1e-12));
    }
    assertThat(recording.cells("main")).containsOnlyKeys("");
  }

  @Test
  void openRegionsEndAtTheFreezeOnAnyThread() throws InterruptedException {
    Semaphore entered = new Semaphore(0);
    Semaphore release = new Semaphore(0);
    Thread worker =
        start(
            "worker",
            () -> {
              recording.enter("outer");
              recording.enter("inner");
              entered.release();
              release.acquireUninterruptibly();
            });
    entered.acquire();
    Thread.sleep(20);
    Map<String, Recording.Cell> cells = recording.cells("worker");
    release.release();
    worker.join();

    Recording.Cell inner = cells.get("THREADS/outer/inner");
    assertThat(inner.inclusive()).isGreaterThanOrEqualTo(0.020).isEqualTo(inner.min());
    assertThat(cells.get("THREADS/outer").exclusive()).isNotNegative();
  }

  @Test
  void theThreadThatCallsInitBecomesTheInitialOne() throws InterruptedException {
    recording.enter("early").close();
    start(
            "rank",
            () -> {
              recording.enter("before").close();
              recording.measurement.recorders().makeCurrentInitial();
            })
        .join();
    assertThat(recording.visits()).containsOnlyKeys("before", "THREADS", "THREADS/early");
  }

  @Test
  void endedThreadsAreCountedOnceWhileOthersFreeze() throws InterruptedException {
    Thread farm =
        start(
            "farm",
            () -> {
              for (int i = 0; i < 3000; i++) {
                start("task", () -> recording.enter("task").close());
              }
            });
    long seen = 0;
    while (seen < 3000) {
      long now = recording.visits().getOrDefault("THREADS/task", 0L);
      assertThat(now).isBetween(seen, 3000L);
      seen = now;
      Thread.sleep(10);
    }
    farm.join();
    assertThat(recording.visits()).containsEntry("THREADS", 3000L);
  }

  @Test
  void knownCallPathsNeedNoneOfTheLocks() throws InterruptedException {
    int region = recording.region("a");
    Semaphore known = new Semaphore(0);
    Semaphore locked = new Semaphore(0);
    Thread worker =
        start(
            "worker",
            () -> {
              recording.recorder().enter(region).close();
              known.release();
              locked.acquireUninterruptibly();
              recording.recorder().enter(region).close();
            });
    known.acquire();
    synchronized (recording.measurement) {
      synchronized (recording.measurement.recorders()) {
        synchronized (recording.measurement.regions()) {
          locked.release();
          worker.join(60_000);
          assertThat(worker.isAlive()).isFalse();
        }
      }
    }
    assertThat(recording.visits()).containsEntry("THREADS/a", 2L);
  }

  @Test
  void freezesDuringFullSpeedRecordingAreWellFormed() throws InterruptedException {
    long start = System.nanoTime();
    int[] regions = new int[30];
    for (int i = 0; i < regions.length; i++) {
      regions[i] = recording.region("r" + i);
    }
    AtomicBoolean stop = new AtomicBoolean();
    AtomicLong rounds = new AtomicLong();
    List<Thread> workers = new ArrayList<>();
    for (int w = 0; w < 2; w++) {
      workers.add(
          start(
              "worker-" + w,
              () -> {
                do {
                  for (int outer : regions) {
                    try (var scope = recording.recorder().enter(outer)) {
                      for (int inner : regions) {
                        recording.recorder().enter(inner).close();
                      }
                    }
                  }
                  rounds.incrementAndGet();
                } while (!stop.get());
              }));
    }
    try {
      for (int i = 0; i < 100; i++) {
        ProcessProfile profile = recording.measurement.freeze();
        double elapsed = (System.nanoTime() - start) / 1e9;
        for (ProfileLocation location :
            profile.locations().subList(1, profile.locations().size())) {
          assertWellFormed(Recording.cells(profile, location), elapsed);
        }
      }
    } finally {
      stop.set(true);
    }
    for (Thread worker : workers) {
      worker.join();
    }
    assertThat(recording.visits()).containsEntry("THREADS/r7/r9", rounds.get());
  }

  private static void assertWellFormed(Map<String, Recording.Cell> cells, double elapsed) {
    assertThat(cells.values())
        .allMatch(
            cell ->
                cell.visits() > 0
                    && cell.exclusive() >= 0
                    && 0 <= cell.min()
                    && cell.min() <= cell.max()
                    && cell.max() <= cell.inclusive() + 1e-9);
    // Each top-level region is read at its own moment, so only each alone is bounded exactly.
    cells.forEach(
        (path, cell) -> {
          if (path.startsWith("THREADS/")) {
            assertThat(cell.inclusive()).isLessThanOrEqualTo(elapsed);
          }
        });
  }
}
