package io.codaprof.internal.reader;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The rows of a CUBE4 metric, in its members {@code <id>.index} and {@code <id>.data}. */
final class MemberRows implements StoredRows {
  private static final String INDEX = "CUBEX.INDEX";
  private static final String PLAIN = "CUBEX.DATA";
  private static final String COMPRESSED = "ZCUBEX.DATA";
  private static final int SPARSE = 1;
  private static final int DENSE = 3;
  private static final int TABLE = COMPRESSED.length() + Long.BYTES;
  private static final int TABLE_ENTRY = 3 * Long.BYTES;

  private final ByteRange data;
  private final ByteOrder order;
  private final int[] positions;
  private final int[] listed;
  private final int rowBytes;
  private final boolean compressed;

  private MemberRows(ByteRange data, ByteOrder order, int[] positions, int[] listed, int rowBytes)
      throws IOException {
    this.data = data;
    this.order = order;
    this.positions = positions;
    this.listed = listed;
    this.rowBytes = rowBytes;
    compressed = data.startsWith(COMPRESSED);
    if (!compressed && !data.startsWith(PLAIN)) {
      throw Unreadable.damaged(data.name() + " does not begin with " + PLAIN);
    }
    // CUBE 4.0 leaves room for every call path after the listed rows.
    boolean fits =
        compressed
            ? data.read(COMPRESSED.length(), Long.BYTES).order(order).getLong() == listed.length
            : hasRoomFor(listed.length) || hasRoomFor(positions.length);
    if (!fits) {
      throw Unreadable.damaged(
          data.name()
              + " does not hold the "
              + listed.length
              + " rows of "
              + rowBytes
              + " bytes that its index lists");
    }
  }

  /**
   * Checks the members against each other, and returns null if there are no rows.
   *
   * @param positions for each call path, its place in the metric's order of rows
   */
  static @Nullable StoredRows open(
      Map<String, ByteRange> members, String stem, int[] positions, int rowBytes)
      throws IOException {
    ByteRange index = members.get(stem + ".index");
    ByteRange data = members.get(stem + ".data");
    boolean hasData =
        data != null && data.size() > (data.startsWith(COMPRESSED) ? TABLE : PLAIN.length());
    if (index == null || index.size() == 0) {
      if (hasData) {
        throw Unreadable.damaged(stem + ".index is missing");
      }
      return null;
    }
    ByteBuffer head = index.read(INDEX.length(), 7);
    if (head.getInt(0) != 1) {
      head.order(ByteOrder.LITTLE_ENDIAN);
    }
    int format = head.get(6);
    if (!index.startsWith(INDEX) || head.getInt(0) != 1 || (format != SPARSE && format != DENSE)) {
      throw Unreadable.damaged(index.name() + " has an unknown header");
    }
    int[] listed =
        format == DENSE
            ? IntStream.range(0, positions.length).toArray()
            : sparse(index, head.order(), positions.length);
    if (listed.length == 0 && !hasData) {
      return null;
    }
    if (data == null) {
      throw Unreadable.damaged(stem + ".data is missing");
    }
    return new MemberRows(data, head.order(), positions, listed, rowBytes);
  }

  private boolean hasRoomFor(long rows) {
    return data.size() == PLAIN.length() + rows * rowBytes;
  }

  private static int[] sparse(ByteRange index, ByteOrder order, int callPaths) throws IOException {
    int start = INDEX.length() + 7;
    int count = index.read(start, Integer.BYTES).order(order).getInt();
    if (count < 0 || count > callPaths || index.size() != start + (count + 1L) * Integer.BYTES) {
      throw Unreadable.damaged(index.name() + " has a wrong count of rows");
    }
    int[] listed = new int[count];
    index.read(start + Integer.BYTES, count * Integer.BYTES).order(order).asIntBuffer().get(listed);
    int previous = -1;
    for (int position : listed) {
      if (position <= previous || position >= callPaths) {
        throw Unreadable.damaged(index.name() + " lists rows out of order or beyond the call tree");
      }
      previous = position;
    }
    return listed;
  }

  @Override
  public boolean has(int callPath) {
    return Arrays.binarySearch(listed, positions[callPath]) >= 0;
  }

  @Override
  public ByteOrder read(int callPath, int offset, byte[] into) throws IOException {
    long row = Arrays.binarySearch(listed, positions[callPath]);
    if (compressed) {
      inflate(row, offset, into);
    } else {
      data.storage()
          .read(data.start() + PLAIN.length() + row * rowBytes + offset, into, 0, into.length);
    }
    return order;
  }

  /** Inflates to the row's end even for a part of it, since the checksum is there. */
  private void inflate(long row, int offset, byte[] into) throws IOException {
    ByteBuffer entry = data.read(TABLE + row * TABLE_ENTRY, TABLE_ENTRY).order(order);
    long firstRow = TABLE + (long) listed.length * TABLE_ENTRY;
    ByteRange packed =
        data.part(firstRow, data.size() - firstRow).part(entry.getLong(8), entry.getLong(16));
    Inflater inflater = new Inflater();
    boolean sound;
    try (InputStream in = new InflaterInputStream(packed.stream(), inflater, 1 << 14)) {
      in.skipNBytes(offset);
      int count = in.readNBytes(into, 0, into.length);
      in.skipNBytes((long) rowBytes - offset - count);
      sound =
          entry.getLong(0) == row * rowBytes
              && count == into.length
              && in.read() < 0
              && inflater.finished();
    } catch (EOFException | ZipException e) {
      sound = false;
    } finally {
      inflater.end();
    }
    if (!sound) {
      throw Unreadable.damaged("compressed row " + row + " of " + data.name() + " is invalid");
    }
  }
}
