package io.codaprof.internal.reader;

import io.codaprof.internal.cube.ValueType;
import io.codaprof.internal.profile.MetricDef;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** The rows of a CUBE3 metric, turned from text into 8-byte cells in a temporary file. */
final class SpooledRows implements StoredRows {
  private final Storage spool;

  /** For each call path, 1 + the offset of its row; 0 if it has none. */
  private final long[] starts;

  private SpooledRows(Storage spool, int callPaths) {
    this.spool = spool;
    starts = new long[callPaths];
  }

  /** Reads a {@code matrix} element, and returns null if it has no rows. */
  static @Nullable StoredRows read(
      XmlCursor xml, ValueType type, int callPaths, int locations, Storage spool)
      throws IOException {
    SpooledRows rows = new SpooledRows(spool, callPaths);
    ByteBuffer row = ByteBuffer.allocate(locations * Long.BYTES);
    boolean any = false;
    while (xml.nextChild()) {
      int id = xml.integer(xml.attribute("cnodeId", ""));
      if (id < 0 || id >= callPaths || rows.has(id)) {
        throw xml.damaged("there is a row for the unknown or repeated call path " + id);
      }
      row.clear();
      xml.words(
          word -> {
            if (!row.hasRemaining()) {
              throw xml.damaged("a row has more values than there are threads");
            }
            try {
              row.putLong(bits(type, word));
            } catch (NumberFormatException e) {
              throw xml.damaged(Unreadable.quote(word) + " is not a number");
            }
          });
      if (row.hasRemaining()) {
        throw xml.damaged("a row has fewer values than there are threads");
      }
      rows.starts[id] = spool.length() + 1;
      spool.append(row.array(), row.capacity());
      any = true;
    }
    return any ? rows : null;
  }

  private static long bits(ValueType type, String number) {
    if (type.kind() != MetricDef.Kind.LONG_SUM) {
      return Double.doubleToRawLongBits(real(number));
    }
    if (number.indexOf('.') >= 0 || number.indexOf('e') >= 0 || number.indexOf('E') >= 0) {
      return (long) Double.parseDouble(number);
    }
    return type == ValueType.UINT64 ? Long.parseUnsignedLong(number) : Long.parseLong(number);
  }

  private static double real(String number) {
    return switch (number) {
      case "0" -> 0;
      case "nan", "-nan" -> Double.NaN;
      case "inf" -> Double.POSITIVE_INFINITY;
      case "-inf" -> Double.NEGATIVE_INFINITY;
      default -> Double.parseDouble(number);
    };
  }

  @Override
  public boolean has(int callPath) {
    return starts[callPath] > 0;
  }

  @Override
  public ByteOrder read(int callPath, int offset, byte[] into) throws IOException {
    spool.read(starts[callPath] - 1 + offset, into, 0, into.length);
    return ByteOrder.BIG_ENDIAN;
  }
}
