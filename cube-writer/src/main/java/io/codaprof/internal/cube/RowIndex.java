package io.codaprof.internal.cube;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;

/** Checks which call paths a metric has rows for, and encodes them as its index member. */
final class RowIndex {
  private static final byte[] MARKER = "CUBEX.INDEX".getBytes(StandardCharsets.US_ASCII);
  private static final int BYTE_ORDER_MARK = 1;
  private static final short VERSION = 0;
  private static final byte SPARSE = 1;
  private static final int HEADER_BYTES = 22;

  private final CubeDefinitions definitions;
  private final int[] exclusivePositions;
  private final int[] inclusivePositions;

  RowIndex(CubeDefinitions definitions) {
    this.definitions = definitions;
    exclusivePositions = definitions.positions(RowOrder.EXCLUSIVE);
    inclusivePositions = definitions.positions(RowOrder.INCLUSIVE);
  }

  /** The index is always sparse, since pyCubexR cannot read the dense form. */
  ByteBuffer encode(CubeMetric metric, int[] callPaths) {
    boolean inclusive = metric.order() == RowOrder.INCLUSIVE;
    int[] positions = inclusive ? inclusivePositions : exclusivePositions;
    if (!metric.type().isSummed() && callPaths.length != positions.length) {
      throw fault(
          metric,
          "type "
              + metric.type()
              + " needs a row for each of the "
              + positions.length
              + " call paths");
    }
    ByteBuffer index =
        ByteBuffer.allocate(HEADER_BYTES + Integer.BYTES * callPaths.length)
            .order(ByteOrder.LITTLE_ENDIAN);
    index
        .put(MARKER)
        .putInt(BYTE_ORDER_MARK)
        .putShort(VERSION)
        .put(SPARSE)
        .putInt(callPaths.length);
    BitSet listed = new BitSet();
    int previous = -1;
    for (int id : callPaths) {
      if (id < 0 || id >= positions.length) {
        throw fault(metric, "there is no call path " + id);
      }
      if (positions[id] <= previous) {
        throw fault(
            metric, "call path " + id + " is repeated or out of " + metric.order() + " row order");
      }
      int parent = definitions.callPaths.get(id).parent();
      if (inclusive && parent != CubeDefinitions.NO_PARENT && !listed.get(parent)) {
        throw fault(
            metric, "inclusive call path " + id + " needs an earlier row for its parent " + parent);
      }
      listed.set(id);
      previous = positions[id];
      index.putInt(previous);
    }
    return index.flip();
  }

  private static IllegalArgumentException fault(CubeMetric metric, String what) {
    return new IllegalArgumentException("metric " + metric.name() + ": " + what);
  }
}
