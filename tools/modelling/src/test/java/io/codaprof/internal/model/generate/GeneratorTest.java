package io.codaprof.internal.model.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.codaprof.internal.model.fit.Point;
import io.codaprof.internal.model.language.Definition;
import io.codaprof.internal.model.language.Evaluator;
import io.codaprof.internal.model.language.Expression;
import io.codaprof.internal.model.language.ExpressionParser;
import io.codaprof.internal.model.language.ModelException;
import io.codaprof.internal.model.language.ModelFile;
import io.codaprof.internal.model.language.ModelReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class GeneratorTest {
  private static final Fitter MEAN =
      points ->
          Expression.numeral(points.stream().mapToDouble(Point::value).average().orElseThrow());

  private final FoldedBlock program = block(null, "", FoldedBlock.Kind.PROGRAM, "", 2, 0);
  private final TreeSet<String> definitions = new TreeSet<>();

  private static FoldedBlock block(
      FoldedBlock parent,
      String name,
      FoldedBlock.Kind kind,
      String expression,
      double executions,
      double own) {
    FoldedBlock block =
        parent == null
            ? new FoldedBlock(List.of(), kind, "", false)
            : parent.child(name, kind, expression, false);
    block.executions = executions;
    block.own = own;
    return block;
  }

  private String generate(Map<String, Double> parameters) throws ModelException {
    Run run = new Run("run", new TreeMap<>(parameters), "sec", definitions, program);
    return Generator.generate(List.of(run), "time", MEAN);
  }

  private static double predict(String text, String function, String... assignments)
      throws ModelException {
    List<Definition> given = new ArrayList<>();
    for (String each : assignments) {
      given.add(Definition.parse(each, "test"));
    }
    ModelFile model = ModelReader.parse(text, "model").with(given);
    return new Evaluator(model).valueOf(ExpressionParser.parse(function, "test"), "test");
  }

  @Test
  void functionsMirrorTheAnnotatedTree() throws ModelException {
    definitions.add("snd(n) = latency + n / bandwidth");
    FoldedBlock cg = block(program, "cg", FoldedBlock.Kind.LOOP, "${ncg}", 2, 0);
    cg.captures.put("ncg", new FoldedBlock.Capture(2, 20, 10, 10));
    block(cg, "compute", FoldedBlock.Kind.MODEL, "", 20, 30)
        .parts
        .put("org.example.Matrix.times(int)", 10.0);
    block(cg, "reduce", FoldedBlock.Kind.MODEL, "", 60, 6);
    block(cg, "send", FoldedBlock.Kind.MODEL, "snd(${bytes:max})", 520, 1)
        .captures
        .put("bytes", new FoldedBlock.Capture(520, 520_000, 8, 1600));
    block(program, "reduce", FoldedBlock.Kind.MODEL, "", 2, 8);

    String text = generate(Map.of());

    assertThat(text.lines())
        .startsWith("coda-model 2")
        .contains(
            "program() = cg() + reduce_in_program()",
            "cg() = cg_trips * (compute() + 3 * reduce_in_cg() + 26 * send())",
            "cg_trips = ncg",
            "compute() = compute_own + compute_times",
            "compute_times = 0.5  # org.example.Matrix.times(int)",
            "send() = snd(bytes_max)",
            "bytes_max = 1600  # max of bytes in cg > send",
            "block reduce_in_cg [\"cg\",\"reduce\"]");
    assertThat(predict(text, "program", "ncg=100", "latency=1", "bandwidth=1600"))
        .isCloseTo(100 * (2 + 0.3 + 26 * 2) + 4, withinPercentage(1e-9));
  }

  @Test
  void aBlockUsesItsOwnMeasuredModelAndThatOfAnother() throws ModelException {
    definitions.add("wait(px, py, t) = (px + py - 2) * t");
    FoldedBlock solve =
        block(program, "solve", FoldedBlock.Kind.MODEL, "wait(px, py, @{grind}) + @{solve}", 2, 2);
    FoldedBlock grind = block(solve, "grind", FoldedBlock.Kind.LOOP, "${n}^2", 8, 400);
    grind.captures.put("n", new FoldedBlock.Capture(8, 80, 10, 10));

    String text = generate(Map.of("n", 10.0, "px", 1.0, "py", 1.0));

    assertThat(text.lines())
        .contains(
            "solve() = wait(px, py, grind()) + solve_measured()", "grind_trips = n^2", "n = 10");
    assertThat(predict(text, "program")).isEqualTo(program.perExecution());
    assertThat(predict(text, "solve", "n=20", "px=4")).isEqualTo(3 * 200 + 1 + 4 * 200);
  }

  @Test
  void aCountedLoopNeedsNoExpression() throws ModelException {
    block(program, "steps", FoldedBlock.Kind.LOOP, "", 2, 50)
        .captures
        .put("trips", new FoldedBlock.Capture(100, 100, 1, 1));

    assertThat(generate(Map.of()).lines()).contains("steps_trips = 50", "steps_own = 0.5");
  }

  @Test
  void mistakesInAnnotationsNameTheirBlock() {
    Map<String, String> messages =
        Map.of(
            "${size}", "no run captured a value 'size'",
            "@{other}", "no run executed a block 'other'",
            "2 *", "the annotation of bad:");
    messages.forEach(
        (expression, message) -> {
          program.children.clear();
          block(program, "bad", FoldedBlock.Kind.MODEL, expression, 1, 1);
          assertThatThrownBy(() -> generate(Map.of()))
              .hasMessageContaining("the annotation of bad")
              .hasMessageContaining(message);
        });
  }

  @Property(seed = "10", tries = 200)
  void anyNamesGiveAModelThatAddsUpToTheRun(
      @ForAll @Size(max = 12) List<@StringLength(max = 6) String> regions) throws ModelException {
    List<FoldedBlock> blocks = new ArrayList<>(List.of(program));
    program.children.clear();
    for (String region : regions) {
      FoldedBlock parent = blocks.get(Math.floorMod(region.hashCode(), blocks.size()));
      blocks.add(block(parent, region, FoldedBlock.Kind.PATH, "", 2, blocks.size()));
      blocks.add(block(parent, "max", FoldedBlock.Kind.PATH, "", 2, 1));
    }

    String text = generate(Map.of());

    assertThat(predict(text, "program")).isEqualTo(program.perExecution());
    assertThat(ModelReader.parse(text, "model").sources())
        .allMatch(source -> program.find(source.steps()).isPresent());
  }

  @Test
  void aThousandCalleesAreNotTooMany() throws ModelException {
    for (int i = 0; i < 1000; i++) {
      block(program, "r" + i, FoldedBlock.Kind.PATH, "", 2, 2);
    }

    assertThat(predict(generate(Map.of()), "program")).isEqualTo(1000);
  }
}
