package io.codaprof.internal.trace;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.IoRemedy;
import io.codaprof.internal.unification.Zstd;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;

/** What the formats of a log share: its first bytes, and the errors for one that cannot be read. */
final class LogFile {
  static final String MAGIC = "CODATRAC";
  static final int VERSION = 2;
  static final int START_BYTES = MAGIC.length() + 1;

  /** A block passes its usual size by one entry, such as a group of a million ranks. */
  static final int LARGEST_BLOCK = 16 << 20;

  /** The file ends before its header does. */
  static final class Headless extends TraceException {
    Headless(Path file) {
      super(file + " is cut short before its first event. Trace again.");
    }
  }

  private LogFile() {}

  /** A file is open only for one read, since there may be more ranks than file descriptors. */
  static RandomAccessFile open(Path file) throws IOException {
    return new RandomAccessFile(file.toFile(), "r");
  }

  static int versionOf(Path file) throws TraceException {
    try (RandomAccessFile in = open(file)) {
      byte[] start = read(in, (int) Math.min(in.length(), START_BYTES));
      String magic =
          new String(start, 0, Math.min(start.length, MAGIC.length()), StandardCharsets.US_ASCII);
      require(MAGIC.startsWith(magic), "it is not a log of Coda's");
      if (start.length < START_BYTES) {
        throw new Headless(file);
      }
      int version = Byte.toUnsignedInt(start[MAGIC.length()]);
      if (version > VERSION) {
        throw new TraceException(
            file + " has format version " + version + ". Read it with a newer Coda.");
      }
      require(version > 0, "it has no format version");
      return version;
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  static byte[] read(RandomAccessFile in, int length) throws IOException {
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return bytes;
  }

  static TraceException unreadable(Path file, IOException cause) {
    if (cause instanceof TraceException explained) {
      return explained;
    }
    if (cause instanceof Zstd.Unusable) {
      return new TraceException("cannot read " + file + ". " + cause.getMessage());
    }
    if (cause instanceof FileNotFoundException) {
      return new TraceException("cannot read " + cause.getMessage() + "." + IoRemedy.after(cause));
    }
    String problem = Objects.requireNonNullElse(cause.getMessage(), "it ends inside a block");
    return new TraceException(file + " is damaged: " + problem + ". Copy it anew, or trace again.");
  }
}
