package io.codaprof.internal.trace;

import io.codaprof.internal.TemporaryFiles;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/**
 * The file of a log that is being written. Until the log has a place, that is a temporary one
 * without a name. It leaves room on the disk for the profile and the program. Not thread-safe.
 */
final class LogStorage {
  private static final long RESERVE_BYTES = 64 << 20;

  /** A small disk keeps this part free instead. */
  private static final int RESERVE_SHARE = 8;

  /** So many ranks may fill a disk together between two looks at it. */
  private static final int WRITERS = 1024;

  // Not a channel, which an interrupt of the program's thread would close.
  private volatile @Nullable RandomAccessFile file;
  private volatile @Nullable Path place;
  private @Nullable OutputStream out;
  private @Nullable Path folder;
  private int startBytes;
  private long untilNextLook;
  private boolean nearlyFull;
  private boolean ended;

  boolean hasPlace() {
    return place != null;
  }

  /** Continues in a new file, which gets this start and then all that followed the last one. */
  void moveTo(Path next, byte[] start) throws IOException {
    flush();
    RandomAccessFile old = file;
    Path oldPlace = place;
    try (old) {
      OutputStream copy = open(Files.createFile(next));
      place = next;
      copy.write(start);
      if (old != null) {
        old.seek(startBytes);
        byte[] part = new byte[EventBuffer.BYTES];
        for (int length = old.read(part); length > 0; length = old.read(part)) {
          write(part, 0, length);
        }
      }
      startBytes = start.length;
      flush();
    }
    if (oldPlace != null) {
      Files.delete(oldPlace);
      oldPlace.resolveSibling("").toFile().delete(); // Leaves a folder with other logs.
    }
    if (ended) {
      close();
    }
  }

  void write(byte[] bytes, int offset, int length) throws IOException {
    OutputStream target = out;
    if (target == null) {
      Path temporary = createTemporary();
      target = open(temporary);
      if (!temporary.toFile().delete()) {
        temporary.toFile().deleteOnExit();
      }
    }
    untilNextLook -= length;
    if (untilNextLook < 0 && folder != null) {
      lookAtDisk(folder);
    }
    target.write(bytes, offset, length);
  }

  private static Path createTemporary() throws IOException {
    String name = "coda-" + TemporaryFiles.randomName() + ".codalog";
    return Files.createFile(
        Path.of(System.getProperty("java.io.tmpdir", ""), name).toAbsolutePath(),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
  }

  private OutputStream open(Path path) throws IOException {
    RandomAccessFile opened = new RandomAccessFile(path.toFile(), "rw");
    file = opened;
    folder = path.getParent();
    untilNextLook = 0;
    out = new BufferedOutputStream(new FileOutputStream(opened.getFD()));
    return out;
  }

  /** A file system that does not tell its size has a reserve of 0. */
  private void lookAtDisk(Path disk) throws IOException {
    long reserve = Math.min(RESERVE_BYTES, disk.toFile().getTotalSpace() / RESERVE_SHARE);
    long spare = disk.toFile().getUsableSpace() - reserve;
    if (spare < 0) {
      flush();
      nearlyFull = true;
      throw new IOException("the disk of " + disk + " is nearly full");
    }
    untilNextLook = Math.max(EventBuffer.BYTES, spare / WRITERS);
  }

  /** After a failed write, as at a quota, cuts off the log's end so that the profile has room. */
  void giveBackRoom() {
    RandomAccessFile own = file;
    try {
      if (own != null && !nearlyFull) {
        long length = own.length();
        own.setLength(length - Math.min(RESERVE_BYTES, Math.max(0, length - startBytes) / 2));
      }
    } catch (IOException stillFailing) {
      // The first failure is reported.
    }
  }

  void flush() throws IOException {
    if (out != null) {
      out.flush();
    }
  }

  /** Closes the file, or leaves that to {@link #moveTo} if it has no place yet. */
  void end() throws IOException {
    flush();
    ended = true;
    if (hasPlace()) {
      close();
    }
  }

  /** Closes the file without another write. Any thread may call it. */
  void close() throws IOException {
    RandomAccessFile own = file;
    if (own != null) {
      own.close();
    }
  }
}
