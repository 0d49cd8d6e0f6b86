package io.codaprof.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassArchiveTest {
  @TempDir Path cache;

  @Test
  void pruningKeepsTheNewestArchivesAndTheListsInUse() throws IOException {
    for (int days = 1; days <= 9; days++) {
      create(days + ".jsa", Duration.ofDays(days));
    }
    create("in-use", Duration.ofMinutes(1));
    create("left", Duration.ofHours(1));

    ClassArchive.prune(cache);

    assertThat(cache.toFile().list())
        .containsExactlyInAnyOrder(
            "1.jsa", "2.jsa", "3.jsa", "4.jsa", "5.jsa", "6.jsa", "7.jsa", "in-use");
  }

  private void create(String name, Duration age) throws IOException {
    Files.setLastModifiedTime(
        Files.createFile(cache.resolve(name)), FileTime.from(Instant.now().minus(age)));
  }
}
