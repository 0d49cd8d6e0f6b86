package io.codaprof.internal.finalization;

import io.codaprof.internal.cube.PendingFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Names the latest run of a directory that also holds earlier ones, until that run has written its
 * profile. Without it, a run that dies before it saves would leave no sign that the rest is old.
 */
public final class RunMarker {
  private static final String FILE = "latest-run";
  private static final String HEAD = "# Coda run marker, format 1\n";

  private RunMarker() {}

  /** The id in the marker, if there is one. It is empty until the ranks know it. */
  public static Optional<String> read(Path directory) {
    try {
      String text = Files.readString(directory.resolve(FILE));
      return text.startsWith(HEAD)
          ? Optional.of(text.substring(HEAD.length()).strip())
          : Optional.empty();
    } catch (IOException none) {
      return Optional.empty();
    }
  }

  /** Leaves a file of the same name alone, unless it is a marker. */
  public static void write(Path directory, String runId) throws IOException {
    Path file = directory.resolve(FILE);
    if (read(directory).isPresent() || !Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      try (PendingFile pending = new PendingFile(file, ".coda-", true)) {
        Files.writeString(pending.path(), HEAD + runId + "\n");
        pending.publish();
      }
    }
  }

  /** Fills in the id of a run that began without knowing it. */
  public static void name(Path directory, String runId) {
    try {
      if (read(directory).equals(Optional.of(""))) {
        write(directory, runId);
      }
    } catch (IOException e) {
      // Readers then ask which run is meant.
    }
  }

  static void remove(Path directory) throws IOException {
    if (read(directory).isPresent()) {
      Files.deleteIfExists(directory.resolve(FILE));
    }
  }
}
