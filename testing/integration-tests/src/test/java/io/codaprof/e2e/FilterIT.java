package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Filters, from the command line to the profile. */
class FilterIT extends EndToEnd {
  @Test
  void aDroppedRegionLeavesItsCalleesWithItsCaller() {
    sandbox.withMain(
        """
        MPI.Init(args);
        Region step = Coda.region("one step");
        try (var outer = Coda.region("outer").enter(); var dropped = step.enter()) {
          step.enter();
          Coda.region("inner").enter().close();
          step.exit();
        }
        System.out.print(step);
        Coda.finish();
        MPI.Finalize();
        """);
    Path filter =
        sandbox.write(
            "my.filter", "\ufeffSCOREP_REGION_NAMES_BEGIN\r\nEXCLUDE one\\ *\r\n  typo\r\n");

    Command.Result result = succeed(sandbox.run("niodev", 2, "--filter", "my.filter", "Main"));

    assertThat(result.out()).isEqualTo("one stepone step");
    assertThat(result.err())
        .containsOnlyOnce("warning")
        .contains("JVM of rank 0", "line 3 of my.filter (EXCLUDE typo)")
        .doesNotContain("line 2");
    assertThat(sandbox.profile().regions()).doesNotContain("one step");
    assertThat(sandbox.profile().visitsByRank("outer > inner")).isEqualTo(Map.of(0, 1L, 1, 1L));
    assertThat(sandbox.file("out/coda-used.filter")).hasSameBinaryContentAs(filter);
  }

  @Test
  void patternsAndTheFileChooseMethods() {
    String rays = "io.codaprof.examples.rays.";
    sandbox.write(
        "my.filter", "SCOREP_REGION_NAMES_BEGIN EXCLUDE *.Shape$* INCLUDE *$Floor.normalAt");

    Command.Result result =
        succeed(
            sandbox.runWithAgent(
                "multicore",
                2,
                "--include",
                rays + "Scene.*," + rays + "Shape*",
                "--include",
                "*.dot",
                "--exclude",
                "*.shade",
                "--filter",
                "my.filter",
                "-Dcoda.explain=*$Disc.gloss",
                rays + "RayTracer",
                "--size",
                20));

    assertThat(sandbox.profile().regions())
        .contains(rays + "Scene.trace", rays + "Vector.dot", rays + "Shape$Floor.normalAt")
        .doesNotContain(rays + "Scene.shade", rays + "Scene.level", rays + "RayTracer.render")
        .noneMatch(name -> name.contains("Sphere"));
    assertThat(result.err())
        .containsOnlyOnce("skipped")
        .contains("Shape$Disc.gloss: skipped: excluded by line 1 of my.filter (EXCLUDE *.Shape$*)")
        .doesNotContain("warning");
  }

  @Test
  void aFaultyFileStopsCodaBeforeItStarts() {
    sandbox.write("bad.filter", "SCOREP_REGION_NAMES_BEGIN\n  org.*\n");

    for (Command command :
        new Command[] {
          sandbox.runWithAgent("niodev", 2, "--filter", "bad.filter", "Absent"),
          sandbox.coda("config").env("SCOREP_FILTERING_FILE", "bad.filter")
        }) {
      Command.Result result = command.run();

      assertThat(result.status()).isEqualTo(2);
      assertThat(result.err()).contains("line 2", "bad.filter", "EXCLUDE").hasLineCount(1);
    }
  }
}
