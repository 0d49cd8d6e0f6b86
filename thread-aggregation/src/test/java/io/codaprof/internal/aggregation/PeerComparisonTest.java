package io.codaprof.internal.aggregation;

import static io.codaprof.internal.aggregation.Threads.call;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Standout;
import io.codaprof.internal.profile.ThreadProfile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PeerComparisonTest {
  /** Of 300 threads that follow each other, even {@code none} merges some. */
  @Property(tries = 30, seed = "17")
  void theRecordDependsOnNeitherStrategyNorOrderNorFreezes(
      @ForAll Aggregation strategy, @ForAll long seed) {
    Random random = new Random(seed);
    Threads process = new Threads();
    List<ThreadProfile> threads = new ArrayList<>();
    int slow = random.nextInt(300);
    for (int i = 0; i < 300; i++) {
      threads.add(
          process.worker(
              i,
              i,
              i,
              call("a", i == slow ? 99 : 1 + random.nextInt(9)),
              call("b", 1 + random.nextInt(9))));
    }
    Accumulator inOrder = process.fold(Aggregation.SUM, threads.toArray(ThreadProfile[]::new));

    Collections.shuffle(threads, random);
    Accumulator shuffled = process.fold(strategy);
    for (ThreadProfile each : threads) {
      if (random.nextInt(50) == 0) {
        Accumulator earlier = shuffled;
        shuffled = earlier.copy();
        earlier.add(process.worker(300, call("a", 999)));
      }
      shuffled.add(each);
    }

    assertThat(shuffled.attributes()).hasSize(8).isEqualTo(inOrder.attributes());
    Standout worst = Standout.in(shuffled.attributes()).get(0);
    assertThat(List.of(worst.thread(), worst.seconds(), worst.peers()))
        .isEqualTo(List.of("worker-" + slow, 99.0, 300L));
  }
}
