package io.codaprof.internal.mpj;

import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.finalization.RankIdentity;
import io.codaprof.internal.finalization.SnapshotSaver;
import io.codaprof.internal.snapshot.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads all that a snapshot needs, of Coda and of the JDK, by saving some and removing them. */
final class SnapshotWarmUp {
  private SnapshotWarmUp() {}

  /** The saver must be a new one, and is of no use afterwards. */
  static void run(SnapshotSaver saver) throws IOException {
    // Files.createTempDirectory would start the security providers before the program sets them.
    Path directory =
        Path.of(System.getProperty("java.io.tmpdir", ""), "coda-" + ExperimentDirectory.newRunId());
    Files.createDirectory(directory);
    try {
      RankIdentity nobody = new RankIdentity("warm-up", directory.toString(), 0, 1, "none", "");
      saver.checkpoint(Snapshot.Reason.CHECKPOINT, nobody);
      // Replacing a snapshot takes further classes.
      saver.checkpoint(Snapshot.Reason.CHECKPOINT, nobody);
    } finally {
      saver.discard();
      Files.delete(directory);
    }
  }
}
