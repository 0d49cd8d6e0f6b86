package io.codaprof.internal.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.TimeClass;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MemoryTest {
  /** An eighth is kept for MPI, waiting and I/O. */
  private static final int ROOM = (int) (65_536 * 7 / 8 / MemoryBudget.NODE_BYTES);

  private final Recording recording = new Recording("total_memory=64k");

  private void visitNewPaths(int count) {
    for (int i = 0; i < count; i++) {
      recording.enter("r" + i).close();
    }
  }

  @Test
  void newCallPathsGoToOneOverflowNodeBelowTheirCaller() throws InterruptedException {
    try (var outer = recording.enter("outer")) {
      visitNewPaths(1000);
      try (var late = recording.enter("late")) {
        recording.enter("inside");
        Thread.sleep(20);
        recording.exit("inside");
      }
      recording.enter("r0").close();
    }
    recording.enter("after").close();

    assertThat(recording.visits())
        .hasSize(ROOM + 2)
        .containsEntry("outer/r0", 2L)
        .containsEntry("outer/OVERFLOW", 1000L - (ROOM - 1) + 1)
        .containsEntry("OVERFLOW", 1L);
    Map<String, Recording.Cell> cells = recording.cells("main");
    assertThat(cells.get("outer/OVERFLOW").exclusive()).isGreaterThanOrEqualTo(0.020);
    assertThat(cells.get("outer").inclusive()).isCloseTo(cells.get("outer").max(), within(1e-9));
  }

  @Test
  void aThreadThatStartsAfterTheCapIsStillSeen() throws InterruptedException {
    visitNewPaths(1000);
    Thread late = new Thread(() -> visitNewPaths(3));
    late.start();
    late.join();
    assertThat(recording.visits()).containsEntry("THREADS/OVERFLOW", 3L);
  }

  @Test
  void aFoldedCellIsPaidForWithEveryColumnInArraysThatAreHalfEmpty() {
    MetricDef tuple = new MetricDef("t", "t", "", "", MetricDef.Kind.TUPLE);
    int index = 3 * Integer.BYTES;
    assertThat(MemoryBudget.foldedBytes(List.of(MetricDef.TIME, tuple)))
        .isEqualTo(2L * (6 * Long.BYTES + index));
  }

  @Test
  void endedThreadsGiveTheirMemoryBack() throws InterruptedException {
    for (int i = 0; i < 30; i++) {
      Thread task = new Thread(() -> visitNewPaths(6));
      task.start();
      task.join();
    }
    assertThat(30 * 6).isGreaterThan(ROOM);
    assertThat(recording.visits())
        .containsEntry("THREADS/r5", 30L)
        .doesNotContainKey("THREADS/OVERFLOW");
  }

  @Test
  void namesStayWithinTheLimitAndKeepTheirClassOfTime() {
    RegionTable regions = recording.measurement.regions();
    Set<Integer> ids = new HashSet<>();
    for (int i = 0; i < 10_000; i++) {
      ids.add(regions.defineIfRoom(RegionDef.of("user", "request-" + i, "function")));
    }
    assertThat(ids).hasSizeBetween(10, 65_536 / 2 / 768);
    int lateWait = regions.defineIfRoom(RegionDef.of("user", "late", RegionDef.ROLE_WAIT));
    assertThat(regions.get(lateWait)).isEqualTo(RegionDef.overflowOf(TimeClass.WAITING));
    assertThat(
            regions.get(regions.defineIfRoom(RegionDef.of("user", "request-0", "function"))).name())
        .isEqualTo("request-0");
  }

  @Test
  void anEndedThreadIsCollectedAndKeepsItsLastName() throws InterruptedException {
    Thread thread =
        new Thread(
            () -> {
              try (var scope = recording.enter("work")) {
                Thread.currentThread().setName("renamed");
              }
            });
    thread.start();
    thread.join();
    WeakReference<Thread> gone = new WeakReference<>(thread);
    thread = null;
    for (int i = 0; i < 100 && !gone.refersTo(null); i++) {
      System.gc();
    }
    assertThat(gone.get()).isNull();
    assertThat(recording.cells("renamed").get("THREADS/work").visits()).isEqualTo(1);
  }
}
