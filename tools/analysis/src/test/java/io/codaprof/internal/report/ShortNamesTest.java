package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.report.render.View;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShortNamesTest {
  @Test
  void aPackageGoesOnlyIfNoOtherHasTheClass() {
    ShortNames names =
        new ShortNames(
            List.of("a.Solver.step", "b.Solver.step", "a.Grid.fill", "a.Main.run", "Main.run"));
    assertThat(names.withoutPackages("a.Solver.step > a.Grid.fill > a.Main.run"))
        .isEqualTo("a.Solver.step > Grid.fill > a.Main.run");
  }

  @Test
  void aCutKeepsTheEndThatDiffers() {
    List<String> all =
        List.of(
            "Solver.relax(int)",
            "Solver.relax(long)",
            "Grid.fillWithZeros",
            "aaaaaaaaa1bbbbbbbbb",
            "aaaaaaaaa2bbbbbbbbb");
    ShortNames names = new ShortNames(all);
    assertThat(all.stream().map(name -> names.fit(name, 11)))
        .containsExactly("...lax(int)", "...ax(long)", "Grid.fil...", all.get(3), all.get(4));
  }

  @Test
  void reportsTellClassesOfOneNameApart(@TempDir Path directory) throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .time("main", 0)
            .time("main/solid.Solver.step", 1)
            .time("main/fluid.Solver.step", 5, 1)
            .time("main/fluid.Solver.step/app.Clock.spin", 9, 8);
    try (CubeFile file = sketch.open(directory)) {
      for (View view : List.of(View.SUMMARY, View.CALLERS, View.IMBALANCE, View.SPREAD)) {
        assertThat(ReportTest.text(file, view))
            .contains("fluid.Solver.step")
            .doesNotContain(" Solver.step");
      }
    }
  }
}
