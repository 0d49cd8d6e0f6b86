package io.codaprof.internal.cube;

import java.io.IOException;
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
final class PendingFile {
  private final Path target;
  private final Path temporary;
  private final boolean replace;

  PendingFile(Path target, boolean replace) throws IOException {
    if (!replace && Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw taken(target);
    }
    this.target = target;
    this.replace = replace;
    // Not createTempFile: that seeds a SecureRandom, and lets only the owner read the file.
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    WriteFaults.before(target);
    temporary = Files.createFile(target.resolveSibling(".cube-" + unique + ".tmp"));
  }

  Path path() {
    return temporary;
  }

  void publish() throws IOException {
    WriteFaults.before(target);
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
  }

  /** Removes the temporary name, if it is still there. */
  void discard() throws IOException {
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
    discard();
  }

  private static FileAlreadyExistsException taken(Path target) {
    return new FileAlreadyExistsException(
        target.toString(), null, "the file exists; move it aside or choose another name");
  }
}
