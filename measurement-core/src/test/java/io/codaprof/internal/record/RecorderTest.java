package io.codaprof.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import io.codaprof.internal.Log;
import io.codaprof.internal.profile.RegionDef;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecorderTest {
  private final Recording recording = new Recording("");
  private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
  private final PrintStream realStderr = System.err;

  @BeforeEach
  void captureStderr() {
    Log.useSystemErr();
    System.setErr(new PrintStream(stderr, true, UTF_8));
  }

  @AfterEach
  void restoreStderr() {
    System.setErr(realStderr);
  }

  private List<String> warnings() {
    return stderr.toString(UTF_8).lines().toList();
  }

  @Test
  void measuresTimeAndItsExtremes() throws InterruptedException {
    long start = System.nanoTime();
    try (var outer = recording.enter("outer")) {
      for (int millis : new int[] {5, 30}) {
        try (var inner = recording.enter("inner")) {
          Thread.sleep(millis);
        }
      }
    }
    double elapsed = (System.nanoTime() - start) / 1e9;

    Map<String, Recording.Cell> cells = recording.cells("main");
    Recording.Cell inner = cells.get("outer/inner");
    assertThat(inner.visits()).isEqualTo(2);
    assertThat(inner.min()).isBetween(0.005, inner.max());
    assertThat(inner.max()).isGreaterThanOrEqualTo(0.030);
    assertThat(inner.exclusive()).isCloseTo(inner.min() + inner.max(), within(1e-12));
    assertThat(cells.get("outer").inclusive()).isBetween(inner.inclusive(), elapsed);
    assertThat(cells.get("outer").max()).isCloseTo(cells.get("outer").inclusive(), within(1e-12));
    assertThat(cells.get("").inclusive()).isGreaterThanOrEqualTo(elapsed);
    assertThat(warnings()).isEmpty();
  }

  @Test
  void exitOfAnOuterRegionClosesBothWithOneWarning() {
    for (int i = 0; i < 3; i++) {
      recording.enter("a");
      recording.enter("b");
      recording.exit("a");
      recording.exit("b");
    }
    recording.enter("c").close();

    assertThat(recording.visits()).isEqualTo(Map.of("a", 3L, "a/b", 3L, "c", 1L));
    assertThat(warnings()).singleElement().asString().contains("[coda]", "'a'", "'b'");
  }

  @Test
  void exitWithNothingOpenWarnsOnce() {
    recording.exit("a");
    recording.exit("a");
    Node scope = recording.enter("a");
    scope.close();
    recording.enter("b");
    scope.close();
    recording.enter("c").close();

    assertThat(recording.visits()).isEqualTo(Map.of("a", 1L, "b", 1L, "b/c", 1L));
    assertThat(warnings()).singleElement().asString().contains("'a' is not open");
  }

  @Test
  void scopeClosedOnAnotherThreadLeavesItsOwnerAlone() throws InterruptedException {
    Thread other = new Thread(recording.enter("a")::close, "other");
    other.start();
    other.join();
    recording.enter("b").close();

    assertThat(recording.visits()).containsOnlyKeys("a", "a/b");
    assertThat(warnings()).singleElement().asString().contains("'a'", "closed on thread 'other'");
  }

  @Test
  void manyMistakesDoNotFloodTheOutput() {
    for (int i = 0; i < 1000; i++) {
      recording.exit("r" + i);
    }
    assertThat(warnings()).hasSize(11).last().asString().contains("further warnings");
  }

  @Test
  void secondRoleForOneNameIsReported() {
    int first = recording.region("a");
    assertThat(recording.measurement.regions().define(RegionDef.of("user", "a", "thread wait")))
        .isEqualTo(first);
    assertThat(warnings()).singleElement().asString().contains("two roles");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void deepRecursionCollapsesAndConservesTime(boolean scoped) {
    int region = recording.region("f");
    recurse(region, 5000, scoped);
    recording.enter("next").close();

    Map<String, Recording.Cell> cells = recording.cells("main");
    String deepest = "f/".repeat(100) + "COLLAPSE";
    assertThat(cells).hasSize(103).containsKeys(deepest, "next");
    assertThat(cells.get(deepest).visits()).isEqualTo(1);
    assertThat(cells.get(deepest).exclusive()).isGreaterThanOrEqualTo(0.002);
    assertThat(cells.get("f").inclusive()).isCloseTo(cells.get("f").max(), within(1e-9));
    assertThat(warnings()).singleElement().asString().contains("CODA_MAX_CALLPATH_DEPTH");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void caughtStackOverflowLeavesTheNextCallAtTheRightDepth(boolean scoped) {
    int region = recording.region("f");
    for (int i = 0; i < 40; i++) {
      assertThatThrownBy(() -> recurse(region, Integer.MAX_VALUE, scoped))
          .isInstanceOf(StackOverflowError.class);
      recording.enter("next").close();
    }
    assertThat(recording.visits()).hasSize(102).containsEntry("next", 40L).containsEntry("f", 40L);
  }

  private void recurse(int region, int depth, boolean scoped) {
    if (depth == 0) {
      long end = System.nanoTime() + 2_000_000;
      while (System.nanoTime() - end < 0) {
        Thread.onSpinWait();
      }
    } else if (scoped) {
      try (var scope = recording.recorder().enter(region)) {
        recurse(region, depth - 1, true);
      }
    } else {
      recording.recorder().enter(region);
      try {
        recurse(region, depth - 1, false);
      } finally {
        recording.recorder().exit(region);
      }
    }
  }

  @Test
  void knownCallPathsAllocateNothing() {
    int[] regions = new int[200];
    for (int i = 0; i < regions.length; i++) {
      regions[i] = recording.region("r" + i);
    }
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long[] allocated = new long[2];
    for (int round = 0; round < allocated.length; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int outer : regions) {
        recording.recorder().enter(outer);
        for (int inner : regions) {
          recording.recorder().enter(inner).close();
        }
        recording.recorder().exit(outer);
      }
      allocated[round] = threads.getCurrentThreadAllocatedBytes() - before;
    }
    assertThat(allocated[0]).isPositive();
    assertThat(allocated[1]).isZero();
  }

  @Test
  void windowsOfARecursionCountItsTimeAtMostTwice() {
    int region = recording.region("f");
    AtomicLong reported = new AtomicLong();
    recording
        .measurement
        .regions()
        .listen(region, (nanos, hasCallees) -> reported.addAndGet(nanos));
    for (int i = 0; i < Node.WINDOW; i++) {
      descend(region, 50);
    }
    double outermost = recording.cells("main").get("f").inclusive();
    assertThat(reported.get() / 1e9).isBetween(outermost, 2 * outermost);
  }

  private void descend(int region, int depth) {
    Node node = recording.recorder().enter(region);
    if (depth > 0) {
      descend(region, depth - 1);
    }
    node.close();
    if (node.endsWindow()) {
      node.reportWindow();
    }
  }
}
