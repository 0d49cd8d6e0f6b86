package io.codaprof.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordedResultsTest {
  private static final String TREE = "json: coda report none --view tree --format json";
  private static final String TREE_CSV = "csv: coda report none --view tree --format csv";
  private static final String RANKING =
      "json keys: coda model rank runs --metric time,visits --top 3 --format json";

  @TestFactory
  List<DynamicTest> storedFilesAndCommandsGiveWhatTheReleaseGave(@TempDir Path directory)
      throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Release release : Release.all()) {
      Path copy = directory.resolve(release.toString());
      release.copyFilesTo(copy);
      Map<String, JsonNode> then = Results.recordedBy(release);
      Map<String, JsonNode> now = Results.of(release.lines("checks.txt"), copy);
      assertThat(then.keySet()).as("the recorded checks").containsAll(now.keySet());
      now.forEach(
          (check, result) ->
              tests.add(
                  dynamicTest(
                      release + " " + check,
                      () ->
                          assertThat(Differences.of(check, then.get(check), result))
                              .as("release %s, %s", release, check)
                              .isEmpty())));
    }
    return tests;
  }

  @Test
  void filesThatOpenWithOtherValuesOrNotAtAllFail(@TempDir Path copy) throws IOException {
    Release release = Release.first();
    release.copyFilesTo(copy);
    Files.copy(
        copy.resolve("traced/profile.cubex"),
        copy.resolve("none/profile.cubex"),
        StandardCopyOption.REPLACE_EXISTING);
    Files.writeString(copy.resolve("sum/profile.cubex"), "damaged");
    try (var all = Files.walk(copy.resolve("failed-set"))) {
      Files.delete(all.filter(file -> file.endsWith("rank-1.snapshot")).findAny().orElseThrow());
    }
    edit(copy.resolve("torus.toml"), "100 ns", "101 ns");
    edit(copy.resolve("annotated.model"), "2e-6", "3e-6");
    edit(copy.resolve("proposed.filter"), "Sample.work", "Sample.relax");
    List<String> broken =
        release.lines("checks.txt").stream()
            .filter(
                check ->
                    check.matches("profile: (none|sum|failed-set|torus.cubex)|filter: proposed.*")
                        || check.contains("eval annotated.model n=1024"))
            .toList();
    List<String> checks = new ArrayList<>(broken);
    checks.add("status: coda recover failed-set");
    checks.add("status: coda predict traced --machine torus.toml --ignore-threads -o torus.cubex");

    Map<String, JsonNode> then = Results.recordedBy(release);
    Map<String, JsonNode> now = Results.of(checks, copy);

    assertThat(now.get("profile: torus.cubex").isObject()).isTrue();
    assertThat(now.get("profile: failed-set").isObject()).isTrue();
    assertThat(broken)
        .hasSize(6)
        .allSatisfy(
            check ->
                assertThat(Differences.of(check, then.get(check), now.get(check))).isNotEmpty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        TREE + "| \"wall\":     | \"wall_time\":  | /output/wall is gone",
        TREE + "| \"threads\":8 | \"threads\":9   | /output/threads was 8 and is 9",
        TREE + "| \"threads\":8 | \"threads\":\"8\" | /output/threads was 8 and is \"8\"",
        TREE + "| \"status\":0  | \"status\":1    | /status was 0 and is 1",
        TREE + "| \"rows\":[    | \"rows\":[],\"x\":[ | /output/rows/0 is gone",
        TREE_CSV + "| \"visits\": | \"calls\":    | /output/0/visits is gone",
        RANKING + "| \"growth\": | \"order\":     | /output/metrics/0/call_paths/0/growth is gone",
        RANKING + "| \"version\":1 | \"version\":2 | /output/version was 1 and is 2"
      })
  void aChangedKeyColumnNumberOrStatusFails(String check, String old, String now, String report)
      throws IOException {
    assertThat(differencesAfter(check, old, now)).contains(report);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "json: coda report none --format json | \"findings\":[ | \"findings\":[{\"kind\":\"new\"},",
        "json: coda report none --format json | costs most | is the costliest",
        TREE + "| \"depth\": | \"new\":1,\"depth\":",
        TREE_CSV + "| \"depth\": | \"new\":\"1\",\"depth\":",
        "profile: none | \"values\":{ | \"values\":{\"new\":[1],"
      })
  void additionsAndNewWordingPass(String check, String old, String now) throws IOException {
    assertThat(differencesAfter(check, old, now)).isEmpty();
  }

  private static List<String> differencesAfter(String check, String old, String replacement)
      throws IOException {
    JsonNode then = Results.recordedBy(Release.first()).get(check);
    assertThat(then.toString()).contains(old);
    JsonNode now = new ObjectMapper().readTree(then.toString().replace(old, replacement));
    return Differences.of(check, then, now);
  }

  private static void edit(Path file, String old, String replacement) throws IOException {
    Files.writeString(file, Files.readString(file).replace(old, replacement));
  }
}
