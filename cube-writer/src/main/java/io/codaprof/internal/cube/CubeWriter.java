package io.codaprof.internal.cube;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/**
 * Streams a CUBE4 file to disk, holding neither rows nor the system tree. For one thread at a time.
 *
 * <pre>{@code
 * try (CubeWriter writer = CubeWriter.create(file, definitions, 2)) {
 *   MetricWriter values = writer.beginMetric(time); // every metric once
 *   values.writeDoubles(1.5, 2.5);                  // or raw bytes, cut anywhere
 *   values.end();
 *   SystemTreeWriter system = writer.beginSystemTree();
 *   system.beginNode("cluster", "machine");
 *   system.beginGroup("rank 0", 0, Map.of());
 *   system.location(0, "main", 0, Map.of());
 *   system.location(1, "worker", 1, Map.of());
 *   system.end();
 *   system.end();
 *   writer.commit();
 * }
 * }</pre>
 *
 * <p>The metrics and the system tree come one after another, in any order; other producers put the
 * system tree last. The file appears only at {@link #commit()}, and closing without it leaves
 * nothing behind. A call that breaks a rule throws an unchecked exception and changes nothing.
 */
public final class CubeWriter implements Closeable {
  /** The most rows times locations in one metric: CubeLib numbers cells in 32 bits. */
  public static final long MAX_CELLS = (1L << 32) - 1;

  /** Choices for {@link #create}. */
  public enum Option {
    /** Compresses each row with zlib. */
    COMPRESS,
    /** Lets the file replace an existing one. */
    REPLACE
  }

  private final CubeDefinitions definitions;
  private final int locationCount;
  private final RowIndex rowIndex;
  private final PendingFile file;
  private final FileOutput out;
  private final TarWriter tar;
  private final @Nullable Deflater deflater;
  private final BitSet begunMetrics = new BitSet();
  private @Nullable MetricWriter lastMetric;
  private @Nullable SystemTreeWriter systemTree;
  private boolean closed;

  /**
   * Starts a file in an existing directory.
   *
   * @throws java.nio.file.FileAlreadyExistsException if the file exists and may not be replaced
   */
  public static CubeWriter create(
      Path file, CubeDefinitions definitions, int locationCount, Option... options)
      throws IOException {
    return new CubeWriter(
        file, definitions, locationCount, List.of(options), TarWriter.MAX_USTAR_SIZE);
  }

  CubeWriter(
      Path target,
      CubeDefinitions definitions,
      int locationCount,
      List<Option> options,
      long paxAbove)
      throws IOException {
    if (locationCount < 1) {
      throw new IllegalArgumentException(
          "a CUBE file needs at least one location, not " + locationCount);
    }
    definitions.freeze();
    this.definitions = definitions;
    this.locationCount = locationCount;
    rowIndex = new RowIndex(definitions);
    file = new PendingFile(target, ".cube-", options.contains(Option.REPLACE));
    WriteFaults.before(target);
    Files.createFile(file.path());
    try {
      deflater = options.contains(Option.COMPRESS) ? new Deflater(Deflater.BEST_SPEED) : null;
      out = new FileOutput(file.path());
      tar = new TarWriter(out, paxAbove);
    } catch (IOException | RuntimeException | Error e) {
      file.close();
      throw e;
    }
  }

  /** Begins a metric with a row for every call path, in the metric's {@link RowOrder}. */
  public MetricWriter beginMetric(int metricId) throws IOException {
    return beginMetric(metricId, definitions.callPaths(metric(metricId).order()));
  }

  /**
   * Begins a metric with rows for these call paths only, which may be none; the others read as 0.
   * An inclusive metric needs the ancestors of each row, and a type that is not summed needs all
   * rows or none.
   *
   * @param callPaths ids, in the metric's {@link RowOrder}
   */
  public MetricWriter beginMetric(int metricId, int[] callPaths) throws IOException {
    checkBetweenParts();
    CubeMetric metric = metric(metricId);
    if (begunMetrics.get(metricId)) {
      throw new IllegalStateException("metric " + metric.name() + " has already been written");
    }
    long cells = (long) callPaths.length * locationCount;
    if (cells > MAX_CELLS) {
      throw new IllegalArgumentException(
          "metric "
              + metric.name()
              + " has "
              + callPaths.length
              + " rows of "
              + locationCount
              + " locations, but CUBE readers address at most "
              + MAX_CELLS
              + " cells: aggregate threads or record fewer call paths");
    }
    DataMember rows = cells == 0 ? null : beginMembers(metricId, metric, callPaths);
    begunMetrics.set(metricId);
    lastMetric = new MetricWriter(metric, cells * metric.type().bytes(), rows);
    return lastMetric;
  }

  /** Begins the system tree. */
  public SystemTreeWriter beginSystemTree() throws IOException {
    checkBetweenParts();
    if (systemTree != null) {
      throw new IllegalStateException("the system tree has already been written");
    }
    systemTree = new SystemTreeWriter(tar, definitions, locationCount);
    return systemTree;
  }

  /**
   * Forces the file to disk, gives it its name atomically, and closes the writer.
   *
   * @return the size of the file in bytes
   */
  public long commit() throws IOException {
    checkBetweenParts();
    int missing = begunMetrics.nextClearBit(0);
    if (missing < definitions.metrics.size()) {
      throw new IllegalStateException(
          "metric "
              + metric(missing).name()
              + " was not written; begin and end it even if it has no rows");
    }
    if (systemTree == null) {
      throw new IllegalStateException("the system tree was not written");
    }
    try (this) {
      RemappingSpec.write(tar, definitions);
      tar.finish();
      out.flush();
      out.close();
      WriteFaults.before(file.path());
      return file.publish();
    }
  }

  /** Discards the file unless it was committed. */
  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    if (deflater != null) {
      deflater.end();
    }
    try {
      out.close();
    } finally {
      file.close();
    }
  }

  private DataMember beginMembers(int metricId, CubeMetric metric, int[] callPaths)
      throws IOException {
    ByteBuffer index = rowIndex.encode(metric, callPaths);
    tar.begin(metricId + ".index", index.remaining());
    tar.write(index);
    tar.end(TarWriter.BINARY_FILLER);
    String member = metricId + ".data";
    long rowBytes = (long) locationCount * metric.type().bytes();
    return deflater == null
        ? new PlainRows(tar, member, callPaths.length * rowBytes)
        : new CompressedRows(tar, member, callPaths.length, rowBytes, deflater);
  }

  private CubeMetric metric(int id) {
    if (id < 0 || id >= definitions.metrics.size()) {
      throw new IllegalArgumentException("there is no metric " + id);
    }
    return definitions.metrics.get(id);
  }

  private void checkBetweenParts() {
    if (closed) {
      throw new IllegalStateException("the writer is closed");
    }
    if (lastMetric != null) {
      lastMetric.checkEnded();
    }
    if (systemTree != null && !systemTree.isComplete()) {
      throw new IllegalStateException("the system tree is incomplete: end its root node first");
    }
  }
}
