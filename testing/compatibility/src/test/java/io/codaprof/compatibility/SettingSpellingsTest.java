package io.codaprof.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.settings.SettingsException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SettingSpellingsTest {
  private record Given(
      String arguments, Map<String, String> properties, Map<String, String> environment) {
    /** Whether the setting of this variable gets the value. */
    boolean sets(String variable, String value) {
      try {
        Settings settings = Settings.of(arguments, properties, environment);
        return Setting.ALL.stream()
            .filter(each -> each.variable().equals(variable))
            .filter(each -> !settings.source(each).equals(Settings.DEFAULT))
            .anyMatch(each -> settings.text(each).equals(value));
      } catch (SettingsException e) {
        return false;
      }
    }
  }

  @ParameterizedTest
  @MethodSource("io.codaprof.compatibility.Release#all")
  void everySettingOfTheManualIsTakenInEverySpelling(Release release) throws IOException {
    assertThat(release.lines("settings.txt")).flatMap(line -> refused(release, line)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "CODA_REMOVED on, 3",
    "CODA_AGGREGATION sum removed, 3",
    "CODA_MAX_CLUSTERS 1 1000000000, 3",
    "SCOREP_REMOVED=CODA_AGGREGATION cube4, 1"
  })
  void aSettingOrValueThatIsGoneFails(String line, int spellings) {
    assertThat(refused(Release.first(), line)).hasSize(spellings);
  }

  @Test
  void anArgumentWinsOverAPropertyAndThatOverAVariable() {
    Map<String, String> property = Map.of("coda.aggregation", "set");
    Map<String, String> variables =
        Map.of("CODA_AGGREGATION", "key", "SCOREP_PROFILING_FORMAT", "cube4");
    String name = "CODA_AGGREGATION";
    assertThat(new Given("aggregation=sum,compress=on", property, variables).sets(name, "sum"))
        .isTrue();
    assertThat(new Given("", property, variables).sets(name, "set")).isTrue();
    assertThat(new Given("", Map.of(), variables).sets(name, "key")).isTrue();
  }

  private static List<Given> refused(Release release, String line) {
    List<String> words = List.of(line.split(" ", -1));
    String[] variables = words.get(0).split("=", -1);
    String own = variables[variables.length - 1];
    String name = own.substring("CODA_".length()).toLowerCase(Locale.ROOT);
    List<Given> refused = new ArrayList<>();
    for (String word : words.subList(1, words.size())) {
      String value = word.replace("FILES", release.folder().resolve("files").toString());
      List<Given> spellings = new ArrayList<>();
      spellings.add(new Given("", Map.of(), Map.of(variables[0], value)));
      if (variables.length == 1) {
        spellings.add(new Given("", Map.of("coda." + name, value), Map.of()));
        spellings.add(new Given(name + "=" + value, Map.of(), Map.of()));
      }
      spellings.stream().filter(each -> !each.sets(own, value)).forEach(refused::add);
    }
    return refused;
  }
}
