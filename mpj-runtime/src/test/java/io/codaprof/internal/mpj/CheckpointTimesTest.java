package io.codaprof.internal.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

class CheckpointTimesTest {
  @Test
  void gapsDoubleUpToTheInterval() {
    assertThat(saves(100, second -> second))
        .containsExactly(15L, 45L, 105L, 205L, 305L, 405L, 505L);
    assertThat(saves(0, second -> 1)).isEmpty();
  }

  @Test
  void aThreadThatStopsMovingIsSavedSoonAndThenEverMoreRarely() {
    assertThat(saves(600, second -> Math.min(second, 300)))
        .containsExactly(15L, 45L, 105L, 225L, 315L, 330L, 360L, 420L, 540L);
  }

  @Test
  void slowStepsCostFewCheckpoints() {
    assertThat(saves(600, second -> second / 20)).hasSizeLessThan(8);
  }

  private static List<Long> saves(long intervalSeconds, LongUnaryOperator place) {
    CheckpointTimes times = new CheckpointTimes(intervalSeconds * 1000, 0);
    List<Long> saves = new ArrayList<>();
    for (long second = 0; second < 600; second++) {
      times.observe(place.applyAsLong(second), second * 1000);
      if (times.isDue(second * 1000)) {
        times.saved(second * 1000);
        saves.add(second);
      }
    }
    return saves;
  }
}
