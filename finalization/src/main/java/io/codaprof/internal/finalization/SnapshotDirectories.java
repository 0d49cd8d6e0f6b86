package io.codaprof.internal.finalization;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.codaprof.internal.snapshot.Snapshot;
import io.codaprof.internal.snapshot.SnapshotStore;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Puts one rank's snapshots into the first directory that takes them. Not thread-safe. */
final class SnapshotDirectories {
  private static final String NAME = SnapshotStore.RESCUE_DIRECTORY;

  private final Path inWorkingDirectory;
  private final Path inTemporaryDirectory;
  private final List<Copy> copies = new ArrayList<>();

  private record Copy(Path directory, String runId, int rank) {}

  /**
   * Where a snapshot went.
   *
   * @param whyElsewhere why it is not where it belongs, or empty
   */
  record Place(Path directory, String whyElsewhere) {}

  SnapshotDirectories(Path workingDirectory, Path temporaryDirectory) {
    String user = System.getProperty("user.name", "");
    inWorkingDirectory = workingDirectory.resolve(NAME).toAbsolutePath();
    inTemporaryDirectory =
        temporaryDirectory.resolve(SnapshotStore.rescueDirectoryOf(user)).toAbsolutePath();
  }

  /** Saves into the experiment directory, if it has a name, or else into a rescue directory. */
  Place save(Snapshot snapshot, String experimentDirectory) throws IOException {
    String whyElsewhere = "";
    if (!experimentDirectory.isEmpty()) {
      try {
        return saveIn(
            Path.of(experimentDirectory).toAbsolutePath().normalize(), snapshot, whyElsewhere);
      } catch (IOException | InvalidPathException e) {
        whyElsewhere = unwritable(experimentDirectory, e);
      }
    }
    try {
      return saveIn(inWorkingDirectory, snapshot, whyElsewhere);
    } catch (IOException e) {
      whyElsewhere = whyElsewhere.isEmpty() ? unwritable(inWorkingDirectory, e) : whyElsewhere;
    }
    try {
      makePrivate(inTemporaryDirectory);
      return saveIn(inTemporaryDirectory, snapshot, whyElsewhere);
    } catch (IOException e) {
      throw new IOException(whyElsewhere + ", and " + unwritable(inTemporaryDirectory, e), e);
    }
  }

  /** Removes every snapshot that was saved here. */
  void clear() {
    copies.forEach(this::remove);
    copies.clear();
  }

  private Place saveIn(Path directory, Snapshot snapshot, String whyElsewhere) throws IOException {
    new SnapshotStore(directory).save(snapshot);
    Copy latest = new Copy(directory, snapshot.runId(), snapshot.rank());
    copies.remove(latest);
    // After a save elsewhere the older copy stays, as it lies with those of the other ranks.
    if (whyElsewhere.isEmpty()) {
      clear();
    }
    copies.add(latest);
    return new Place(directory, whyElsewhere);
  }

  private void remove(Copy copy) {
    try {
      new SnapshotStore(copy.directory).remove(copy.runId, copy.rank);
    } catch (IOException e) {
      // A leftover snapshot harms no result.
    }
  }

  private static String unwritable(Object directory, Exception cause) {
    return directory + " cannot be written (" + cause + ")";
  }

  /** Anybody can make a directory or a link of this name, so one that is there must be ours. */
  private static void makePrivate(Path directory) throws IOException {
    if (!directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return;
    }
    Set<PosixFilePermission> ownerOnly = PosixFilePermissions.fromString("rwx------");
    try {
      Files.createDirectory(directory, PosixFilePermissions.asFileAttribute(ownerOnly));
    } catch (FileAlreadyExistsException e) {
      Path ours = Files.createTempFile(directory.resolveSibling("."), NAME, null);
      try {
        if (!Files.isDirectory(directory, NOFOLLOW_LINKS)
            || !Files.getOwner(directory, NOFOLLOW_LINKS).equals(Files.getOwner(ours))
            || !Files.getPosixFilePermissions(directory, NOFOLLOW_LINKS).equals(ownerOnly)) {
          throw new IOException("it is not a directory that only you can use", e);
        }
      } finally {
        Files.delete(ours);
      }
    }
  }
}
