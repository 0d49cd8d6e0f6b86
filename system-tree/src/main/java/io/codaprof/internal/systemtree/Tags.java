package io.codaprof.internal.systemtree;

import java.util.zip.CRC32;

/** The field tags and the framing of {@code system_tree.proto}. */
final class Tags {
  static final int FORMAT_VERSION = 1;

  private static final int VARINT = 0;
  private static final int DELIMITED = 2;
  private static final int FIXED32 = 5;

  // message EncodedTree
  static final int VERSION = 1 << 3 | VARINT;
  static final int RECORD = 2 << 3 | DELIMITED;
  static final int CHECKSUM = 3 << 3 | FIXED32;

  // message Run
  static final int DEPTH = 1 << 3 | VARINT;
  static final int COUNT = 2 << 3 | VARINT;
  static final int RANK_STRIDE = 3 << 3 | VARINT;
  static final int CLASS_NAME = 4 << 3 | DELIMITED;
  static final int FIRST_NAME = 5 << 3 | DELIMITED;
  static final int NAME_STRIDE = 6 << 3 | VARINT;
  static final int FIRST_RANK = 7 << 3 | VARINT;
  static final int LOCATIONS = 8 << 3 | VARINT;

  /** The checksum field with its tag, which ends every message. */
  static final int TRAILER_BYTES = 5;

  private Tags() {}

  static int checksum(byte[] message) {
    CRC32 crc = new CRC32();
    crc.update(message, 0, message.length - TRAILER_BYTES);
    return (int) crc.getValue();
  }
}
