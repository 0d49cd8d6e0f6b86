package io.codaprof.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.internal.Version;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private static Settings ofEnvironment(String name, String value) throws SettingsException {
    return Settings.of("", Map.of(), Map.of(name, value));
  }

  @Test
  void argumentWinsThenPropertyThenVariableThenScorep() throws SettingsException {
    var property = Map.of("coda.aggregation", "set");
    var both = Map.of("CODA_AGGREGATION", "key", "SCOREP_PROFILING_FORMAT", "calltree");
    assertThat(Settings.of("aggregation=sum", property, both).get(Setting.AGGREGATION))
        .isEqualTo(Aggregation.SUM);
    assertThat(Settings.of("", property, both).source(Setting.AGGREGATION))
        .isEqualTo("-Dcoda.aggregation");
    assertThat(Settings.of("aggregation= ", Map.of(), both).get(Setting.AGGREGATION))
        .isEqualTo(Aggregation.KEY);
  }

  @ParameterizedTest
  @CsvSource({
    "CODA_AGGREGATION, ' Sum ', SUM",
    "CODA_AGGREGATION, THREAD_TUPLE, SET",
    "CODA_AGGREGATION, cube4, NONE",
    "SCOREP_PROFILING_FORMAT, default, NONE",
    "SCOREP_PROFILING_FORMAT, key_threads, KEY",
    "SCOREP_PROFILING_FORMAT, cluster_threads, CALLPATH"
  })
  void keywordsIgnoreCaseAndBlanks(String name, String value, Aggregation expected)
      throws SettingsException {
    Settings settings = ofEnvironment(name, value);
    assertThat(settings.get(Setting.AGGREGATION)).isEqualTo(expected);
    assertThat(settings.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "CODA_AGGREGATION, summ, 'none, sum, set, key, callpath, cluster'",
    "CODA_COMPRESS, maybe, 'on, off'",
    "CODA_CLUSTER_TOLERANCE, 0.5, from 0% to 100%",
    "CODA_CLUSTER_TOLERANCE, 101%, from 0% to 100%",
    "CODA_MAX_CLUSTERS, 0, 1 to 64",
    "CODA_MAX_CALLPATH_DEPTH, 0, 1 to 290",
    "CODA_MAX_CALLPATH_DEPTH, 99999999999999, 1 to 290",
    "CODA_TIMEOUT, 0s, 30s",
    "CODA_TIMEOUT, soon, 30s",
    "CODA_RUN_ID, ../x, letters",
    "CODA_SYSTEM_PATH, rack=, rack=r12"
  })
  void badValueNamesTheValidOnes(String name, String value, String valid) {
    assertThatThrownBy(() -> ofEnvironment(name, value))
        .isInstanceOf(SettingsException.class)
        .hasMessageContainingAll(name, value, valid);
  }

  @Test
  void valueOfScorepsThatCodaLacksOnlyWarns() throws SettingsException {
    Settings settings = ofEnvironment("SCOREP_PROFILING_FORMAT", "tau_snapshot");
    assertThat(settings.get(Setting.AGGREGATION)).isEqualTo(Aggregation.NONE);
    assertThat(settings.warnings()).singleElement().asString().contains("tau_snapshot");
  }

  @ParameterizedTest
  @CsvSource({
    "CODA_AGREGATION, CODA_AGGREGATION",
    "CODA_EXPERIMENT_DIR, CODA_EXPERIMENT_DIRECTORY",
    "CODA_compress, CODA_COMPRESS",
    "CODA_PROFILING_MAX_CALLPATH_DEPTH, CODA_MAX_CALLPATH_DEPTH"
  })
  void misspeltNameGetsTheNearestMatch(String typed, String meant) throws SettingsException {
    assertThat(ofEnvironment(typed, "x").warnings())
        .singleElement()
        .asString()
        .contains(typed, "Did you mean " + meant + "?");
  }

  @Test
  void agentArgumentsMayHoldCommasAndEqualSigns() throws SettingsException {
    Settings settings =
        Settings.of(
            "experiment_directory=a,b,timeout=90 S,system_path=row=a/r1,", Map.of(), Map.of());
    assertThat(settings.get(Setting.EXPERIMENT_DIRECTORY)).isEqualTo("a,b");
    assertThat(settings.get(Setting.TIMEOUT)).isEqualTo(Duration.ofSeconds(90));
    assertThat(settings.get(Setting.SYSTEM_PATH).steps())
        .containsExactly(new SystemPath.Step("row", "a"), new SystemPath.Step("group", "r1"));
    assertThatThrownBy(() -> Settings.of("sum", Map.of(), Map.of()))
        .hasMessageContaining("name=value");
  }

  @Test
  void everySettingHasADefault() {
    for (Setting<?> setting : Setting.ALL) {
      assertThat(Settings.defaults().get(setting)).isNotNull();
    }
  }

  @Test
  void versionIsThePoms() throws IOException {
    assertThat(Files.readString(Prerequisites.checkout().resolve("pom.xml")))
        .contains("coda-parent</artifactId>\n  <version>" + Version.NUMBER + "</version>");
  }
}
