package io.codaprof.internal;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;

/** Keeps what Coda writes from being more readable than what it replaces. */
public final class FileModes {
  private FileModes() {}

  /** Creates a directory that only its owner can enter. Fails if the name is taken. */
  public static Path createPrivateDirectory(Path path) throws IOException {
    return hasModes(path)
        ? Files.createDirectory(
            path,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
        : Files.createDirectory(path);
  }

  /** The same for a directory that several ranks create. */
  public static void createPrivateDirectoryIfAbsent(Path path) throws IOException {
    try {
      createPrivateDirectory(path);
    } catch (FileAlreadyExistsException ignored) {
      // Another was first.
    }
  }

  /** Whether the file exists, and somebody may not read it. */
  public static boolean isRestricted(Path file) throws IOException {
    try {
      return hasModes(file)
          && Files.exists(file)
          && !Files.getPosixFilePermissions(file).containsAll(Set.of(GROUP_READ, OTHERS_READ));
    } catch (NoSuchFileException movedByAnotherRank) {
      return true; // Its mode is unknown, so the safe answer holds.
    }
  }

  /** Gives a file the mode and group of the one that it will replace, if there is one. */
  public static void inherit(Path replaced, Path file) throws IOException {
    if (!hasModes(replaced) || !Files.isRegularFile(replaced)) {
      return;
    }
    PosixFileAttributes wanted = Files.readAttributes(replaced, PosixFileAttributes.class);
    PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    PosixFileAttributes present = view.readAttributes();
    Set<PosixFilePermission> mode = new HashSet<>(wanted.permissions());
    if (!present.group().equals(wanted.group())) {
      try {
        view.setGroup(wanted.group());
      } catch (IOException notAMember) {
        if (!mode.contains(OTHERS_READ)) {
          mode.remove(GROUP_READ);
        }
        mode.removeAll(Set.of(GROUP_WRITE, GROUP_EXECUTE));
      }
    }
    // Some file systems give all files one mode, and refuse to set any.
    if (!present.permissions().equals(mode)) {
      view.setPermissions(mode);
    }
  }

  private static boolean hasModes(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
