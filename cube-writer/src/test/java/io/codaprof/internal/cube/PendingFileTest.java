package io.codaprof.internal.cube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PendingFileTest {
  @TempDir Path directory;

  private static String mode(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }

  private static void replace(Path target) throws IOException {
    try (PendingFile pending = new PendingFile(target, ".", true)) {
      Files.writeString(pending.path(), "new");
      pending.publish();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"rw-------", "r--------", "rw-r-----"})
  void isNeverMoreReadableThanWhatItReplaces(String mode) throws IOException {
    Path target = Files.writeString(directory.resolve("result"), "old");
    Files.setPosixFilePermissions(target, PosixFilePermissions.fromString(mode));

    try (PendingFile pending = new PendingFile(target, ".", true)) {
      Files.writeString(pending.path(), "new");
      assertThat(mode(pending.path().getParent())).isEqualTo("rwx------");
      pending.publish();
    }

    assertThat(mode(target)).isEqualTo(mode);
    assertThat(target).hasContent("new");
    assertThat(directory.toFile().list()).containsExactly("result");
  }

  @Test
  void writesThroughLinksWhetherOrNotTheirFileExists() throws IOException {
    Path file = Files.createDirectory(directory.resolve("a store")).resolve("file");
    Files.createSymbolicLink(directory.resolve("a store/inner"), Path.of("file"));
    Path link = Files.createSymbolicLink(directory.resolve("outer"), Path.of("a store/inner"));

    replace(link);
    assertThat(file).hasContent("new");
    Files.writeString(file, "old");
    replace(link);

    assertThat(file).hasContent("new");
    assertThat(link).isSymbolicLink();
  }

  @Test
  void refusesALoopOfLinks() throws IOException {
    Path loop = Files.createSymbolicLink(directory.resolve("loop"), Path.of("loop"));

    assertThatThrownBy(() -> replace(loop)).hasMessageContaining("link cannot be followed");
  }
}
