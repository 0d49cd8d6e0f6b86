package io.codaprof.internal.output;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Room on disk for what does not fit into memory. */
public final class ScratchFile {
  private ScratchFile() {}

  /** An empty file that only its owner can read, and that is gone once it is closed. */
  public static FileChannel open(Path directory) throws IOException {
    return FileChannel.open(
        Files.createTempFile(directory, ".coda-", ".tmp"), READ, WRITE, DELETE_ON_CLOSE);
  }
}
