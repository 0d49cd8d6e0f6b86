package io.codaprof.internal.finalization;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.Version;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.testing.CubeCheck;
import io.codaprof.internal.unification.Transport;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FinalizationTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7, 64})
  void everyCellEqualsANaiveMerge(int ranks) throws Exception {
    Simulation job = new Simulation(ranks, directory);
    job.succeed();
    NaiveMerge.assertMatches(job.file, job.processes());
  }

  @Property(tries = 12, seed = "2", shrinking = ShrinkingMode.OFF)
  void randomJobsEqualANaiveMerge(
      @ForAll @IntRange(min = 1, max = 20) int ranks, @ForAll int seed, @ForAll boolean compress)
      throws Exception {
    Simulation job = new Simulation(ranks, Files.createTempDirectory("coda"));
    job.profiles = rank -> Profiles.random(100L * seed + rank);
    job.compress = compress;
    try {
      job.succeed();
      NaiveMerge.assertMatches(job.file, job.processes());
    } finally {
      Files.deleteIfExists(job.file);
      Files.delete(job.file.getParent());
    }
  }

  @Test
  void aRegionOnTwoOfEightRanksIsOneRegion() throws Exception {
    Simulation job = new Simulation(8, directory);
    Map<Integer, List<String>> special =
        Map.of(3, List.of("rare", "z", "a"), 6, List.of("a", "z", "rare"));
    job.profiles = rank -> Profiles.flat(2, special.getOrDefault(rank, List.of("z", "a")));
    job.succeed();
    NaiveMerge.assertMatches(job.file, job.processes());
    assertThat(text(job.file)).containsOnlyOnce("<name>rare</name>");
  }

  @Test
  void factsReachTheFile() throws Exception {
    Simulation job = new Simulation(5, directory);
    job.succeed();
    CubeCheck.assertValid(job.file);
    assertThat(text(job.file))
        .contains(
            "key=\"Creator\" value=\"Coda " + Version.NUMBER,
            "key=\"Coda::format\" value=\"2\"",
            "key=\"Coda::aggregation\" value=\"none\"",
            "key=\"from\" value=\"rank 0\"",
            "key=\"Coda::kind\" value=\"thread\"",
            "key=\"Coda::threads\" value=\"1\"",
            "<name>MPI Rank 4</name><rank>4</rank><type>process</type><attr key=\"seed\" value=\"s4\"");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 7, 256})
  void framesDependOnRanksAndBytesNotOnRows(int ranks) throws Exception {
    Simulation job = new Simulation(ranks, directory);
    job.profiles = rank -> Profiles.wide(2, 50);
    List<Integer> counted = Collections.synchronizedList(new ArrayList<>());
    job.wire = transport -> Tap.sends(transport, (peer, frame) -> Tap.count(frame, counted));
    job.succeed();
    // Arrival and its answer, four phases, the verdict and the farewell; then data beyond a frame.
    long bulk = job.network.bytes() / (8 << 10);
    assertThat((long) counted.size()).isBetween(8L * (ranks - 1), 8L * (ranks - 1) + bulk);
  }

  @Test
  void valuesFarLargerThanAFrameArriveAsIfWrittenInOnePlace() throws Exception {
    Simulation job = new Simulation(7, directory);
    job.profiles = rank -> Profiles.wide(24 + rank, 2000 + 10 * rank);
    List<Integer> frames = Collections.synchronizedList(new ArrayList<>());
    job.wire = transport -> Tap.sends(transport, (peer, frame) -> Tap.count(frame, frames));
    Summary summary = job.succeed();
    assertThat(summary.dataBytes()).isGreaterThan(15L * Transport.MAX_FRAME_BYTES);
    assertThat(frames).hasSizeLessThan(250);

    Path alone = directory.resolve("alone.cubex");
    ProfileTarget output =
        new ProfileTarget(alone, Aggregation.NONE, false, Map.of("from", "rank 0"));
    assertThat(Finalization.write(job.processes(), output).failure()).isEmpty();
    assertThat(Tap.members(job.file)).isEqualTo(Tap.members(alone));
  }

  @Test
  void oneProcessWritesThousandsOfRanksWithGaps() {
    List<RankProfile> processes = new ArrayList<>();
    for (int i = 2000; i > 0; i--) {
      processes.add(new RankProfile(7 * i + i % 3, Simulation.place(i), tiny("main", i, 1)));
    }
    Path file = directory.resolve("all.cubex");
    ProfileTarget output = new ProfileTarget(file, Aggregation.NONE, false, Map.of());
    assertThat(Finalization.write(processes, output).failure()).isEmpty();
    NaiveMerge.assertMatches(file, processes);
  }

  @Test
  void profilesThatDoNotBelongTogetherAreRefused() {
    ProfileTarget output =
        new ProfileTarget(directory.resolve("x.cubex"), Aggregation.NONE, false, Map.of());
    RankProfile one = new RankProfile(1, Simulation.place(1), tiny("main", 1, 1));
    RankProfile other = new RankProfile(2, Simulation.place(2), tiny("start", 1, 1));
    assertThat(Finalization.write(List.of(), output).failure().orElseThrow())
        .contains("no process");
    assertThat(Finalization.write(List.of(one, one), output).failure().orElseThrow())
        .contains("two profiles have rank 1");
    assertThat(Finalization.write(List.of(one, other), output).failure().orElseThrow())
        .contains("different roots, 'main' and 'start'");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void theSummaryStatesSizesAndHottestRegions() throws Exception {
    Path file = directory.resolve("sum.cubex");
    List<RankProfile> processes =
        List.of(
            new RankProfile(0, Simulation.place(0), tiny(null, 3, 4)),
            new RankProfile(3, Simulation.place(3), tiny(null, 3, 4)));
    Summary summary =
        Finalization.write(processes, new ProfileTarget(file, Aggregation.SUM, false, Map.of()))
            .summary()
            .orElseThrow();
    assertThat(summary.fileBytes()).isEqualTo(Files.size(file));
    assertThat(summary.text())
        .startsWith("Wrote " + file + " (")
        .endsWith(
            """
            2 ranks, 2 call paths, system tree in 3 records
            Aggregation sum: 8 threads in 2 locations, 48 bytes of values against 192 bytes \
            under none (4.0x smaller)
            Hottest regions by exclusive time, of 8.000 s over all threads:
               75.0%      6.000 s         10 visits  so?lve
               25.0%      2.000 s                    (outside all regions)
            """);
  }

  @Test
  void theWarmUpReachesItsEnd() throws Exception {
    assertThat(ClassWarmUp.run()).contains("MPI_Finalize");
  }

  /** Without a root's name it has Coda's root, and a control character in its region. */
  private static ProcessProfile tiny(String root, double seconds, int threads) {
    CallPaths paths = new CallPaths(root == null ? RegionDef.ROOT : Profiles.region(root));
    paths.child(CallPaths.ROOT, Profiles.region(root == null ? "so\033lve" : "solve"));
    Column time = new Column(MetricDef.Kind.DOUBLE_SUM, 2);
    time.setDouble(0, 1);
    time.setDouble(1, seconds);
    Column visits = new Column(MetricDef.Kind.LONG_SUM, 2);
    visits.setLong(1, 5);
    LocationValues values = new LocationValues(new int[] {0, 1}, List.of(time, visits));
    return new ProcessProfile(
        List.of(MetricDef.TIME, MetricDef.VISITS),
        paths,
        List.of(new ProfileLocation("all", ProfileLocation.Kind.SUM, threads, Map.of(), values)),
        Map.of());
  }

  private static String text(Path file) throws Exception {
    return Files.readString(file, StandardCharsets.ISO_8859_1);
  }
}
