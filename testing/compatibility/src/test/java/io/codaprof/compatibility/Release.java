package io.codaprof.compatibility;

import io.codaprof.internal.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A folder of {@code releases}, which the module's README describes. */
record Release(Path folder) {
  static List<Release> all() throws IOException {
    try (Stream<Path> folders = Files.list(folderOfAll())) {
      return folders.sorted().map(Release::new).toList();
    }
  }

  static Release first() {
    return new Release(folderOfAll().resolve("0.1.0"));
  }

  private static Path folderOfAll() {
    return Prerequisites.checkout().resolve("testing/compatibility/releases");
  }

  /** The lines of a list, without comments and blank lines. */
  List<String> lines(String name) throws IOException {
    return Files.readAllLines(folder.resolve(name)).stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .toList();
  }

  /** Commands write beside their input, so they get a copy of the stored files. */
  void copyFilesTo(Path directory) throws IOException {
    Path files = folder.resolve("files");
    try (Stream<Path> all = Files.walk(files)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        Path copy = directory.resolve(files.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }

  @Override
  public String toString() {
    return folder.getFileName().toString();
  }
}
