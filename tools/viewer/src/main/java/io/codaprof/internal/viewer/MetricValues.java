package io.codaprof.internal.viewer;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;

/** The numbers of one metric. Several threads may ask at once, and own what they get. */
interface MetricValues {
  RowMerge merge();

  /** For each call path, its exclusive cell merged over all locations. */
  double[] totals() throws IOException;

  /** For each location, the exclusive cells of these call paths, merged. */
  double[] locations(BitSet paths) throws IOException;

  /** The exclusive cells of one call path, at a cost that does not grow with the call tree. */
  double[] row(int path) throws IOException;

  /** The call paths outside of which all cells are neutral. */
  BitSet occupied() throws IOException;

  /** The numbers as little-endian bytes, which the page reads. */
  static byte[] bytes(double[] numbers) {
    ByteBuffer bytes = ByteBuffer.allocate(numbers.length * Double.BYTES);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer().put(numbers);
    return bytes.array();
  }
}
