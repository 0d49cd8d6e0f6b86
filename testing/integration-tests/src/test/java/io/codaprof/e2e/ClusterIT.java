package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ClusterIT extends EndToEnd {

  /**
   * The workers visit the same call paths, but only one stays in 'solve' and only one in 'load'.
   */
  private static final String TWO_KINDS =
      """
      MPI.Init(args);
      Coda.region("setup").enter().close();
      for (String slow : new String[] {"solve", "load"}) {
        Thread worker = new Thread(() -> {
          for (String step : new String[] {"solve", "load"}) {
            try (var scope = Coda.region(step).enter()) {
              long end = System.nanoTime() + (step.equals(slow) ? 300_000_000 : 0);
              while (System.nanoTime() < end) Thread.yield();
            }
          }
        }, slow);
        worker.start();
        worker.join();
      }
      Coda.finish();
      MPI.Finalize();
      """;

  @Test
  void theSettingsReachALiveRun() {
    sandbox.withMain(TWO_KINDS);
    succeed(
        sandbox
            .run("multicore", 1, "--aggregation", "cluster", "Main")
            .env("CODA_CLUSTER_TOLERANCE", "2.5%"));

    Profile profile = sandbox.profile();
    assertThat(profile.locations(0))
        .containsExactly("cluster 0: main", "cluster 1: solve", "cluster 2: load");
    assertThat(profile.attribute("Coda::cluster_tolerance")).isEqualTo("0.025");
    assertThat(profile.attribute("Coda::max_clusters")).isEqualTo("8");
  }

  @Test
  void theOptionsReachAStoredRun() {
    sandbox.withMain(TWO_KINDS);
    succeed(sandbox.run("multicore", 1, "Main"));
    succeed(
        sandbox.coda(
            "aggregate",
            "out",
            "--aggregation",
            "cluster",
            "--max-clusters",
            1,
            "-o",
            "one.cubex"));

    Profile profile = new Profile(sandbox.file("one.cubex"));
    assertThat(profile.locations(0)).containsExactly("cluster 0: main", "cluster 1: 2 threads");
    assertThat(profile.attribute("Coda::max_clusters")).isEqualTo("1");
  }
}
