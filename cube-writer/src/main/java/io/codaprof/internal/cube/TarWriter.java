package io.codaprof.internal.cube;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * Writes the kind of tar archive that CubeLib reads, from members of unknown size. Tar libraries
 * need the size first, and write pax records or binary sizes that CubeLib misreads.
 */
final class TarWriter {
  /** The largest size that fits a header's eleven octal digits: 8 GiB less one byte. */
  static final long MAX_USTAR_SIZE = (1L << 33) - 1;

  static final byte TEXT_FILLER = '\n';
  static final byte BINARY_FILLER = 0;

  private static final int BLOCK = 512;
  private static final int PAX_BYTES = 2 * BLOCK;

  private final FileOutput out;
  private final long paxAbove;
  private final long modifiedSeconds = System.currentTimeMillis() / 1000;
  private String name = "";
  private long headersAt;
  private long bodyAt;

  /** Members of more than {@code paxAbove} bytes get a pax header. */
  TarWriter(FileOutput out, long paxAbove) {
    this.out = out;
    this.paxAbove = paxAbove;
  }

  /** Opens a member that will have at least the given size. */
  void begin(String memberName, long leastSize) throws IOException {
    name = memberName;
    headersAt = out.position();
    out.skip(leastSize > paxAbove ? PAX_BYTES + BLOCK : BLOCK);
    bodyAt = out.position();
  }

  void write(ByteBuffer bytes) throws IOException {
    out.append(bytes);
  }

  void write(byte[] bytes) throws IOException {
    out.append(ByteBuffer.wrap(bytes));
  }

  /** Leaves room in the open member for {@link #patch}. */
  void skip(long length) throws IOException {
    out.skip(length);
  }

  void patch(long offsetInMember, byte[] bytes, int length) throws IOException {
    out.patch(bodyAt + offsetInMember, bytes, length);
  }

  /**
   * Closes the member. CubeLib misses whatever follows a member that fills whole blocks, so such a
   * member grows by the filler.
   */
  void end(byte filler) throws IOException {
    if ((out.position() - bodyAt) % BLOCK == 0) {
      write(new byte[] {filler});
    }
    long size = out.position() - bodyAt;
    if (size > paxAbove && bodyAt - headersAt == BLOCK) {
      // Dear but rare. Reserving the room always would burden small members with a pax header.
      out.insertGap(bodyAt, PAX_BYTES);
      bodyAt += PAX_BYTES;
    }
    byte[] headers = new byte[(int) (bodyAt - headersAt)];
    if (headers.length == BLOCK) {
      header(headers, 0, name, '0', size);
    } else {
      // CubeLib wants this record alone. It starts with its own length, in two digits.
      String record = " size=" + size + "\n";
      header(headers, 0, "PaxHeader/" + name, 'x', record.length() + 2);
      put(headers, BLOCK, (record.length() + 2) + record);
      header(headers, PAX_BYTES, name, '0', 0);
    }
    out.patch(headersAt, headers, headers.length);
    write(new byte[BLOCK - (int) (size % BLOCK)]);
  }

  /** Ends the archive. */
  void finish() throws IOException {
    write(new byte[2 * BLOCK]);
  }

  private void header(byte[] target, int at, String memberName, char type, long size) {
    put(target, at, memberName);
    octal(target, at + 100, 7, 0644); // mode
    octal(target, at + 108, 7, 0); // owner
    octal(target, at + 116, 7, 0); // group
    octal(target, at + 124, 11, size);
    octal(target, at + 136, 11, modifiedSeconds);
    put(target, at + 148, " ".repeat(8)); // the checksum counts its own field as blanks
    target[at + 156] = (byte) type;
    put(target, at + 257, "ustar");
    put(target, at + 263, "00");
    int checksum = 0;
    for (int i = at; i < at + BLOCK; i++) {
      checksum += Byte.toUnsignedInt(target[i]);
    }
    octal(target, at + 148, 6, checksum);
  }

  private static void octal(byte[] target, int at, int digits, long value) {
    for (int i = 0; i < digits; i++) {
      target[at + digits - 1 - i] = (byte) ('0' + ((value >> (3 * i)) & 7));
    }
    target[at + digits] = 0;
  }

  private static void put(byte[] target, int at, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.US_ASCII);
    System.arraycopy(bytes, 0, target, at, bytes.length);
  }
}
