package io.codaprof.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PathSettingsTest {
  private static String directory(String typed) throws SettingsException {
    return Settings.of("experiment_directory=" + typed, Map.of(), Map.of())
        .get(Setting.EXPERIMENT_DIRECTORY);
  }

  @Test
  void onlyALeadingTildeIsTheHome() throws SettingsException {
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));

    assertThat(directory("~")).isEqualTo(home);
    assertThat(directory("~/a b")).isEqualTo(home + "/a b");
    assertThat(directory("~" + System.getProperty("user.name") + "/a")).isEqualTo(home + "/a");
    assertThat(directory("./~/a~")).isEqualTo("./~/a~");
  }

  @Test
  void theParentOfALinkIsThatOfItsTarget(@TempDir Path root) throws IOException, SettingsException {
    Path target = Files.createDirectories(root.resolve("scratch/job"));
    Path link = Files.createSymbolicLink(root.resolve("link"), target);

    assertThat(Path.of(directory(link + "/../out")).normalize())
        .isEqualTo(root.toRealPath().resolve("scratch/out"));
  }

  @Test
  void aPathMayHoldCommasAndEqualsSigns() throws SettingsException {
    assertThat(directory("runs/p=4,n=100,size=2,compress=on")).isEqualTo("runs/p=4,n=100,size=2");
    assertThat(
            Settings.of("experiment_directory=out,agregation=sum", Map.of(), Map.of()).warnings())
        .singleElement()
        .asString()
        .contains("Did you mean aggregation?");
  }
}
