package io.codaprof.internal.finalization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.internal.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExperimentDirectoryTest {
  @TempDir Path temp;

  private Path publish(String run) throws Exception {
    ExperimentDirectory directory = ExperimentDirectory.create(temp.resolve("a/b").toString());
    Path staged = Files.writeString(directory.stagingFile(), run);
    return directory.publish(staged, Settings.of("run_id=" + run, Map.of(), Map.of()));
  }

  @Test
  void earlierResultMovesAsideAndOtherFilesStay() throws Exception {
    Path notes = Files.writeString(publish("first").resolveSibling("notes.txt"), "mine");
    Path profile = publish("second");

    assertThat(profile).hasFileName("profile.cubex").hasContent("second");
    assertThat(notes).hasContent("mine");
    assertThat(profiles())
        .filteredOn(p -> !p.equals(profile))
        .singleElement()
        .satisfies(
            earlier -> {
              assertThat(earlier).hasContent("first");
              assertThat(earlier.getParent().getFileName().toString())
                  .matches("earlier-\\d{8}_\\d{6}");
            });
  }

  @Test
  void runsThatEndAtOnceAreNeitherLostNorMixed() throws Exception {
    List<Callable<Path>> runs = new ArrayList<>();
    for (int i = 0; i < 16; i++) {
      String run = "run" + i;
      runs.add(() -> publish(run));
    }
    ExecutorService pool = Executors.newFixedThreadPool(8);
    for (Future<Path> done : pool.invokeAll(runs)) {
      done.get();
    }
    pool.shutdown();

    assertThat(profiles()).hasSize(16);
    for (Path profile : profiles()) {
      assertThat(Files.readAllLines(profile.resolveSibling("coda.cfg")))
          .contains("CODA_RUN_ID=" + Files.readString(profile));
    }
  }

  @Test
  void fileInTheWayIsNamedWithTheRemedy() throws IOException {
    Path file = Files.createFile(temp.resolve("file"));
    assertThatThrownBy(() -> ExperimentDirectory.create(file.toString()))
        .hasMessageContainingAll(file.toString(), "in the way", "CODA_EXPERIMENT_DIRECTORY");
  }

  private List<Path> profiles() throws IOException {
    try (Stream<Path> files = Files.walk(temp)) {
      return files.filter(file -> file.endsWith("profile.cubex")).toList();
    }
  }
}
