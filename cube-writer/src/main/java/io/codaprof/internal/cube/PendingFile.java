package io.codaprof.internal.cube;

import io.codaprof.internal.FileModes;
import io.codaprof.internal.TemporaryFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file beside its target, which appears under the target's name whole or not at all. It
 * takes the mode of a file that it replaces. If the target is a link, it replaces what that names.
 */
public final class PendingFile implements Closeable {
  private final Path target;
  private final Path model;
  private final Path temporary;
  private final boolean replace;
  private final @Nullable Path privateDirectory;

  /** Chooses the temporary name, {@code PREFIX*.tmp}. The caller creates that file. */
  public PendingFile(Path target, String prefix, boolean replace) throws IOException {
    this(target, prefix, replace, target);
  }

  /** The same for a file that, if it may replace, takes the mode of {@code model} instead. */
  public PendingFile(Path target, String prefix, boolean replace, Path model) throws IOException {
    if (!replace && Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw taken(target);
    }
    this.target = behindLinks(target);
    this.model = model;
    this.replace = replace;
    // Not createTempFile: that lets only the owner read the file.
    String unique = TemporaryFiles.randomName();
    Path beside = this.target.resolveSibling(prefix + unique + ".tmp");
    // The directory also hides whatever the caller spools beside the temporary file.
    privateDirectory =
        FileModes.isRestricted(model) ? FileModes.createPrivateDirectory(beside) : null;
    temporary = privateDirectory == null ? beside : beside.resolve(beside.getFileName());
  }

  /** The file that writing to this path would write, whether or not it exists. */
  public static Path behindLinks(Path path) throws IOException {
    Path file = path;
    while (Files.isSymbolicLink(file)) {
      // The system refuses a loop, and another user's link in a directory like /tmp.
      if (!Files.exists(file) && !Files.notExists(file)) {
        throw new FileSystemException(path.toString(), null, "the link cannot be followed");
      }
      file = file.resolveSibling(Files.readSymbolicLink(file));
    }
    return file;
  }

  public Path path() {
    return temporary;
  }

  /** Forces the closed file to disk, names it, and returns its size. Interrupts do not stop it. */
  public long publish() throws IOException {
    // Fails if the file is missing, which opening it would create.
    long size = Files.size(temporary);
    try (RandomAccessFile file = new RandomAccessFile(temporary.toFile(), "rw")) {
      file.getFD().sync();
    }
    if (replace) {
      FileModes.inherit(model, temporary);
      Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    } else {
      publishIfAbsent();
    }
    try (FileChannel directory = FileChannel.open(target.toAbsolutePath().resolveSibling("."))) {
      directory.force(true);
    } catch (IOException ignored) {
      // Not every platform can force a directory, and the file is complete and in place.
    }
    return size;
  }

  /** Removes the temporary name, if it is still there. */
  @Override
  public void close() throws IOException {
    Files.deleteIfExists(temporary);
    if (privateDirectory != null) {
      Files.deleteIfExists(privateDirectory);
    }
  }

  /** A rename would replace a file that has appeared meanwhile; a link fails instead. */
  private void publishIfAbsent() throws IOException {
    try {
      Files.createLink(target, temporary);
    } catch (FileAlreadyExistsException e) {
      throw taken(target);
    } catch (IOException | UnsupportedOperationException noHardLinks) {
      Files.move(temporary, target);
    }
    close();
  }

  private static FileAlreadyExistsException taken(Path target) {
    return new FileAlreadyExistsException(
        target.toString(), null, "the file exists; move it aside or choose another name");
  }
}
