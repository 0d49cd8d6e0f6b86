package io.codaprof.internal.reader;

import java.io.IOException;
import java.nio.ByteOrder;

/** Where a file keeps the rows of one metric. */
interface StoredRows {
  /** Whether the file has a row for the call path. An absent row is neutral. */
  boolean has(int callPath);

  /** Fills the array from an offset in a row that exists, and returns the order of the bytes. */
  ByteOrder read(int callPath, int offset, byte[] into) throws IOException;
}
