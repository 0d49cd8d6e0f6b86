package io.codaprof.internal.model.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.codaprof.internal.model.fit.Fitting;
import io.codaprof.internal.model.fit.Point;
import io.codaprof.internal.model.language.ExpressionParser;
import io.codaprof.internal.model.language.Measurements;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UncertaintyTest {
  @TempDir Path folder;

  /** A variable that was fitted to one run each of n = 4, 8, ... 24. */
  private static String fitted(String name, DoubleUnaryOperator cost, double noise)
      throws IOException {
    Random random = new Random(20);
    List<Point> points = new ArrayList<>();
    for (double n = 4; n <= 24; n += 4) {
      double value = cost.applyAsDouble(n) * (1 + noise * random.nextGaussian());
      points.add(new Point(new TreeMap<>(Map.of("n", n, "p", 2.0)), value));
    }
    String formula = new Fitting().fit(points).formula();
    List<SortedMap<String, Double>> settings = points.stream().map(Point::parameters).toList();
    Measurements measured =
        new Measurements(
            name,
            Measurements.checksumOf(ExpressionParser.parse(formula, name)),
            settings,
            points.stream().map(point -> List.of(point.value())).toList());
    return String.join(
        "\n", name + " = " + formula, Measurements.settingsText(settings), measured.text(), "");
  }

  private ModelValue predict(String model, String function, String... given) throws IOException {
    Path file = Files.writeString(folder.resolve("m"), "n = 24\np = 2\n" + model);
    return new ModelValue(Scenario.read(file, List.of(), List.of(given)), function, warning -> {});
  }

  private JsonObject json(String model, String function, String... given) throws IOException {
    StringWriter out = new StringWriter();
    predict(model, function, given).writeJson(out);
    return JsonParser.parseString(out.toString()).getAsJsonObject();
  }

  private String text(String model, String function, String... given) throws IOException {
    StringWriter out = new StringWriter();
    predict(model, function, given).writeText(out);
    return out.toString();
  }

  private static double width(JsonObject prediction) {
    return prediction.get("high").getAsDouble() - prediction.get("low").getAsDouble();
  }

  @Test
  void twoTermsHoldAtTenTimesTheSize() throws IOException {
    String model = fitted("a", UncertaintyTest::twoTerms, 0.003);
    JsonObject far = json(model, "a", "n=240");
    JsonObject near = json(model, "a");

    assertThat(far.get("value").getAsDouble()).isCloseTo(62.4, withinPercentage(5));
    assertThat(62.4).isBetween(far.get("low").getAsDouble(), far.get("high").getAsDouble());
    assertThat(width(far) / 62.4).isGreaterThan(width(near) / near.get("value").getAsDouble());
  }

  @Test
  void anExactCountHasNoSpread() throws IOException {
    assertThat(text(fitted("a", n -> n * n, 0), "a", "n=100"))
        .contains("Interval: 10000 to 10000 (90%)");
  }

  @Test
  void errorsDoNotCancel() throws IOException {
    String model =
        fitted("a", UncertaintyTest::twoTerms, 0.02) + fitted("b", UncertaintyTest::twoTerms, 0.02);
    double one = width(json(model, "a"));

    assertThat(one).isPositive();
    assertThat(width(json(model, "a + b"))).isCloseTo(2 * one, withinPercentage(0.01));
    assertThat(width(json(model, "a - b"))).isCloseTo(2 * one, withinPercentage(0.01));
  }

  @Test
  void anEditedFormulaLosesItsInterval() throws IOException {
    String model = fitted("a", UncertaintyTest::twoTerms, 0.02);

    assertThat(text(model.replace("a = ", "a = 1 + "), "a"))
        .contains("Interval: none", "taken as exact: a.");
    assertThat(json(model, "a", "a=3").get("low").isJsonNull()).isTrue();
    assertThat(text(model.replace(" * ", "*"), "a")).isEqualTo(text(model, "a"));
  }

  @Test
  void aWideIntervalNamesTheNextRun() throws IOException {
    String model = fitted("a", UncertaintyTest::twoTerms, 0.05);

    assertThat(text(model, "a", "n=2400")).contains("A run with n=48 p=2 would narrow it most.");
    assertThat(text(model, "a")).doesNotContain("narrow");
    assertThat(text(model, "a", "p=64")).contains("Only p=2 was measured");
  }

  @Test
  void aChangeOfRegimeIsNamedAndFollowed() throws IOException {
    String model = fitted("a", n -> n * n * (n > 12 ? 3 : 1), 0.01);

    assertThat(text(model, "a", "n=96")).contains("a changes between n = 12 and 16");
    assertThat(predict(model, "a", "n=96").value).isCloseTo(3 * 96 * 96, withinPercentage(10));
    assertThat(predict(model, "a", "n=8").value).isCloseTo(64, withinPercentage(5));
  }

  @Test
  void aStepInTheLargestRunIsWithinTheInterval() throws IOException {
    JsonObject far = json(fitted("a", n -> n * (n > 20 ? 3 : 1), 0.01), "a", "n=96");

    assertThat(3.0 * 96).isBetween(far.get("low").getAsDouble(), far.get("high").getAsDouble());
    assertThat(far.get("notes").toString()).contains("leaves its course at n = 24");
  }

  @Test
  void damagedMeasurementsAreRefused() {
    for (String values : List.of("[[1],[2]]", "[[null]]", "[[]]", "[1", "[[\"x\"]]")) {
      assertThatThrownBy(() -> predict("a = 1\nsettings [{\"n\":1}]\nfitted a 0 " + values, "a"))
          .hasMessageContainingAll("line 5", "Generate the model again");
    }
  }

  private static double twoTerms(double n) {
    return (20 * n + n * n) / 1000;
  }
}
