package io.codaprof.internal.model.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LanguageTest {
  private static final String CG =
      """
      coda-model 1
      metric time
      # A comment.
      cg() = ncg * (compute() + 3 * reduce()  # it goes on
          + 26 * snd(1600))
      snd(n) = latency +
          n / bandwidth
      compute() = 2
      reduce = ceil(log2(p)) * snd(8)
      ncg = 10
      p = 8
      latency = 1
      bandwidth = 8
      block cg ["a # b", "cg"]
      """;

  private static double valueOf(ModelFile model, String expression) throws ModelException {
    return new Evaluator(model).valueOf(ExpressionParser.parse(expression, "here"), "here");
  }

  private static double valueOf(String expression) throws ModelException {
    return valueOf(ModelReader.parse("", "empty"), expression);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 + 2 * 3 - 4 / 8       | 6.5
          -2^2                    | -4
          (-2)^2 + -(1 + 1)^2     | 0
          3 * 2^-1^2              | 1.5
          2^-1                    | 0.5
          2^-1 * 4                | 2
          2^3^2                   | 512
          10 - 3 - 2              | 5
          3 * -2                  | -6
          1.5e-3 * 2E3            | 3
          max(1, min(5, 3), 2)    | 3
          ceil(log2(536870912))   | 29
          if(2 <= 1, 1 / 0, 7 % 4) | 3
          """)
  void arithmetic(String text, double value) throws ModelException {
    assertThat(valueOf(text)).isEqualTo(value);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM"})
  void aFileOfVersion1IsEvaluated(String charset, @TempDir Path folder) throws Exception {
    byte[] bytes = CG.replace("\n", "\r\n").getBytes(Charset.forName(charset));

    ModelFile model = ModelReader.read(Files.write(folder.resolve("cg.model"), bytes));

    assertThat(valueOf(model, "cg")).isEqualTo(10 * (2 + 3 * 3 * 2 + 26 * 201));
    assertThat(model.sources())
        .containsExactly(new MeasuredAt("cg", MeasuredAt.Kind.BLOCK, List.of("a # b", "cg")));
    ModelFile faster =
        model.with(ModelReader.parse("snd(bytes) = 0", "net").definitions().values());
    assertThat(valueOf(faster, "cg()")).isEqualTo(20);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a = 1;b = 2 +* 3           | m, line 2:
          a = (1;b = 2               | m, line 1:
          b = 1;a = 1;+ 2 $;+ 3      | m, lines 2 to 4:
          a = 1;value a ["a","top"]  | m, line 2: the place of 'a'
          a = lg2(4)                 | The nearest name is 'log2'
          a = 1;;just words          | m, line 3: this is no definition
          a = 1,5                    | m, line 1:
          a = 2 n                    | m, line 1:
          a = "rm -rf"               | text in quotes
          a = System.exit(1)         | m, line 1:
          a = 1;a = 2                | 'a' is defined already (m, line 1)
          a = 1;f(x, x) = 2          | must be different names
          coda-model 3;a = 1         | format version 3, which needs a newer Coda
          a = b;b = 2 * size         | m, line 2: the name 'size' is not defined
          a = b;b = c(1);c(x) = b    | cycle: b -> c -> b
          a = f(1);f(x, y) = x       | 'f' takes 2 arguments, but 'f(1)' gives it 1
          a = max()                  | 'max' takes 1 argument
          a = 1 + 1 / z;z = 0        | '1 / z' has no finite value
          a = 1;block a [null]       | m, line 2: the place of 'a'
          """)
  void mistakesAreNamed(String lines, String message) {
    assertThatThrownBy(() -> valueOf(ModelReader.parse(lines.replace(';', '\n'), "m"), "a"))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining(message);
  }

  @Test
  void deepAndHugeModelsGetAMessage() throws ModelException {
    StringBuilder chain = new StringBuilder("f0 = 1\n");
    for (int i = 1; i <= 5000; i++) {
      chain.append("f%d = f%d\n".formatted(i, i - 1));
    }
    ModelFile model = ModelReader.parse(chain.toString(), "m");
    assertThat(valueOf(model, "f650")).isEqualTo(1);
    assertThatThrownBy(() -> valueOf(model, "f5000")).hasMessageContaining("nested too deeply");
    for (String text :
        List.of("1" + "\n+ 1".repeat(100_000), "abs(".repeat(9000) + "1" + ")".repeat(9000))) {
      assertThatThrownBy(() -> ModelReader.parse("a = " + text, "m"))
          .hasMessageContaining("too long");
    }
  }

  @Test
  void aModelThatWouldRunForYearsIsStopped() {
    StringBuilder text = new StringBuilder("f0(x) = x\n");
    for (int i = 1; i < 60; i++) {
      text.append("f%d(x) = f%d(x) + f%2$d(x)\n".formatted(i, i - 1));
    }

    assertThatThrownBy(() -> valueOf(ModelReader.parse(text.toString(), "m"), "f59(1)"))
        .hasMessageContaining("too many steps");
  }

  @Property(seed = "10", tries = 300)
  void textParsesBackToTheSameExpression(@ForAll long seed) throws ModelException {
    Expression expression = random(new Random(seed), 4);

    assertThat(ExpressionParser.parse(expression.text(), "here")).isEqualTo(expression);
  }

  @Property(seed = "10", tries = 300)
  void numeralsKeepSixDigits(@ForAll long seed) throws ModelException {
    Random random = new Random(seed);
    double value = random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30));

    assertThat(valueOf(Expression.numeral(value))).isCloseTo(value, within(Math.abs(value) * 1e-5));
  }

  @Property(seed = "10", tries = 3000)
  void anyTextGivesAnExpressionThatReadsTheSameOrAMessage(
      @ForAll
          @StringLength(max = 10)
          @Chars({'f', '1', '(', ')', ',', '-', '^', '.', ' ', '!', 'e', '='})
          String text) {
    Expression parsed;
    try {
      parsed = ExpressionParser.parse(text, "here");
    } catch (ModelException e) {
      assertThat(e.getMessage()).startsWith("here: ").endsWith(".");
      return;
    }
    assertThat(parsed.text().chars().filter(c -> c == 'f').count())
        .isEqualTo(text.chars().filter(c -> c == 'f').count());
  }

  private static Expression random(Random random, int depth) {
    return switch (random.nextInt(depth == 0 ? 2 : 6)) {
      case 0 -> new Expression.Constant(random.nextInt(100));
      case 1 -> new Expression.Reference("x", List.of(), random.nextBoolean());
      case 2 ->
          new Expression.Reference(
              "f", List.of(random(random, depth - 1), random(random, depth - 1)), true);
      default ->
          new Expression.Operation(
              List.of(Operator.values()).get(random.nextInt(Operator.values().length)),
              random(random, depth - 1),
              random(random, depth - 1));
    };
  }
}
