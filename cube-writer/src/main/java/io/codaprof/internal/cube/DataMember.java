package io.codaprof.internal.cube;

import java.io.IOException;
import java.nio.ByteBuffer;

/** The open data member of a metric. Its user counts the bytes. */
interface DataMember {
  /** Consumes the next bytes, which may begin and end anywhere in a row. */
  void write(ByteBuffer bytes) throws IOException;

  /** Closes the member after the last row. */
  void end() throws IOException;
}
