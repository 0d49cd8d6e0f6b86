package io.codaprof.internal.trace;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.unification.BlockFormat;
import io.codaprof.internal.unification.ProtoReader;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The container of a log. Each block has its own checksum, so what a crash leaves can be read. */
final class LogFile {
  /** Blocks are small, since a replay holds one of each of thousands of ranks. */
  static final BlockFormat FORMAT =
      new BlockFormat("CODATRAC", 1, 16 << 10, Integer.MAX_VALUE, true);

  /** A block passes its usual size by one event, such as a group of a million ranks. */
  private static final int LARGEST_BLOCK = 16 << 20;

  /** A block, and where the next one begins. */
  record Block(ProtoReader content, long next) {}

  private LogFile() {}

  /**
   * The block at this offset, which is 0 for the first. Null if the file ends before it does. The
   * file is open only meanwhile, since there may be more ranks than file descriptors.
   */
  static @Nullable Block readBlock(Path file, long offset) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      long size = in.length();
      long start = offset == 0 ? FORMAT.start().length : offset;
      if (size < start + FORMAT.headBytes()) {
        return null;
      }
      in.seek(offset);
      if (offset == 0) {
        String magic = new String(read(in, FORMAT.magic().length()), StandardCharsets.US_ASCII);
        require(magic.equals(FORMAT.magic()), "it is not a log of Coda's");
        int version = in.read();
        if (version > FORMAT.version()) {
          throw new TraceException(
              file + " has format version " + version + ". Replay it with a newer Coda.");
        }
        require(version == FORMAT.version(), "it has no format version");
      }
      byte[] head = read(in, FORMAT.headBytes());
      int length = BlockFormat.storedBytes(head);
      require(length > 0 && length <= LARGEST_BLOCK, "a block has an impossible length");
      long next = start + head.length + length;
      if (size < next) {
        return null;
      }
      return new Block(FORMAT.decode(head, read(in, length), LARGEST_BLOCK), next);
    }
  }

  private static byte[] read(RandomAccessFile in, int length) throws IOException {
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return bytes;
  }
}
