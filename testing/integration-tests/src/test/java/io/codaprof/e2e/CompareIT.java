package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.CubeCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** From a profile to a filter, a second run, and the difference between the two. */
class CompareIT extends EndToEnd {
  private static final String TRACER = "io.codaprof.examples.rays.RayTracer";

  private Profile trace(String filter) {
    succeed(
        sandbox
            .runWithAgent("multicore", 2, "--filter", filter, TRACER, "--size", 256)
            .env("CODA_THROTTLE", "off"));
    return sandbox.profile();
  }

  @Test
  void aProposedFilterRemovesExactlyItsRegions() throws IOException {
    sandbox.write("empty.filter", "");
    List<String> all = trace("empty.filter").regions();
    Files.move(sandbox.file("out"), sandbox.file("full"));
    // By visits alone, so that the machine's speed does not matter.
    succeed(sandbox.coda("filter", "full", "--max-time", 1e6, "-o", "rays.filter"));
    List<String> proposed =
        Files.readAllLines(sandbox.file("rays.filter")).stream()
            .filter(line -> line.startsWith("  EXCLUDE"))
            .map(line -> line.replaceAll("^  EXCLUDE | +#.*|\\\\", ""))
            .toList();

    assertThat(proposed).contains("io.codaprof.examples.rays.Scene.trace");
    assertThat(trace("rays.filter").regions())
        .containsExactlyInAnyOrderElementsOf(
            all.stream().filter(name -> !proposed.contains(name)).toList());

    Command.Result diff = succeed(sandbox.coda("diff", "full", "out", "-o", "diff.cubex"));
    assertThat(diff.out()).contains("Only in A", "Scene.trace");
    CubeCheck.assertValid(sandbox.file("diff.cubex"));

    Command.Result again = sandbox.coda("export", "out", "-o", "rays.filter").run();
    assertThat(again.status()).isEqualTo(1);
    assertThat(again.err()).contains("--force");
    assertThat(sandbox.file("rays.filter")).content().contains("EXCLUDE");
  }

  @Test
  void aSlowerRunHasItsOwnExitStatus() throws IOException {
    sandbox.withMain(
        """
        MPI.Init(args);
        try (var work = Coda.region("work").enter()) {
          if (System.getenv("SLOW") != null) Thread.sleep(500);
        }
        Coda.finish();
        MPI.Finalize();
        """);
    succeed(sandbox.run("multicore", 1, "Main"));
    Files.move(sandbox.file("out"), sandbox.file("fast"));
    succeed(sandbox.run("multicore", 1, "Main").env("SLOW", "1"));

    Command.Result slower = sandbox.coda("diff", "fast", "out", "--fail-above", 10).run();
    assertThat(slower.status()).isEqualTo(3);
    assertThat(slower.out().substring(slower.out().indexOf("Failed"))).contains("> work");
    assertThat(succeed(sandbox.coda("diff", "out", "out", "--fail-above", 0)).out())
        .contains("Passed");
    assertThat(sandbox.coda("diff", "fast", "none", "--fail-above", 10).run().status())
        .isEqualTo(1);
  }
}
