package io.codaprof.internal.traces.analyze;

import static io.codaprof.internal.traces.analyze.Analysis.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Instance;
import io.codaprof.internal.analysis.Partial;
import io.codaprof.internal.analysis.WaitKind;
import io.codaprof.internal.finalization.Finalization;
import io.codaprof.internal.finalization.ProfileTarget;
import io.codaprof.internal.finalization.RankProfile;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.report.findings.Finding;
import io.codaprof.internal.report.render.AnalysisText;
import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import io.codaprof.internal.trace.walk.TraceWalk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A late rank spends its extra time in {@code prepare}; all run a larger {@code solve}. */
class TracedFindingsTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "HALO,false,on rank 5.",
    "HALO,true,on one rank after another.",
    "PIPELINE,false,on rank 5.",
    "PIPELINE,true,on rank",
    "ALLREDUCE,true,on one rank after another."
  })
  void theLateWorkIsNamed(Steps.Pattern pattern, boolean moves, String who) throws IOException {
    Random random = new Random(1);
    Steps steps = new Steps(16);
    for (int i = 0; i < 1500; i++) {
      int late = moves ? random.nextInt(16) : 5;
      steps.add(pattern, rank -> (rank == late ? 25 : 1) * MS / 10, 3 * MS);
    }
    Analysis it = Analysis.of(steps.write(directory));
    List<Finding> findings = Analysis.findings(it.file());
    assertThat(findings.get(0).text()).startsWith("Ranks wait for extra work in prepare " + who);
    assertThat(findings).filteredOn(each -> each.gain() > 0).hasSize(1);
    assertThat(Arrays.stream(it.of("prepare", WaitKind.allCosts())).sum())
        .isGreaterThan(2 * Arrays.stream(it.of("solve", WaitKind.allCosts())).sum());
  }

  @Test
  void aPipelineOfEvenWorkIsNamedAsSuch() throws IOException {
    Steps steps = new Steps(4);
    for (int i = 0; i < 20; i++) {
      steps.add(Steps.Pattern.PIPELINE, rank -> 0, 10 * MS).add(Steps.Pattern.BARRIER, r -> 0, 0);
    }
    Finding first = Analysis.findings(Analysis.of(steps.write(directory)).file()).get(0);
    assertThat(first.kind()).isEqualTo(Finding.Kind.PIPELINE);
    assertThat(first.text()).contains("in solve", "from rank 0 to rank 3");
    assertThat(first.gain()).isCloseTo(20 * 0.03, within(1e-3));
  }

  @Test
  void evenWorkHasNoFinding() throws IOException {
    Random random = new Random(1);
    Steps steps = new Steps(4);
    for (int i = 0; i < 200; i++) {
      steps.add(Steps.Pattern.HALO, rank -> MS + random.nextInt(100_000), 3 * MS);
    }
    assertThat(Analysis.findings(Analysis.of(steps.write(directory)).file()))
        .extracting(Finding::kind)
        .containsExactly(Finding.Kind.COSTLIEST_REGION);
  }

  @Test
  void findingsHaveTheirWorstInstance() throws IOException {
    List<Finding> findings = Analysis.findings(Analysis.of(twoDelays()).file());
    long second = 40 * MS + Steps.LATENCY;
    // A delay is placed between the starts of two calls.
    assertThat(findings.get(0).worst()).contains(new Instance(0, 0, 40 * MS, second + 60 * MS));
    assertThat(findings.get(1).text()).startsWith("Wait at barrier: ranks wait 0.08");
    assertThat(findings.get(1).worst())
        .contains(new Instance(1, 0, second + 10 * MS, second + 60 * MS));
  }

  @Test
  void aProfileTakesOnlyTheCurrentAnalysisOfItsOwnRun() throws IOException {
    Trace trace = twoDelays();
    Path profile = profile(trace, trace.header().runId(), "profile.cubex");
    assertThat(texts(profile)).contains("run: coda analyze").doesNotContain("In the trace");
    Analysis.of(trace);
    assertThat(texts(profile)).contains("extra work in prepare").doesNotContain("coda analyze");
    assertThat(texts(profile(trace, "later", "later.cubex")))
        .doesNotContain("In the trace", "coda analyze");
    Files.write(Trace.fileOf(trace.folder(), 0), new byte[1], StandardOpenOption.APPEND);
    assertThat(texts(profile)).contains("run: coda analyze").doesNotContain("In the trace");
  }

  @Test
  void aKilledJobIsAnalysedAsFarAsItGoes() throws IOException {
    Trace trace =
        SyntheticThread.trace(
            directory,
            3,
            t -> {
              t.work("prepare", t.rank() == 0 ? 9 * MS : MS).barrier(9 * MS).work("solve", MS);
              t.crash();
            });
    Files.delete(Trace.fileOf(trace.folder(), 2));
    Analysis it = Analysis.of(trace);
    assertThat(it.of("", WaitKind.allWaiting())).containsExactly(0, 8 * MS, 0);
    try (CubeFile file = CubeFile.open(it.file())) {
      assertThat(Partial.is(file)).isTrue();
      assertThat(file.attributes()).containsEntry(Attributes.MISSING_RANKS, "2");
      assertThat(String.join(" ", AnalysisText.lines(file))).contains("partial", "prepare");
    }
  }

  private Trace twoDelays() throws IOException {
    return new Steps(2)
        .add(Steps.Pattern.BARRIER, rank -> rank * 30L * MS, 10 * MS)
        .add(Steps.Pattern.BARRIER, rank -> (1L - rank) * 50 * MS, 10 * MS)
        .write(directory);
  }

  private static String texts(Path file) throws IOException {
    return Analysis.findings(file).stream().map(Finding::text).toList().toString();
  }

  /** A profile with the trace's call paths, and 30 ms in each. */
  private Path profile(Trace trace, String runId, String name) throws IOException {
    CallPaths paths = TraceWalk.of(trace).paths();
    long[] words = new long[paths.size()];
    Arrays.fill(words, Double.doubleToRawLongBits(0.03));
    long[] visits = new long[paths.size()];
    Arrays.fill(visits, 1);
    LocationValues values =
        new LocationValues(
            IntStream.range(0, paths.size()).toArray(),
            List.of(
                new Column(MetricDef.Kind.LONG_SUM, visits),
                new Column(MetricDef.Kind.DOUBLE_SUM, words)));
    ProcessProfile process =
        new ProcessProfile(
            List.of(MetricDef.VISITS, MetricDef.TIME),
            paths,
            List.of(new ProfileLocation("main", ProfileLocation.Kind.INITIAL, 1, Map.of(), values)),
            Map.of());
    List<Level> place = List.of(new Level("machine", "m"), new Level("node", "n"));
    Path file = directory.resolve(name);
    Finalization.write(
        List.of(new RankProfile(0, place, process), new RankProfile(1, place, process)),
        new ProfileTarget(file, Aggregation.NONE, false, Map.of(Attributes.RUN_ID, runId)));
    return file;
  }
}
