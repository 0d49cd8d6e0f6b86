package io.codaprof.internal.cube;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A temporary file beside its target, which appears under the target's name whole or not at all.
 */
public final class PendingFile implements Closeable {
  private final Path target;
  private final Path temporary;
  private final boolean replace;

  /** Chooses the temporary name, {@code PREFIX*.tmp}. The caller creates that file. */
  public PendingFile(Path target, String prefix, boolean replace) throws IOException {
    if (!replace && Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw taken(target);
    }
    this.target = target;
    this.replace = replace;
    // Not createTempFile: that seeds a SecureRandom, and lets only the owner read the file.
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    temporary = target.resolveSibling(prefix + unique + ".tmp");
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
