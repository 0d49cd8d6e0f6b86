package io.codaprof.internal.trace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/** Gives each try of a property a folder, as {@code TempDir} does for a test. */
public abstract class InScratchFolder {
  protected Path directory;

  @BeforeTry
  protected void createFolder() throws IOException {
    directory = Files.createTempDirectory("trace");
  }

  @AfterTry
  protected void deleteFolder() throws IOException {
    try (var files = Files.walk(directory)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    }
  }
}
