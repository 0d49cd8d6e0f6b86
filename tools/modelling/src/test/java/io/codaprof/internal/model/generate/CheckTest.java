package io.codaprof.internal.model.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.internal.model.fit.Fitting;
import io.codaprof.internal.model.report.FitPage;
import io.codaprof.internal.model.report.ModelErrors;
import io.codaprof.internal.model.report.Scenario;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The error report. The test is here, where runs can be made without a profile. */
class CheckTest {
  private static final String MODEL =
      """
      n = 1
      ncg = 10
      program() = 2 * cg() + io()
      cg() = ncg * n
      io() = 0
      block program []
      block io ["io"]
      block cg ["cg"]
      value ncg ["cg", "ncg", "max"]
      """;

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  /** Two processes solve twice, in 20 iterations that take the size in seconds. */
  private static Run run(String parameter, double size) {
    FoldedBlock program = new FoldedBlock(List.of(), FoldedBlock.Kind.PROGRAM, "", false);
    program.executions = 2;
    FoldedBlock cg = program.child("cg", FoldedBlock.Kind.MODEL, "", false);
    cg.executions = 4;
    cg.own = 4 * 20 * size;
    cg.captures.put("ncg", new FoldedBlock.Capture(4, 60, 5, 20));
    return new Run(
        "<a>." + size, new TreeMap<>(Map.of(parameter, size)), "sec", new TreeSet<>(), program);
  }

  private ModelErrors check(String model, boolean captured, Run... runs) throws IOException {
    Path file = Files.writeString(folder.resolve("m"), model);
    Scenario scenario = Scenario.read(file, List.of(), List.of());
    return new ModelErrors(scenario, List.of(runs), captured, warnings::add);
  }

  @Test
  void eachSubModelIsComparedInEachRun() throws IOException {
    ModelErrors errors = check(MODEL, false, run("n", 10), run("n", 3));
    StringWriter text = new StringWriter();
    errors.writeText(text, 15);
    assertThat(text.toString().lines().map(line -> line.strip().replaceAll(" +", " ")))
        .containsSubsequence(
            "<a>.3.0",
            "100.0% 120 60 -50.0% program()",
            "100.0% 60 30 -50.0% cg()",
            "- - 0 - io(), not in this run",
            "- 20 10 -50.0% ncg",
            "<a>.10.0",
            "100.0% 400 200 -50.0% program()");
    StringWriter svg = new StringWriter();
    errors.writeSvg(svg, 15);
    assertThat(svg.toString()).contains("cg() in &lt;a&gt;.3.0: -50.0%").doesNotContain("NaN");
    assertThat(warnings).isEmpty();
  }

  @Test
  void thePagePlotsRunsAndIntervalsOverEachParameterAndNamesStayText() throws IOException {
    List<Run> runs = new ArrayList<>();
    for (double p = 1; p <= 3; p++) {
      for (double n = 1; n <= 5; n++) {
        FoldedBlock program = new FoldedBlock(List.of(), FoldedBlock.Kind.PROGRAM, "", false);
        FoldedBlock path = program.child("</p><script>", FoldedBlock.Kind.PATH, "", false);
        program.executions = path.executions = 1;
        path.own = n * n / p * (1 + 0.05 * Math.sin(7 * n + p));
        runs.add(
            new Run("<b>", new TreeMap<>(Map.of("n", n, "p", p)), "sec", new TreeSet<>(), program));
      }
    }
    String model = Generator.generate(runs, "time", points -> new Fitting().fit(points).formula());
    Scenario scenario =
        Scenario.read(Files.writeString(folder.resolve("m"), model), List.of(), List.of());
    StringWriter page = new StringWriter();

    new FitPage(scenario, new ModelErrors(scenario, runs, false, warnings::add)).write(page, 15);

    assertThat(page.toString())
        .contains("&lt;/p&gt;&lt;script&gt;", "&lt;b&gt;: ", "time (sec)", ">p=3<", ">n=5<")
        .doesNotContain("<script", "<b>", "NaN");
    // Two functions, each with three bands over n and five over p.
    assertThat(page.toString().split("<polygon", -1)).hasSize(1 + 2 * (3 + 5));
  }

  @Test
  void capturedValuesTakeTheirErrorOutOfTheFunctions() throws IOException {
    StringWriter json = new StringWriter();
    check(MODEL, true, run("n", 3)).writeJson(json);
    assertThat(json.toString().replaceAll("\\s", ""))
        .startsWith("{\"format\":\"coda-model-check\",\"version\":1,")
        .contains("\"measured\":120.0,\"predicted\":120.0,\"error\":0.0")
        .contains("\"measured\":null,\"predicted\":0.0,\"error\":null");
  }

  @Test
  void whatCannotBeComparedIsNamed() throws IOException {
    StringWriter text = new StringWriter();
    check(MODEL + "block gone [\"cg\"]", false, run("N", 3)).writeText(text, 1);
    assertThat(warnings).hasSize(2);
    assertThat(warnings.get(0)).contains("no 'gone'");
    assertThat(warnings.get(1)).contains("parameter 'N'", "nearest name is 'n'");
    assertThat(text.toString()).contains("Defaults for: n\n", "2 more functions");
    assertThatThrownBy(() -> check("a = 1", false, run("n", 3)))
        .hasMessageContaining("does not say where");
  }
}
