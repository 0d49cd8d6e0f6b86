package io.codaprof.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelFittingCommandsTest {
  @TempDir Path directory;

  private static int model(Object... words) {
    String classPath = System.getProperty("java.class.path");
    return Command.of(
            Command.java(), "-cp", classPath, Main.class.getName(), "model", List.of(words))
        .run()
        .status();
  }

  @Test
  void generatingTwiceGivesTheSameBytes() {
    Path series = Prerequisites.shared("cube/series");
    Path first = directory.resolve("first.model");
    Path second = directory.resolve("second.model");

    assertThat(model("generate", series, "--metric", "PAPI_FP_OPS", "-o", first)).isZero();
    assertThat(model("generate", series, "--metric", "PAPI_FP_OPS", "-o", second)).isZero();

    assertThat(first).hasSameBinaryContentAs(second);
    assertThat(first).content().containsPattern("(?m)^mat_mul_own = 2\\.0\\d+ \\* x$");
  }

  @Test
  void eachMetricIsRanked() {
    Path series = Prerequisites.shared("cube/series");
    Path json = directory.resolve("growth.json");

    assertThat(model("rank", series, "--metric=time,visits", "-o", json)).isZero();

    assertThat(json)
        .content()
        .contains("\"coda-model-rank\"", "\"metric\": \"time\"", "\"metric\": \"visits\"");
  }

  @Test
  void noTextGoesIntoAFileThatIsNamedAsAPicture() throws IOException {
    Path model = Files.writeString(directory.resolve("app.model"), "program() = 1");
    Path picture = directory.resolve("terms.png");
    assertThat(model("explain", model, "-o", picture)).isEqualTo(2);
    assertThat(picture).doesNotExist();
  }

  @Test
  void aProfileIsNeverReplacedByItsModel() throws IOException {
    Path original = Prerequisites.shared("cube/series/mm.x1y1z1.r1/profile.cubex");
    Path copy = Files.copy(original, directory.resolve("profile.cubex"));

    assertThat(model("generate", directory, "--force", "-o", copy)).isEqualTo(1);

    assertThat(copy).hasSameBinaryContentAs(original);
  }
}
