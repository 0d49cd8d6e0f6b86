package io.codaprof.internal.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class RankFinalizationTest {
  @Test
  void aLongWaitNamesWhoIsAbsentAndWhoCannotBeHeard() {
    assertThat(
            RankFinalization.waitMessage(
                0, 7, new int[] {1, 4}, Duration.ofSeconds(15), "Coda.finish()"))
        .startsWith(
            "rank 0 has waited 15 s in Coda.finish() for ranks 1,4, and perhaps ranks 5-6.");
    assertThat(
            RankFinalization.waitMessage(
                3, 7, new int[] {2}, Duration.ofSeconds(15), "Coda.finish()"))
        .contains("for rank 2. Every");
  }
}
