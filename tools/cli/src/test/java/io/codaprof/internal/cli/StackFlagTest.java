package io.codaprof.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StackFlagTest {
  @Test
  void multipliesTheLastSizeUpToJavasLimit() {
    assertThat(StackFlag.of(List.of("-Xss8m", "-Xss512K"))).isEqualTo("-Xss16384k");
    assertThat(StackFlag.of(List.of("-XX:ThreadStackSize=512"))).isEqualTo("-Xss16384k");
    assertThat(StackFlag.of(List.of("-Xss524288"))).isEqualTo("-Xss16384k");
    assertThat(StackFlag.of(List.of("-Xss1g"))).isEqualTo("-Xss1048576k");
  }

  @Test
  void findsTheSizeInAnArgumentFile(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("flags"), "'-Xss512k'\n# -Xss4m isn't used\n");

    assertThat(StackFlag.of(JvmFlags.inEffect(List.of("@" + file)))).isEqualTo("-Xss16384k");
  }
}
