package io.codaprof.internal.meter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.codaprof.internal.events.EventSource.Scope;
import io.codaprof.internal.record.Recording;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.DoubleConsumer;
import org.junit.jupiter.api.Test;

class ThresholdWatchTest {
  private static final String NAME = "sde:::T::e";
  private static final String SAMPLE = "SAMPLE sde:::T::e@10";

  private final Recording recording = new Recording("");
  private final List<Double> calls = new CopyOnWriteArrayList<>();

  private ThresholdWatch watch(DoubleConsumer handler) {
    return ThresholdWatch.start(
        recording.measurement.recorders(), recording.measurement.events(), NAME, 10, handler);
  }

  @Test
  void anAnnouncedEventOverflowsWhereItChanges() throws InterruptedException {
    ThresholdWatch watch = watch(calls::add);
    TestEvent event = TestEvent.in(recording, NAME, Scope.ANNOUNCED);
    recording.enter("a");
    event.add(9);
    event.add(-5);
    event.add(Double.NaN);
    recording.enter("b");
    event.add(22);
    Thread withoutRegions = new Thread(() -> event.add(9));
    withoutRegions.start();
    withoutRegions.join();
    watch.close();
    event.add(100);

    assertThat(calls).containsExactly(31.0, 40.0);
    assertThat(event.listeners).isEmpty();
    assertThat(recording.visits())
        .containsEntry("a/b/" + SAMPLE, 3L)
        .containsEntry("THREADS/" + SAMPLE, 1L)
        .doesNotContainKey("a/" + SAMPLE);
  }

  @Test
  void aHandlerMayThrowAndChangeTheEvent() {
    TestEvent event = TestEvent.in(recording, NAME, Scope.ANNOUNCED);
    watch(
        total -> {
          calls.add(total);
          event.add(10);
          throw new IllegalStateException("on purpose");
        });
    event.add(10);
    event.add(10);

    assertThat(calls).containsExactly(10.0, 30.0);
    assertThat(recording.visits()).containsEntry(SAMPLE, 4L);
  }

  @Test
  void anotherEventIsPolledAndChargedToTheWatchingThread() throws InterruptedException {
    TestEvent event = TestEvent.in(recording, NAME, Scope.PROCESS);
    event.add(1005);
    CountDownLatch called = new CountDownLatch(1);
    ThresholdWatch watch = watch(total -> called.countDown());
    recording.enter("a");
    event.add(25);
    called.await();
    watch.close();

    assertThat(recording.visits()).containsEntry("a/" + SAMPLE, 2L).hasSize(2);
  }

  @Test
  void refusesAThresholdThatIsNotPositiveAndFinite() {
    for (double bad : new double[] {0, -1, Double.NaN, Double.POSITIVE_INFINITY}) {
      assertThatIllegalArgumentException()
          .isThrownBy(
              () ->
                  ThresholdWatch.start(
                      recording.measurement.recorders(),
                      recording.measurement.events(),
                      NAME,
                      bad,
                      calls::add))
          .withMessageContaining("above 0");
    }
  }
}
