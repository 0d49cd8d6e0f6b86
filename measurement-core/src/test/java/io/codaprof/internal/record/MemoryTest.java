package io.codaprof.internal.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.internal.profile.MetricDef;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MemoryTest {
  private static final int ROOM = (int) (65_536 / MemoryBudget.NODE_BYTES);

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
    int words = MetricDef.RECORDED.size() + Captures.METRICS.size() + 1; // And num_threads.
    int index = 3 * Integer.BYTES;
    assertThat(MemoryBudget.FOLDED_BYTES).isGreaterThanOrEqualTo(2L * (words * Long.BYTES + index));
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
}
