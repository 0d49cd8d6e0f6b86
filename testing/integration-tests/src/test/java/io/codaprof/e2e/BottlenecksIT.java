package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The programs behind the table of what each strategy loses, on two ranks of three workers. */
class BottlenecksIT extends EndToEnd {
  private static final String PACKAGE = "io.codaprof.examples.bottlenecks.";

  @ParameterizedTest
  @CsvSource({
    "CoarseSchedule, 20, block=3 barrier=3",
    "FineTasks, 2000, submit=2000 task=2000",
    "LockContention, 5, prepare=15 acquire=15 locked=15",
    "MemoryBandwidth, 1, cache_alone=24 cache_together=24 stream_alone=24 stream_together=24"
  })
  void verifiesItsResultAndVisitsItsRegions(String program, int size, String visitsOfEachRank) {
    Command run = sandbox.run("multicore", 2, PACKAGE + program, "--size", size, "--threads", 3);

    assertThat(succeed(run).all()).contains("2 x 3 workers: verified");
    Profile profile = sandbox.profile();
    for (String expected : visitsOfEachRank.split(" ", -1)) {
      String[] parts = expected.split("=", -1);
      long visits = Long.parseLong(parts[1]);
      assertThat(profile.visitsByRank("THREADS > " + parts[0]))
          .as(parts[0])
          .isEqualTo(Map.of(0, visits, 1, visits));
    }
  }

  @Test
  void refusesASizeOutOfRange() {
    Command.Result result =
        sandbox.run("multicore", 1, PACKAGE + "CoarseSchedule", "--size", 151).run();

    assertThat(result.all())
        .contains("--size takes a number from 1 to 150, not '151'", "Usage: CoarseSchedule")
        .doesNotContain("verified");
  }
}
