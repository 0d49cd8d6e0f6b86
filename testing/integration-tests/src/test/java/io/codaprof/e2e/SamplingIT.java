package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.internal.testing.CubeCheck;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What sampling adds to a profile. How exact that is on an idle machine is for {@code scripts/bench
 * sampling}.
 */
@Tag("every-jdk")
class SamplingIT extends EndToEnd {
  private static final String PROGRAM = "io.codaprof.examples.causes.HiddenCosts";

  private List<CubeCheck.Cell> cells;

  /** The sum over the call paths that end so, with the program's package left out. */
  private double sum(String metric, String ending, int rank) {
    return cells.stream()
        .filter(
            cell ->
                cell.metric().equals(metric)
                    && cell.rank() == rank
                    && cell.value() > 0
                    && cell.path().replace(PROGRAM + ".", "").endsWith(ending))
        .mapToDouble(CubeCheck.Cell::value)
        .sum();
  }

  private Profile read() {
    cells = CubeCheck.dump(sandbox.file("out/profile.cubex"));
    return sandbox.profile();
  }

  @ParameterizedTest
  @CsvSource({"multicore, 1", "niodev, 2"})
  void whatRunsWithoutAProbeIsNamed(String device, int ranks) {
    String output =
        Sandbox.succeed(
                sandbox.runWithAgent(
                    device,
                    ranks,
                    "-Xmx200m",
                    PROGRAM,
                    0.7,
                    "mpi",
                    "throttled",
                    "jdk",
                    "stream",
                    "lock",
                    "gc"))
            .all();
    assertThat(output).doesNotContainIgnoringCase("warning");
    Profile profile = read();
    int rank = ranks - 1;

    assertThat(sum("time", "throttled > solve", rank))
        .isGreaterThan(sum("time", "phases > throttled", rank) / 3);
    assertThat(sum("time", "jdk > java.util.Arrays.sort", rank))
        .isGreaterThan(sum("time", "phases > jdk", rank) / 4);
    assertThat(sum("samples", "jdk > java.util.Arrays.sort", rank)).isPositive();
    assertThat(profile.visitsOfRegion("java.util.Arrays.sort")).isEmpty();
    assertThat(profile.regionAttributes("java.util.Arrays.sort"))
        .containsEntry("Coda::inferred", "true");
    assertThat(sum("samples", " > cell", rank)).isPositive();
    assertThat(sum("blocked_time", "lookUpFor > lookUp > waiting for a lock", rank))
        .isGreaterThan(sum("time", "> lookUpFor", rank) / 4);
    assertThat(sum("bytes_allocated", "gc > newRow", rank))
        .isGreaterThan(sum("bytes_allocated", "gc > solve", rank));
    assertThat(sum("gc_caused", "gc > newRow", rank))
        .isGreaterThan(sum("gc_caused", "gc > solve", rank));
    assertThat(profile.select("//locationgroup/attr[@key='Coda::jvm.count']/@value"))
        .hasSize(device.equals("niodev") ? ranks : 1);
    assertThat(profile.select("//locationgroup/attr[starts-with(@key, 'Coda::hot_line.')]/@value"))
        .anyMatch(line -> line.matches("[0-9.]+ [0-9]+ .*HiddenCosts.solve"));
    // One visit, so its measured length is the inclusive time, whatever is inferred below.
    assertThat(sum("time", "phases > jdk", rank))
        .isCloseTo(sum("max_time", "phases > jdk", rank), within(1e-6));
  }

  @Test
  void withoutTheAgentUnmarkedMpiCountsAsMpiAndNoNativeCodeIsLoaded() {
    sandbox.withMain(
        """
        Region step = Coda.region("step");
        MPI.Init(args);
        try (var scope = step.enter()) {
          if (MPI.COMM_WORLD.Rank() == 0) Thread.sleep(1000);
          MPI.COMM_WORLD.Barrier();
        }
        Coda.finish();
        MPI.Finalize();
        """);
    assertThat(Sandbox.succeed(sandbox.run("multicore", 2, "-verbose:class", "Main")).all())
        .contains("sampling.Looks")
        .doesNotContain("one.profiler");
    Profile profile = read();
    assertThat(sum("time", " > MPI_Barrier", 1)).isGreaterThan(sum("time", " > step", 1) / 2);
    assertThat(sum("time", " > MPI_Barrier", 0)).isLessThan(sum("time", " > step", 0) / 2);
    assertThat(profile.select("//region[name='MPI_Barrier']/paradigm")).containsExactly("mpi");
  }

  @Test
  void whereTheNativeSamplerCannotRunOneLineSaysSoAndTheTickerGoesOn() {
    String output =
        Sandbox.succeed(sandbox.runWithAgent("multicore", 2, "-Xcheck:jni", PROGRAM, 0.5, "lock"))
            .all();
    assertThat(output).containsOnlyOnce("will not name the methods");
    Profile profile = read();
    assertThat(sum("blocked_time", "waiting for a lock", 0)).isPositive();
    assertThat(profile.select("//locationgroup/attr[@key='Coda::stacks']/@value"))
        .containsOnly("false");
  }

  @Test
  void theSamplesOfAMainThreadThatHasReturnedStayItsOwn() {
    sandbox.withMain(
        "for (long end = System.nanoTime() + 1_500_000_000; System.nanoTime() < end; ) Arrays.sort(new Random(1).ints(10_000).toArray());");
    Sandbox.succeed(sandbox.java(Sandbox.NATIVE_ACCESS, Sandbox.AGENT, "-cp", "classes", "Main"));
    assertThat(read().locations(0)).hasSize(1);
    assertThat(cells).noneMatch(cell -> cell.path().contains("THREADS"));
    assertThat(sum("samples", "Main.main > java.util.Arrays.sort", 0)).isPositive();
  }

  @Test
  void offItAddsNothing() {
    Sandbox.succeed(
        sandbox.runWithAgent("multicore", 1, PROGRAM, 0.2, "jdk").env("CODA_SAMPLING", "off"));
    Profile profile = sandbox.profile();
    assertThat(profile.select("//metric/uniq_name"))
        .contains("time")
        .doesNotContain("samples", "cpu_time");
    assertThat(profile.select("//region/attr[@key='Coda::inferred']")).isEmpty();
  }
}
