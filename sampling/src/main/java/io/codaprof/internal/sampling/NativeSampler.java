package io.codaprof.internal.sampling;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.codaprof.internal.BundledLibrary;
import io.codaprof.internal.JvmShared;
import io.codaprof.internal.TemporaryFiles;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/**
 * Coda's private copy of async-profiler. It samples CPU time with a timer for each thread, which
 * needs no privileges and signals no thread that sleeps. Not thread-safe.
 *
 * <p>It writes JFR, the only format with lines, times and Java's thread ids, to a file without a
 * name.
 */
final class NativeSampler {
  static final int DEEPEST_STACK = 1024;
  static final long BYTES_PER_ALLOCATION_SAMPLE = 2 << 20;

  private static final String QUIET = ",quiet,loglevel=none";

  /** Leaves out the JVM's flags, properties, libraries, load and heap. */
  private static final String JFR_OPTIONS = "0x1f";

  private static final int CHUNK_SIZE_AT = 8;
  private static final int CHUNK_POOLS_AT = 16;
  private static final int CHUNK_HEADER_BYTES = 68;

  private final long intervalNanos;
  private final Object profiler;
  private RandomAccessFile file;
  private long position;

  /** Loads and starts it. The message of the exception says why that cannot be. */
  NativeSampler(long intervalNanos) throws IOException {
    this.intervalNanos = intervalNanos;
    try {
      BundledLibrary library = new BundledLibrary(NativeSampler.class, "async-profiler");
      String nativeFile = nativeFile();
      requireRoom(library);
      library.loadNative(nativeFile);
      profiler =
          library.loadClass("one.profiler.AsyncProfiler").getMethod("getInstance").invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new IOException(
          "async-profiler does not load (" + (e.getCause() == null ? e : e.getCause()) + ")", e);
    }
    file = start();
  }

  /**
   * The chunks of JFR since the last call. A restart also frees the tables, which otherwise only
   * grow.
   */
  List<ByteBuffer> drain(boolean restart) throws IOException {
    execute(restart ? "stop" : "dump,jfr");
    List<ByteBuffer> chunks = new ArrayList<>();
    while (position + CHUNK_HEADER_BYTES <= file.length()
        && longAt(position + CHUNK_POOLS_AT) != 0) {
      long size = longAt(position + CHUNK_SIZE_AT);
      if (size < CHUNK_HEADER_BYTES || position + size > file.length()) {
        throw new IOException("the temporary directory is full");
      }
      byte[] chunk = new byte[Math.toIntExact(size)];
      file.seek(position);
      file.readFully(chunk);
      chunks.add(ByteBuffer.wrap(chunk));
      position += size;
    }
    if (restart) {
      file.close();
      position = 0;
      file = start();
    }
    return chunks;
  }

  void stop() throws IOException {
    try {
      execute("stop");
    } finally {
      file.close();
    }
  }

  private long longAt(long offset) throws IOException {
    file.seek(offset);
    return file.readLong();
  }

  private RandomAccessFile start() throws IOException {
    Path path = temporaryFile();
    try {
      execute(
          "start,event=ctimer,interval="
              + intervalNanos
              + ",alloc="
              + BYTES_PER_ALLOCATION_SAMPLE
              + ",jstackdepth="
              + DEEPEST_STACK
              + ",clock=monotonic,jfr,jfropts="
              + JFR_OPTIONS
              + ",file="
              + path);
      return new RandomAccessFile(path.toFile(), "r");
    } finally {
      Files.deleteIfExists(path);
    }
  }

  private static Path temporaryFile() throws IOException {
    IOException failure = new IOException("no temporary directory can be written");
    for (String place : List.of(System.getProperty("java.io.tmpdir", "/tmp"), "/tmp", "/dev/shm")) {
      try {
        // The library gives commas and per cent signs a meaning.
        if (place.indexOf(',') < 0 && place.indexOf('%') < 0) {
          String name = ".coda-" + TemporaryFiles.randomName() + ".jfr";
          return Files.createFile(
              Path.of(place, name),
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
      } catch (IOException | InvalidPathException e) {
        failure.addSuppressed(e);
      }
    }
    throw failure;
  }

  private void execute(String command) throws IOException {
    try {
      profiler.getClass().getMethod("execute", String.class).invoke(profiler, command + QUIET);
    } catch (InvocationTargetException e) {
      throw new IOException("async-profiler failed (" + e.getCause() + ")", e);
    } catch (ReflectiveOperationException e) {
      throw new IOException(e);
    }
  }

  private static String nativeFile() throws IOException {
    String system = System.getProperty("os.name", "");
    String processor = System.getProperty("os.arch", "");
    if (!system.equals("Linux") || !(processor.equals("amd64") || processor.equals("aarch64"))) {
      throw new IOException(
          "the native sampler needs Linux on x64 or arm64, and this is "
              + system
              + " on "
              + processor);
    }
    return (processor.equals("amd64") ? "linux-x64" : "linux-arm64") + "/libasyncProfiler.so";
  }

  private static void requireRoom(BundledLibrary library)
      throws IOException, ReflectiveOperationException {
    if (!library.loadsSilently()) {
      throw new IOException(
          "this JDK allows native code only with --enable-native-access=ALL-UNNAMED");
    }
    if (JvmReadings.jvmFlags().contains("-Xcheck:jni")) {
      throw new IOException("-Xcheck:jni would warn of the sampler's signal handlers");
    }
    try (InputStream maps = new FileInputStream("/proc/self/maps")) {
      if (!JvmShared.isFirst("native sampler")
          || new String(maps.readAllBytes(), ISO_8859_1).contains("libasyncProfiler")) {
        throw new IOException("another copy of async-profiler is in this JVM already");
      }
    }
  }
}
