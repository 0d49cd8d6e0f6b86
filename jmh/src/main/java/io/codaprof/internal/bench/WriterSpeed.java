package io.codaprof.internal.bench;

import io.codaprof.internal.cube.CubeDefinitions;
import io.codaprof.internal.cube.CubeMetric;
import io.codaprof.internal.cube.CubeRegion;
import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.cube.MetricWriter;
import io.codaprof.internal.cube.RowOrder;
import io.codaprof.internal.cube.ValueType;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** The CUBE writer against a raw write, and with very many locations in a small heap. */
final class WriterSpeed {
  /** The size of the blocks in which finalization writes. */
  private static final int CHUNK_BYTES = 256 << 10;

  private static final int LOCATIONS = 16_384;
  private static final double TARGET = 0.7;
  private static final String DATA_MARKER = "CUBEX.DATA";

  private WriterSpeed() {}

  static void run(Checkout checkout, boolean quick) throws IOException, InterruptedException {
    Path file = checkout.scratch().resolve("writer.cubex");
    System.out.println("| What | Measured | Target | Verdict |\n|---|---|---|---|");
    compare(file, quick ? 128 : 4_096);
    inSmallHeap(file, quick ? 128_000 : 10_000_000);
  }

  /** The JVM with the small heap: {@code FILE LOCATIONS}. */
  public static void main(String[] args) throws IOException {
    write(Path.of(args[0]), 1, Integer.parseInt(args[1]), chunk());
  }

  private static void compare(Path file, int rows) throws IOException {
    byte[] chunk = chunk();
    long bytes = (long) rows * LOCATIONS * Long.BYTES;
    List<Double> writer = new ArrayList<>();
    List<Double> raw = new ArrayList<>();
    for (int turn = 0; turn < 5; turn++) {
      long start = System.nanoTime();
      write(file, rows, LOCATIONS, chunk);
      writer.add(bytes * 1e3 / (System.nanoTime() - start));
      checkAndDelete(file, bytes, LOCATIONS);
      start = System.nanoTime();
      writeRaw(file, bytes, chunk);
      raw.add(bytes * 1e3 / (System.nanoTime() - start));
      require(Files.size(file) == bytes, "the raw file has the wrong size");
      Files.delete(file);
    }
    double ratio = Statistics.median(writer) / Statistics.median(raw);
    System.out.printf(
        Locale.ROOT,
        "| %,d MB of plain rows | %,.0f MB/s, %.0f%% of a raw write's %,.0f MB/s"
            + " | %.0f%% or more | %s |%n",
        bytes / 1_000_000,
        Statistics.median(writer),
        100 * ratio,
        Statistics.median(raw),
        100 * TARGET,
        ratio >= TARGET ? "met" : "missed");
  }

  private static void inSmallHeap(Path file, int locations)
      throws IOException, InterruptedException {
    List<String> command =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx64m",
            "-cp",
            System.getProperty("java.class.path"),
            WriterSpeed.class.getName(),
            file.toString(),
            Integer.toString(locations));
    long start = System.nanoTime();
    Process process = new ProcessBuilder(command).inheritIO().start();
    boolean succeeded = process.waitFor(5, TimeUnit.MINUTES) && process.exitValue() == 0;
    double seconds = (System.nanoTime() - start) / 1e9;
    process.destroy();
    require(succeeded, locations + " locations were not written in a 64 MB heap");
    long size = Files.size(file);
    checkAndDelete(file, (long) locations * Long.BYTES, locations);
    System.out.printf(
        Locale.ROOT,
        "| %,d locations | %,d MB in %.1f s | In a 64 MB heap | met |%n",
        locations,
        size / 1_000_000,
        seconds);
  }

  private static byte[] chunk() {
    byte[] chunk = new byte[CHUNK_BYTES];
    new SplittableRandom(1).nextBytes(chunk);
    return chunk;
  }

  private static void write(Path file, int rows, int locations, byte[] chunk) throws IOException {
    CubeDefinitions definitions = new CubeDefinitions();
    definitions.addMetric(CubeMetric.of("visits", ValueType.UINT64, RowOrder.EXCLUSIVE, "occ"));
    for (int path = 0; path < rows; path++) {
      int region = definitions.addRegion(CubeRegion.of("step" + path, "user", "function"));
      definitions.addCallPath(path == 0 ? CubeDefinitions.NO_PARENT : 0, region);
    }
    try (CubeWriter writer = CubeWriter.create(file, definitions, locations)) {
      MetricWriter values = writer.beginMetric(0);
      while (values.remainingBytes() > 0) {
        values.write(chunk, 0, (int) Math.min(chunk.length, values.remainingBytes()));
      }
      values.end();
      ViewerSpeed.writeMachine(writer.beginSystemTree(), locations / ViewerSpeed.THREADS);
      writer.commit();
    }
  }

  /** From a direct buffer, which spares the channel a copy. */
  private static void writeRaw(Path file, long bytes, byte[] chunk) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocateDirect(chunk.length).put(chunk);
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      for (long done = 0; done < bytes; ) {
        done += channel.write(buffer.hasRemaining() ? buffer : buffer.clear());
      }
      channel.force(true);
    }
  }

  private static void checkAndDelete(Path file, long valueBytes, int locations) throws IOException {
    byte[] expected = chunk();
    byte[] found = new byte[CHUNK_BYTES];
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      in.readFully(found);
      in.seek(text(found).indexOf(DATA_MARKER) + DATA_MARKER.length());
      for (long left = valueBytes; left > 0; left -= CHUNK_BYTES) {
        int length = (int) Math.min(CHUNK_BYTES, left);
        in.readFully(found, 0, length);
        require(Arrays.equals(found, 0, length, expected, 0, length), "the stored values differ");
      }
      in.seek(in.length() - CHUNK_BYTES);
      in.readFully(found);
      String last = "<location Id=\"" + (locations - 1) + "\">";
      require(text(found).contains(last), "the file lacks its last location");
    }
    Files.delete(file);
  }

  private static String text(byte[] bytes) {
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalStateException(otherwise);
    }
  }
}
