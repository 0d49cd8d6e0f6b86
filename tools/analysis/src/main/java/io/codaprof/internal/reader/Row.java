package io.codaprof.internal.reader;

import java.nio.ByteBuffer;

/** Cells in their own type, so that integers stay exact. Rows that meet are of one class. */
abstract class Row {
  /** Makes every cell neutral. */
  abstract void clear();

  abstract void load(ByteBuffer stored);

  abstract void merge(Row other);

  /** Replaces this sum of a call path's callees by what they leave of its inclusive row. */
  void subtractFrom(Row inclusive, int callees) {
    throw new UnsupportedOperationException("only sums are stored inclusively");
  }

  abstract void copyTo(double[] values);

  /** The cell without loss, as CSV fields. */
  abstract String text(int cell);
}
