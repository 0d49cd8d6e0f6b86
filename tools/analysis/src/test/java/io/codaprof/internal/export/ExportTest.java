package io.codaprof.internal.export;

import static io.codaprof.internal.diff.TestProfile.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.cube.CubeParameter;
import io.codaprof.internal.diff.TestProfile;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("NullAway.Init")
class ExportTest {
  private static final String AWKWARD = "a; \"b\" \\ <é>";
  private final StringWriter out = new StringWriter();
  private CubeFile file;

  @BeforeEach
  void open(@TempDir Path directory) throws IOException {
    TestProfile profile = new TestProfile();
    int awkward = profile.add(ROOT, AWKWARD, 0.5, 2);
    profile.add(awkward, "phase 2", 0.25, 3);
    profile.add(awkward, "step", -1, 4, CubeParameter.of("n", 7));
    file = profile.open(directory, 2);
  }

  @AfterEach
  void close() throws IOException {
    file.close();
  }

  @Test
  void collapsedStacksHoldNanosecondsAndUnambiguousNames() throws IOException {
    Stacks stacks = new Stacks(file, "time", null, null, Progress.NONE);
    Collapsed.write(stacks, out);
    assertThat(out.toString().lines())
        .containsExactly(
            "PROGRAM;a； \"b\" \\ <é> 1500000000", "PROGRAM;a； \"b\" \\ <é>;phase␣2 750000000");
    assertThat(stacks.negativePaths()).isEqualTo(1);
  }

  @Test
  void aRankThreadAndMetricCanBeChosen() throws IOException {
    Collapsed.write(new Stacks(file, "visits", 1, "main", Progress.NONE), out);
    Collapsed.write(new Stacks(file, "visits", null, "0", Progress.NONE), out);
    assertThat(out.toString()).contains(";step [n=7] 8\n", ";step [n=7] 12\n");
  }

  @Test
  void speedscopeKeepsNamesAsTheyAre() throws IOException {
    Speedscope.write(new Stacks(file, "time", 0, null, Progress.NONE), out);
    JsonObject json = JsonParser.parseString(out.toString()).getAsJsonObject();
    assertThat(json.getAsJsonObject("shared").getAsJsonArray("frames"))
        .map(frame -> frame.getAsJsonObject().get("name").getAsString())
        .startsWith("PROGRAM", AWKWARD, "phase 2");
    JsonElement expected =
        JsonParser.parseString(
            """
            [{"type": "sampled", "name": "time, rank 0, all threads", "unit": "seconds",
              "startValue": 0, "endValue": 0.75,
              "samples": [[0, 1], [0, 1, 2]], "weights": [0.5, 0.25]}]""");
    assertThat(json.get("profiles")).isEqualTo(expected);
  }

  @Test
  void aWrongChoiceNamesTheRightOnes() {
    assertThatThrownBy(() -> new Stacks(file, "tim", null, null, Progress.NONE))
        .hasMessageContaining("time, visits");
    assertThatThrownBy(() -> new Stacks(file, "time", 2, null, Progress.NONE))
        .hasMessageContaining("no rank 2. Choose one of 0, 1.");
    assertThatThrownBy(() -> new Stacks(file, "time", 0, "pool", Progress.NONE))
        .hasMessageContaining("0 'main'");
  }
}
