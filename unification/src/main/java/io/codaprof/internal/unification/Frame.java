package io.codaprof.internal.unification;

import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/**
 * The envelope of everything on a link. The version and the checksum keep their places in all
 * versions, so that damage is never taken for another release.
 */
final class Frame {
  static final int WIRE_VERSION = 1;
  static final int HEADER_BYTES = 11;

  /** Data, and more of the same stream follows. */
  static final byte MORE = 0;

  /** The data that ends a stream. */
  static final byte LAST = 1;

  /** A sign of life. */
  static final byte ALIVE = 2;

  /** The receiver has taken a {@link #MORE} frame and has room for another. */
  static final byte CREDIT = 3;

  /** From a child, in place of data: the message of a failure. */
  static final byte ERROR = 4;

  /** The parent's last frame: the message of a failure, or nothing for success. */
  static final byte VERDICT = 5;

  /** The child's last frame. */
  static final byte BYE = 6;

  private static final int CHECKSUM = 1;
  private static final int PHASE = 5;
  private static final int STATUS = 6;
  private static final int SEQUENCE = 7;
  private static final int MAX_TEXT_CHARS = 4000;

  private Frame() {}

  /** A frame with room for the header, followed by the text. */
  static byte[] ofText(String text) {
    String cut = text.length() > MAX_TEXT_CHARS ? text.substring(0, MAX_TEXT_CHARS) + "..." : text;
    byte[] bytes = cut.getBytes(StandardCharsets.UTF_8);
    byte[] frame = new byte[HEADER_BYTES + bytes.length];
    System.arraycopy(bytes, 0, frame, HEADER_BYTES, bytes.length);
    return frame;
  }

  /** Fills in the header in front of the payload. */
  static void seal(byte[] frame, int length, Phase phase, byte status, int sequence) {
    frame[0] = WIRE_VERSION;
    frame[PHASE] = phase.code;
    frame[STATUS] = status;
    putInt(frame, SEQUENCE, sequence);
    putInt(frame, CHECKSUM, checksum(frame, length));
  }

  /** Throws unless the frame is whole and of this version. */
  static void check(byte[] frame, int receiver, int sender) throws Failure {
    if (frame.length < PHASE || getInt(frame, CHECKSUM) != checksum(frame, frame.length)) {
      throw Failure.damaged(receiver, sender, "wrong checksum");
    }
    if (frame[0] != WIRE_VERSION) {
      throw Failure.mismatch(
          "the wire version", receiver, "" + WIRE_VERSION, sender, "" + (frame[0] & 0xFF));
    }
    if (frame.length < HEADER_BYTES) {
      throw Failure.damaged(receiver, sender, "incomplete header");
    }
  }

  static byte phase(byte[] frame) {
    return frame[PHASE];
  }

  static byte status(byte[] frame) {
    return frame[STATUS];
  }

  static int sequence(byte[] frame) {
    return getInt(frame, SEQUENCE);
  }

  static String text(byte[] frame) {
    return new String(frame, HEADER_BYTES, frame.length - HEADER_BYTES, StandardCharsets.UTF_8);
  }

  private static int checksum(byte[] frame, int length) {
    CRC32 crc = new CRC32();
    crc.update(frame[0]);
    crc.update(frame, PHASE, length - PHASE);
    return (int) crc.getValue();
  }

  static void putInt(byte[] bytes, int at, int value) {
    bytes[at] = (byte) value;
    bytes[at + 1] = (byte) (value >> 8);
    bytes[at + 2] = (byte) (value >> 16);
    bytes[at + 3] = (byte) (value >> 24);
  }

  static int getInt(byte[] bytes, int at) {
    return (bytes[at] & 0xFF)
        | (bytes[at + 1] & 0xFF) << 8
        | (bytes[at + 2] & 0xFF) << 16
        | bytes[at + 3] << 24;
  }
}
