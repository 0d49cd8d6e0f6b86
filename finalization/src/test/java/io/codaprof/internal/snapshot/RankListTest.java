package io.codaprof.internal.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class RankListTest {
  @Property(seed = "1", tries = 200)
  void ranksSurviveTheStoredForm(@ForAll @Size(max = 30) Set<@IntRange(max = 60) Integer> given) {
    int[] ranks = given.stream().mapToInt(Integer::intValue).sorted().toArray();
    assertThat(RankList.decode(RankList.encode(ranks), 61)).isEqualTo(ranks);
  }

  @Test
  void aColumnOfAGridIsShortAndRanksOutsideTheJobAreRefused() {
    assertThat(RankList.encode(IntStream.range(0, 1000).map(row -> 3 + 100 * row).toArray()))
        .isEqualTo("3-99903:100");
    assertThat(RankList.decode("0-999999999", 8)).isEmpty();
  }
}
