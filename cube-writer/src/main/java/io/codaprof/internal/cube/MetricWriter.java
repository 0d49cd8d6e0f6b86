package io.codaprof.internal.cube;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Takes one metric's values: row after row, and in each row one cell per location in order of id.
 * Pieces may be of any size. Finish with {@link #end()}.
 */
public final class MetricWriter {
  private static final long MAX_TUPLE_COUNT = 0xFFFF_FFFFL;

  private final CubeMetric metric;
  private final long totalBytes;
  private final @Nullable DataMember rows;
  private final ByteBuffer scratch = ByteBuffer.allocate(8 * 1024).order(ByteOrder.LITTLE_ENDIAN);
  private long writtenBytes;
  private boolean ended;

  /** {@code rows} is null for a metric without rows, which has no members. */
  MetricWriter(CubeMetric metric, long totalBytes, @Nullable DataMember rows) {
    this.metric = metric;
    this.totalBytes = totalBytes;
    this.rows = rows;
  }

  /** How many bytes the metric still needs. */
  public long remainingBytes() {
    return totalBytes - writtenBytes;
  }

  /**
   * Consumes the buffer's remaining bytes: little-endian cells as {@link ValueType} describes them,
   * cut anywhere, even inside a cell. The buffer may be reused once this returns.
   */
  public void write(ByteBuffer bytes) throws IOException {
    checkRoom(bytes.remaining());
    writtenBytes += bytes.remaining();
    if (rows != null) {
      rows.write(bytes);
    }
  }

  /** Writes cells from part of an array, under the rules of {@link #write(ByteBuffer)}. */
  public void write(byte[] bytes, int offset, int length) throws IOException {
    write(ByteBuffer.wrap(bytes, offset, length));
  }

  /** Writes the next cells of a UINT64 or INT64 metric. */
  public void writeLongs(long... values) throws IOException {
    checkCells(holdsLongs(), "longs", values.length);
    for (int done = 0; done < values.length; ) {
      int count = Math.min(values.length - done, scratch.capacity() / Long.BYTES);
      scratch.clear().asLongBuffer().put(values, done, count);
      write(scratch.limit(count * Long.BYTES));
      done += count;
    }
  }

  /** Writes the next cells of a DOUBLE, MINDOUBLE or MAXDOUBLE metric. */
  public void writeDoubles(double... values) throws IOException {
    checkCells(!holdsLongs() && metric.type() != ValueType.TAU_ATOMIC, "doubles", values.length);
    for (int done = 0; done < values.length; ) {
      int count = Math.min(values.length - done, scratch.capacity() / Double.BYTES);
      scratch.clear().asDoubleBuffer().put(values, done, count);
      write(scratch.limit(count * Double.BYTES));
      done += count;
    }
  }

  /** Writes the next cell of a TAU_ATOMIC metric; a count of 0 gives the empty cell. */
  public void writeTuple(
      long count, double minimum, double maximum, double sum, double sumOfSquares)
      throws IOException {
    checkCells(metric.type() == ValueType.TAU_ATOMIC, "tuples", 1);
    if (count < 0 || count > MAX_TUPLE_COUNT) {
      throw new IllegalArgumentException(
          "metric " + metric.name() + ": a tuple's count has 32 bits and cannot be " + count);
    }
    scratch.clear().putInt((int) count);
    if (count == 0) {
      scratch.putDouble(Double.MAX_VALUE).putDouble(-Double.MAX_VALUE).putDouble(0).putDouble(0);
    } else {
      scratch.putDouble(minimum).putDouble(maximum).putDouble(sum).putDouble(sumOfSquares);
    }
    write(scratch.flip());
  }

  /** Completes the metric, which must have all its values. */
  public void end() throws IOException {
    checkRoom(0);
    if (writtenBytes < totalBytes) {
      throw fault("only " + writtenBytes + " of " + totalBytes + " bytes were written");
    }
    if (rows != null) {
      rows.end();
    }
    ended = true;
  }

  void checkEnded() {
    if (!ended) {
      throw fault("end it first");
    }
  }

  private boolean holdsLongs() {
    return metric.type() == ValueType.UINT64 || metric.type() == ValueType.INT64;
  }

  private void checkCells(boolean typeFits, String given, int count) {
    if (!typeFits) {
      throw fault("type " + metric.type() + " does not take " + given);
    }
    if (writtenBytes % metric.type().bytes() != 0) {
      throw fault("the last raw piece ended inside a cell");
    }
    checkRoom((long) count * metric.type().bytes());
  }

  private void checkRoom(long bytes) {
    if (ended) {
      throw fault("it has already ended");
    }
    if (bytes > remainingBytes()) {
      throw fault(bytes + " bytes were given, but only " + remainingBytes() + " more fit");
    }
  }

  private IllegalStateException fault(String what) {
    return new IllegalStateException("metric " + metric.name() + ": " + what);
  }
}
