package io.codaprof.internal.model.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.internal.model.report.Contributions.Row;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.InputSource;

class ReportsTest {
  private static final String CG =
      """
      p = 8;n = 100;latency = 1;idle = 3
      program() = cg() + program_own
      program_own = 5
      cg() = 10 * (n + 2 * snd(p))
      snd(x) = latency + x / 4
      block program []
      """;

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  private Path file(String name, String lines) throws IOException {
    return Files.writeString(folder.resolve(name), lines.replace(';', '\n'));
  }

  private ModelValue predict(String model, String function, String... given) throws IOException {
    Scenario scenario = Scenario.read(file("m", model), List.of(), List.of(given));
    return new ModelValue(scenario, function, warnings::add);
  }

  @Test
  void aPredictionSaysWhatItRestsOn() throws IOException {
    StringWriter text = new StringWriter();
    predict(CG, "program()", "p=16").writeText(text);
    assertThat(text.toString().lines())
        .containsExactly(
            "program() = 1105",
            "Metric: time, in seconds",
            "Given: p=16",
            "Defaults: n=100 latency=1",
            "Interval: none",
            "The model does not hold its measurements. 'coda model generate' writes one that does.");
    assertThat(warnings).isEmpty();
    assertThat(predict(CG, "snd(1600)").value).isEqualTo(401);
  }

  @Test
  void aParameterMayBeNamedLikeThePartOfABlock() throws IOException {
    String model =
        "tile_size = 8;program() = tile();tile() = tile_size * tile_own;tile_own = 2;"
            + "block tile [\"tile\"]";
    assertThat(predict(model, "program()").parameters()).containsOnlyKeys("tile_size");
  }

  /** Coda 0.1.0 generated the file. It is never to be written again. */
  @Test
  void aModelOfFormat1KeepsItsMeaning() throws IOException {
    Path file = Path.of("src/test/resources/models/cg-format-1.model");
    Scenario scenario = Scenario.read(file, List.of(), List.of("n=1024"));
    ModelValue prediction = new ModelValue(scenario, "program()", warnings::add);
    assertThat(prediction.value).isCloseTo(43.533023874, within(1e-8));
    assertThat(prediction.parameters()).containsOnlyKeys("n", "p", "repeats");
    assertThat(prediction.model.sources()).hasSize(13);
    assertThat(warnings).isEmpty();
  }

  @Test
  void laterFilesWinAndTheCommandLineWinsOverAll() throws IOException {
    List<Path> others = List.of(file("a", "snd(b) = b / rate;rate = 1;n = 1"), file("b", "n = 2"));
    Scenario scenario = Scenario.read(file("m", CG), others, List.of("rate=2"));
    assertThat(new ModelValue(scenario, "cg", warnings::add).value).isEqualTo(100);
    assertThat(warnings).isEmpty();
  }

  @Test
  void noRedefinitionIsIgnoredInSilence() throws IOException {
    assertThatThrownBy(() -> predict(CG, "cg", "latncy=2"))
        .hasMessageContaining("no name 'latncy'. The nearest name is 'latency'.");
    assertThatThrownBy(() -> predict(CG, "cg", "P=2")).hasMessageContaining("nearest name is 'p'");
    assertThatThrownBy(() -> predict(CG, "progam")).hasMessageContaining("name is 'program'");
    assertThatThrownBy(() -> predict(CG, "cg", "p=2", "p=3")).hasMessageContaining("given twice");
    List<Path> others = List.of(file("net", "send(b) = 0"));
    Scenario scenario = Scenario.read(file("m", CG), others, List.of("idle=1"));
    assertThat(new ModelValue(scenario, "cg", warnings::add).value).isEqualTo(1060);
    assertThat(warnings).hasSize(2);
    assertThat(warnings.get(0)).contains("net, line 1", "'send'", "nearest name is 'snd'");
    assertThat(warnings.get(1)).contains("does not depend on idle");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          f = 10 * (a + b)          | >b=30 >a=10
          f = 2 * g() + a           | >2 * g()=8 >>b=6 >>a=2 >a=1
          f = g() * (a + b) / 2 + a | >g() * (a + b) / 2=8 >>b=6 >>a=2 >a=1
          f = 9 - g()               | >9=9 >g()=-4 >>b=-3 >>a=-1
          f = max(a, a + b, 2)      | >max(a, a + b, 2)=4 >>b=3 >>a=1
          f = if(a > b, 1 / 0, b)   | >if(a > b, 1 / 0, b)=3 >>b=3
          f = a * b + sqrt(g())     | >a * b=3 >sqrt(g())=2
          """)
  void termsAreSplit(String function, String rows) throws IOException {
    Contributions report =
        new Contributions(predict("a = 1;b = 3;g() = a + b;" + function, "f"), 0);
    assertThat(
            report.rows.stream()
                .skip(1)
                .map(
                    row ->
                        ">".repeat(row.depth())
                            + row.label()
                            + "="
                            + ReportFormat.numeral(row.value()))
                .collect(Collectors.joining(" ")))
        .isEqualTo(rows);
  }

  @Test
  void childrenAddUpToTheirParentInRandomModels() throws IOException {
    Random random = new Random(10);
    int parents = 0;
    for (int i = 0; i < 200; i++) {
      String model =
          "a = 2;x = 3;b() = %s;g(x) = %s;f = %s"
              .formatted(
                  random(random, 2, "a", "x"),
                  random(random, 3, "x", "b()"),
                  random(random, 3, "g(a)", "g(7)", "b()"));
      List<Row> rows = new Contributions(predict(model, "f"), i % 2 * 0.2).rows;
      for (int at = 0; at + 1 < rows.size(); at++) {
        Row parent = rows.get(at);
        double[] children =
            rows.stream()
                .skip(at + 1L)
                .takeWhile(row -> row.depth() > parent.depth())
                .filter(row -> row.depth() == parent.depth() + 1)
                .mapToDouble(Row::value)
                .toArray();
        if (children.length > 0) {
          double sum = 0;
          double size = 1;
          for (double child : children) {
            sum += child;
            size += Math.abs(child);
          }
          assertThat(sum).as(model).isCloseTo(parent.value(), within(size * 1e-9));
          parents++;
        }
      }
    }
    assertThat(parents).isGreaterThan(500);
  }

  private static String random(Random random, int depth, String... names) {
    if (depth == 0) {
      int choice = random.nextInt(names.length + 1);
      return choice == names.length ? "" + random.nextInt(4) : names[choice];
    }
    List<String> forms =
        List.of(
            "(%s + %s)", "(%s - %s)", "%s * %s", "min(%s, %s)", "if(%s, -%s, 1)", "%s / 3 + %s");
    return forms
        .get(random.nextInt(forms.size()))
        .formatted(random(random, depth - 1, names), random(random, depth - 1, names));
  }

  @Test
  void aTreeThatDoublesAtEachLevelNeedsAThreshold() throws IOException {
    StringBuilder model = new StringBuilder("f0 = 1");
    for (int i = 1; i <= 40; i++) {
      model.append(";f%d = f%d + f%2$d".formatted(i, i - 1));
    }
    ModelValue prediction = predict(model.toString(), "f40");
    assertThatThrownBy(() -> new Contributions(prediction, 0)).hasMessageContaining("--threshold");
    assertThat(new Contributions(prediction, 0.2).rows).hasSize(1 + 2 + 4 + 4);
  }

  @Test
  void aPredictionOf0HasNoSharesAndItsTextStaysText() throws Exception {
    Contributions report = new Contributions(predict("metric <a&\uFFFF>;f = (1 < 2) - 1", "f"), 0);
    StringWriter json = new StringWriter();
    report.writeJson(json);
    assertThat(json.toString()).contains("\"share\": null").doesNotContain("NaN", "Infinity");
    StringWriter svg = new StringWriter();
    report.writeSvg(svg);
    assertThat(svg.toString()).doesNotContain("NaN", "Infinity");
    InputSource source = new InputSource(new StringReader(svg.toString()));
    assertThat(
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(source)
                .getDocumentElement()
                .getTextContent())
        .contains("1 < 2", "<a&");
  }
}
