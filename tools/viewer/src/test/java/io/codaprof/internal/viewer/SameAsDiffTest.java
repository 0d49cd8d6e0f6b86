package io.codaprof.internal.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.diff.Comparison;
import io.codaprof.internal.diff.DiffText;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.viewer.FileJson.FindingInfo;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sentences, ranked changes and trees of a comparison, against the text of coda diff. */
class SameAsDiffTest {
  @TempDir Path directory;

  private static SmallRun measured(int ranks) {
    return new SmallRun(ranks).call("MPI_Init", 9).call("solve", 5).call("MPI_Recv", 2);
  }

  @Test
  void againstAPredictionStartUpIsNoGain() throws IOException {
    SmallRun predicted =
        new SmallRun(2).call("solve", 4).call("MPI_Recv", 2.5).with(Predicted.MACHINE, "big");
    Subject shown = assertSame(measured(2), predicted);

    assertThat(texts(shown))
        .contains("solve: 10.000 s of its own in A, 8.000 s in B (-20.0%)")
        .noneMatch(text -> text.startsWith("MPI_Init"));
    assertThat(Arrays.stream(shown.values.get(0).totals()).sum()).isEqualTo(-1);
  }

  @Test
  void againstACrashedRunBothSayWhichSideIsPartial() throws IOException {
    SmallRun crashed =
        new SmallRun(1)
            .call("solve", 1)
            .with(Attributes.PARTIAL, "true")
            .with(Attributes.MISSING_RANKS, "1");
    Subject shown = assertSame(measured(2), crashed);

    assertThat(texts(shown).get(0)).startsWith("B is partial");
    assertThat(shown.model.reports().get("runs").toString())
        .contains("B is partial, since", "rank 1 is missing")
        .doesNotContain("A is partial");
  }

  @Test
  void withOtherRanksBothGiveTheMean() throws IOException {
    assertThat(texts(assertSame(measured(2), measured(4))))
        .contains(
            "The numbers of ranks differ. The mean per rank: 17.000 s in A, 17.000 s in B (+0.0%)");
  }

  @Test
  void whatSamplingExplainsCountsForTheCaller() throws IOException {
    Subject shown =
        assertSame(
            measured(1).inferred("steady", 2).inferred("slower", 1),
            measured(1).inferred("steady", 2.05).inferred("slower", 4));

    assertThat(shown.model.regions())
        .extracting(FileJson.RegionInfo::name)
        .contains("slower")
        .doesNotContain("steady");
  }

  @Test
  void otherToolsFiles() throws IOException {
    try (CubeFile a = SubjectTest.open("series/mm.x10y1z1.r1");
        CubeFile b = SubjectTest.open("series/mm.x100y1z1.r1")) {
      assertSame(a, b);
    }
  }

  private static List<String> texts(Subject subject) {
    return subject.model.findings().stream().map(FindingInfo::text).toList();
  }

  private Subject assertSame(SmallRun first, SmallRun second) throws IOException {
    try (CubeFile a = CubeFile.open(first.write(directory.resolve("a.cubex")));
        CubeFile b = CubeFile.open(second.write(directory.resolve("b.cubex")))) {
      return assertSame(a, b);
    }
  }

  private static Subject assertSame(CubeFile a, CubeFile b) throws IOException {
    StringBuilder printed = new StringBuilder();
    new DiffText(new Comparison(a, b, false, Progress.NONE), 0, false).write(printed);
    String[] parts = printed.toString().split("\n\n", -1);
    Subject shown = Subject.comparing(a, b);
    List<FindingInfo> findings = shown.model.findings();

    assertThat(findings.stream().filter(it -> it.callPath() == null).map(FindingInfo::text))
        .containsExactlyElementsOf(parts[0].lines().skip(2).toList());

    List<FindingInfo> changes = findings.stream().filter(it -> it.callPath() != null).toList();
    List<String> rows = parts[1].lines().filter(row -> row.matches(" *[-~\\d].*\\d.*")).toList();
    assertThat(changes).isNotEmpty();
    for (int rank = 0; rank < changes.size(); rank++) {
      // A, B, B - A, %, the visits of both, and the call path.
      String[] cells = rows.get(rank).strip().split(" +", 7);
      int path = changes.get(rank).callPath();
      String region = shown.model.regions().get(shown.model.callPaths().get(path).region()).name();
      assertThat(cells[6]).endsWith(region);
      assertThat(changes.get(rank).text()).startsWith(region).endsWith("(" + cells[3] + ")");
      double[] inTrees = {value(shown, 1, path), value(shown, 2, path), value(shown, 0, path)};
      for (int column = 0; column < inTrees.length; column++) {
        BigDecimal cell =
            new BigDecimal(cells[column].replaceAll("[~,]", "").replaceAll("^-$", "0"));
        assertThat(inTrees[column]).isCloseTo(cell.doubleValue(), within(cell.ulp().doubleValue()));
      }
    }
    return shown;
  }

  private static double value(Subject subject, int metric, int path) throws IOException {
    return subject.values.get(metric).totals()[path];
  }
}
