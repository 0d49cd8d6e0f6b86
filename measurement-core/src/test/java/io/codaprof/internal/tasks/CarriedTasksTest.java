package io.codaprof.internal.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.Region;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recording;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class CarriedTasksTest {
  private Recording recording = new Recording("");

  private Runnable carry(Runnable task) {
    return CarriedTask.ofRunnable(task, recording.measurement.recorders());
  }

  private void inside(String region, Runnable body) {
    Node scope = recording.enter(region);
    try {
      body.run();
    } finally {
      scope.close();
    }
  }

  private static void onWorker(Runnable body) throws InterruptedException {
    Thread worker = new Thread(body, "worker");
    worker.start();
    worker.join();
  }

  private static void spin(long millis) {
    for (long end = System.nanoTime() + millis * 1_000_000; System.nanoTime() < end; ) {
      Thread.onSpinWait();
    }
  }

  @Test
  void aTaskLeavesTheRunLoopForItsSubmittersPath() throws Exception {
    List<Runnable> queue = new ArrayList<>();
    inside("submit", () -> queue.add(carry(() -> inside("work", () -> spin(20)))));
    long[] loopNanos = new long[1];

    onWorker(
        () -> {
          long start = System.nanoTime();
          inside("loop", () -> queue.get(0).run());
          loopNanos[0] = System.nanoTime() - start;
        });

    Map<String, Recording.Cell> cells = recording.cells("worker");
    assertThat(cells)
        .containsOnlyKeys(
            "", "THREADS", "THREADS/loop", "submit", "submit/ASYNC", "submit/ASYNC/work");
    assertThat(cells.get("submit/ASYNC").visits()).isOne();
    assertThat(cells.get("submit/ASYNC/work").exclusive()).isGreaterThanOrEqualTo(0.020);
    assertThat(cells.get("submit").visits()).isZero();
    assertThat(cells.get("submit").min()).isEqualTo(Double.MAX_VALUE);
    assertThat(cells.get("THREADS/loop").visits()).isOne();
    assertThat(cells.get("THREADS/loop").max()).isLessThanOrEqualTo(loopNanos[0] / 1e9 - 0.020);
    assertThat(cells.get("").inclusive()).isLessThanOrEqualTo(loopNanos[0] / 1e9);
    assertThat(cells.get("").visits()).isOne();
  }

  @Test
  void theInitialThreadMayRunAWorkersTask() throws Exception {
    List<Runnable> queue = new ArrayList<>();
    onWorker(() -> inside("produce", () -> queue.add(carry(() -> inside("work", () -> {})))));

    inside("help", queue.get(0));

    assertThat(recording.visits())
        .isEqualTo(
            Map.of(
                "help", 1L,
                "THREADS", 1L,
                "THREADS/produce", 1L,
                "THREADS/produce/ASYNC", 1L,
                "THREADS/produce/ASYNC/work", 1L));
  }

  @Test
  void aTaskThatSubmitsItsLikeDoesNotDeepenThePath() throws Exception {
    Deque<Runnable> queue = new ArrayDeque<>();
    Runnable[] step = new Runnable[1];
    step[0] = () -> inside("step", () -> queue.add(carry(step[0])));
    inside("start", () -> queue.add(carry(step[0])));

    onWorker(
        () -> {
          for (int i = 0; i < 500; i++) {
            queue.remove().run();
          }
        });

    assertThat(recording.visits())
        .containsEntry("start/ASYNC/step", 1L)
        .containsEntry("start/ASYNC/step/ASYNC/step", 499L)
        .hasSize(6);
  }

  @Test
  void aFailingTaskPassesItsExceptionOnAndEndsItsStay() {
    Runnable failing =
        carry(
            () -> {
              throw new IllegalStateException("its own");
            });

    inside(
        "loop",
        () -> {
          assertThatThrownBy(failing::run).hasMessage("its own");
          inside("next", () -> {});
        });

    assertThat(recording.visits()).isEqualTo(Map.of("ASYNC", 1L, "loop", 1L, "loop/next", 1L));
  }

  @Test
  void aWrappedPoolCarriesEveryKindOfSubmission() throws Exception {
    ExecutorService pool =
        new CarryingExecutor(
            Executors.newSingleThreadExecutor(), recording.measurement.recorders());
    Callable<Integer> answer = () -> 42;
    CountDownLatch busy = new CountDownLatch(1);
    Runnable never = () -> {};

    Node scope = recording.enter("submit");
    assertThat(pool.submit(answer).get()).isEqualTo(42);
    assertThat(pool.submit(carry(() -> {}), "done").get()).isEqualTo("done");
    assertThat(pool.invokeAll(List.of(answer, answer))).hasSize(2);
    assertThat(pool.invokeAny(List.of(answer))).isEqualTo(42);
    var blocked =
        pool.submit(
            () -> {
              busy.countDown();
              return new CountDownLatch(1).await(1, TimeUnit.HOURS);
            });
    pool.execute(never);
    scope.close();
    busy.await();

    assertThat(pool.shutdownNow()).containsExactly(never);
    assertThat(pool.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    assertThatThrownBy(blocked::get).hasCauseInstanceOf(InterruptedException.class);
    assertThat(recording.visits()).containsEntry("submit/ASYNC", 6L).containsEntry("submit", 1L);
  }

  /** Events 0 to 2 enter a region, 3 notes a submission, 4 resumes one, and 5 closes the latest. */
  @Property(seed = "9", tries = 200)
  void timeIsCountedOnceWhateverIsNested(
      @ForAll @Size(max = 120) List<@IntRange(max = 5) Integer> events,
      @ForAll @IntRange(min = 1, max = 10) int limit)
      throws Exception {
    recording = new Recording("max_callpath_depth=" + limit);
    recording.measurement.warnings().isFirst(RegionDef.COLLAPSE.name());
    List<Submission> submissions = new ArrayList<>();
    submissions.add(Submission.here(recording.measurement.recorders()));
    long[] workerNanos = new long[1];

    play(events, submissions);
    onWorker(
        () -> {
          long start = System.nanoTime();
          inside("loop", () -> play(events, submissions));
          workerNanos[0] = System.nanoTime() - start;
        });
    play(events, submissions);
    inside("last", () -> {});

    assertThat(recording.visits()).containsEntry("last", 1L).containsEntry("THREADS/loop", 1L);
    assertThat(recording.cells("worker").get("").inclusive())
        .isLessThanOrEqualTo(workerNanos[0] / 1e9);
    ProcessProfile profile = recording.measurement.freeze();
    for (ProfileLocation location : profile.locations()) {
      assertThat(location.values().paths()).isSorted().doesNotHaveDuplicates();
      assertThat(Recording.cells(profile, location).values())
          .allMatch(cell -> cell.exclusive() >= 0)
          .allMatch(cell -> cell.visits() > 0 || cell.exclusive() == 0);
    }
  }

  private void play(List<Integer> events, List<Submission> submissions) {
    Deque<Region.Scope> open = new ArrayDeque<>();
    for (int event : events) {
      switch (event) {
        case 3 -> submissions.add(Submission.here(recording.measurement.recorders()));
        case 4 -> open.push(submissions.get(open.size() * 7 % submissions.size()).resume());
        case 5 -> {
          if (!open.isEmpty()) {
            open.pop().close();
          }
        }
        default -> open.push(recording.enter("r" + event));
      }
    }
    open.forEach(Region.Scope::close);
  }
}
