package io.codaprof.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Names and removes what Coda keeps on disk for a while. */
public final class TemporaryFiles {
  private TemporaryFiles() {}

  /**
   * Sixteen random hex digits. {@code Files.createTempFile} would start the security providers
   * before the program sets them.
   */
  public static String randomName() {
    return Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE);
  }

  /** Removes a directory with all that it holds. It follows no link. */
  public static void deleteTree(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
