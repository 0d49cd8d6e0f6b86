package io.codaprof.internal.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.rank.Measurement;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class CapturesTest {
  private static void capture(Recording recording, double number) {
    recording.recorder().capture(recording.measurement.annotations().value("n"), number);
  }

  private static void onEndedThreads(int count, Runnable task) throws InterruptedException {
    for (int i = 0; i < count; i++) {
      Thread thread = new Thread(task);
      thread.start();
      thread.join();
    }
  }

  @Property(seed = "10", tries = 50)
  void aCallPathHasTheStatisticsOfItsNumbers(@ForAll @Size(min = 1, max = 9) List<Short> numbers) {
    Recording recording = new Recording("");
    capture(recording, 1e6);
    recording.enter("a");
    numbers.forEach(number -> capture(recording, number));

    var expected = numbers.stream().mapToDouble(number -> number).summaryStatistics();
    assertThat(recording.visits()).containsEntry("a/VALUE n", expected.getCount());
    assertThat(recording.values("captured_sum").getOrDefault("a/VALUE n", 0.0))
        .isEqualTo(expected.getSum());
    assertThat(recording.values("captured_min"))
        .isEqualTo(Map.of("VALUE n", 1e6, "a/VALUE n", expected.getMin()));
    assertThat(recording.values("captured_max"))
        .isEqualTo(Map.of("VALUE n", 1e6, "a/VALUE n", expected.getMax()));
    assertThat(recording.values("time")).doesNotContainKey("a/VALUE n");
    assertThat(recording.values("min_time")).doesNotContainKey("a/VALUE n");
  }

  @Test
  void theMetricsComeWithTheFirstCaptureEvenAfterThreadsWereFolded() throws InterruptedException {
    Recording recording = new Recording("");
    recording.measurement.annotations().value("n");
    assertThat(recording.measurement.freeze().metrics()).isEqualTo(MetricDef.RECORDED);
    onEndedThreads(200, () -> recording.enter("a").close());
    assertThat(recording.measurement.freeze().metrics()).isEqualTo(MetricDef.RECORDED);

    onEndedThreads(200, () -> capture(recording, 3));

    assertThat(recording.values("captured_sum")).containsExactly(entry("THREADS/VALUE n", 600.0));
  }

  @Test
  void numbersThatAreNotFiniteLeaveNoTrace() {
    Recording recording = new Recording("");
    capture(recording, Double.NaN);
    capture(recording, Double.NEGATIVE_INFINITY);

    assertThat(recording.visits()).isEmpty();
    assertThat(recording.measurement.freeze().metrics()).isEqualTo(MetricDef.RECORDED);
  }

  @Test
  void aValueBelowTheDepthLimitIsKept() {
    Recording recording = new Recording("max_callpath_depth=1");
    recording.enter("a");
    recording.enter("b");
    capture(recording, 2);
    recording.exit("b");
    capture(recording, 5);

    assertThat(recording.values("captured_sum"))
        .isEqualTo(Map.of("a/COLLAPSE/VALUE n", 2.0, "a/VALUE n", 5.0));
  }

  @Test
  void capturingAgainAllocatesNothing() {
    Recording recording = new Recording("");
    int value = recording.measurement.annotations().value("n");
    Recorder recorder = recording.recorder();
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    recorder.capture(value, 0);

    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 100_000; i++) {
      recorder.capture(value, i);
    }

    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(100_000);
  }

  @Test
  void theFirstMeaningOfANameStays() {
    Measurement measurement = new Recording("").measurement;
    Annotations annotations = measurement.annotations();
    annotations.block(ModelMarks.marked(RegionDef.of("user", "f", ""), ModelMarks.BLOCK, "x", "1"));
    int second =
        annotations.block(
            ModelMarks.marked(RegionDef.of("user", "g", ""), ModelMarks.LOOP, "x", "2"));
    List.of("a = 1", " a = 1", "a(n) = 2", "b = 3").forEach(annotations::define);

    assertThat(measurement.regions().get(second).attributes())
        .containsEntry(ModelMarks.KIND, ModelMarks.BLOCK)
        .containsEntry(ModelMarks.EXPRESSION, "1");
    assertThat(measurement.freeze().paths().region(CallPaths.ROOT).attributes().values())
        .containsExactlyInAnyOrder("a = 1", "b = 3");
  }
}
