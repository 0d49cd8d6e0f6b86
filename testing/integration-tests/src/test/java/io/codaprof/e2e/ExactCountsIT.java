package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A report shows as exact only what is. */
class ExactCountsIT extends EndToEnd {
  private String report(Object... words) {
    return succeed(sandbox.command(Sandbox.CODA, "report", "out", "--top", 0, List.of(words)))
        .out();
  }

  @ParameterizedTest
  @ValueSource(strings = {"3", "1"})
  void aRegionThatOneRankFoldedWhollyIsALowerBound(String keptRanks) {
    sandbox.withMain(
        """
        MPI.Init(args);
        try (var outer = Coda.region("outer").enter()) {
          var deep = MPI.COMM_WORLD.Rank() == 2 ? Coda.region("deep").enter() : null;
          for (int i = 0; i < 50; i++) Coda.region("leaf").enter().close();
          if (deep != null) deep.close();
        }
        Coda.finish();
        MPI.Finalize();
        """);

    succeed(
        sandbox
            .run("multicore", 3, "--keep-processes", keptRanks, "Main")
            .env("CODA_MAX_CALLPATH_DEPTH", 2));

    assertThat(report("--view", "flat")).contains("~100  leaf", " 3  outer");
  }

  @Test
  void aRegionForWhoseNameOneRankHadNoRoomIsALowerBound() {
    sandbox.withMain(
        """
        MPI.Init(args);
        Coda.region("early").enter().close();
        for (int i = 0; i < 2000 * MPI.COMM_WORLD.Rank(); i++) Coda.region("unused" + i);
        for (int i = 0; i < 50; i++) Coda.region("late_and_long").enter().close();
        Coda.finish();
        MPI.Finalize();
        """);

    succeed(sandbox.run("multicore", 2, "Main").env("CODA_TOTAL_MEMORY", "64k"));

    assertThat(report("--view", "flat")).contains("~50  late_and_long", " 2  early");
  }

  @Test
  void throttlingLeavesOnlyTheSumOfACalleeExact() {
    sandbox.withClass(
        "Split",
        """
        public class Split {
          static final io.codaprof.Region RARE = io.codaprof.Coda.region("rare");

          static long sum;

          static void hot(int i) {
            for (int k = 0; k < 3; k++) sum += i % (k + 1);
            if (i % 1000 == 0) RARE.enter().close();
          }

          public static void main(String[] args) throws Exception {
            mpi.MPI.Init(args);
            for (int i = 0; i < 900_000; i++) hot(i);
            mpi.MPI.Finalize();
          }
        }
        """);

    succeed(sandbox.runWithAgent("multicore", 1, "Split"));

    assertThat(report("--view", "tree").lines().filter(line -> line.endsWith(" rare")))
        .hasSize(2)
        .allMatch(line -> line.matches(".*~\\d+ +rare"));
    assertThat(report("--view", "flat")).contains(" 900  rare");
  }

  @Test
  void aRateIsNotSummedOverVisitsThreadsOrRanks() {
    sandbox.withMain(
        """
        MPI.Init(args);
        var speed = io.codaprof.events.Library.named("Net").event("speed").unit("B/s").counter();
        Region copy = Coda.region("copy");
        Runnable work = () -> {
          for (int i = 0; i < 5; i++) try (var scope = copy.enter()) { speed.add(111); }
        };
        Thread[] threads = {new Thread(work), new Thread(work)};
        for (Thread each : threads) each.start();
        for (Thread each : threads) each.join();
        Coda.finish();
        MPI.Finalize();
        """);

    succeed(
        sandbox
            .run("multicore", 2, "--aggregation", "sum", "Main")
            .env("CODA_METRICS", "sde:::Net::speed"));

    assertThat(report("--view", "metrics")).doesNotContainPattern("sde:::Net::speed\\s");
    assertThat(report("--metric", "sde:::Net::speed:max"))
        .containsPattern("111.* copy")
        .doesNotContain("555", "1,110");
  }
}
