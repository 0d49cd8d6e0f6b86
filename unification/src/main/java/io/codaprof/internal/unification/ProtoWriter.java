package io.codaprof.internal.unification;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;

/**
 * Builds one Protocol Buffers message. Generated messages load too slowly for a cold JVM, and use
 * {@code sun.misc.Unsafe}, which newer JDKs warn about.
 */
public final class ProtoWriter {
  /** Starts a text in UTF-16. It never occurs in UTF-8. */
  static final byte UTF_16_MARK = (byte) 0xFF;

  private static final int BUFFER_BYTES = 128;
  private static final int MAX_VARINT_BYTES = 5;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final CodedOutputStream out = CodedOutputStream.newInstance(bytes, BUFFER_BYTES);

  /** Adds an int32, int64 or bool. */
  public ProtoWriter number(int field, long value) throws IOException {
    if (value != 0) {
      out.writeInt64(field, value);
    }
    return this;
  }

  public ProtoWriter real(int field, double value) throws IOException {
    if (Double.doubleToRawLongBits(value) != 0) {
      out.writeDouble(field, value);
    }
    return this;
  }

  public ProtoWriter bytes(int field, byte[] value) throws IOException {
    if (value.length > 0) {
      out.writeByteArray(field, value);
    }
    return this;
  }

  /** Adds any Java string. UTF-8 would merge names that differ only in half a surrogate pair. */
  public ProtoWriter text(int field, String value) throws IOException {
    byte[] utf8 = value.getBytes(StandardCharsets.UTF_8);
    if (!hasQuestionMark(utf8) || new String(utf8, StandardCharsets.UTF_8).equals(value)) {
      return bytes(field, utf8);
    }
    ByteBuffer utf16 = ByteBuffer.allocate(1 + 2 * value.length()).put(UTF_16_MARK);
    utf16.asCharBuffer().put(value);
    return bytes(field, utf16.array());
  }

  /** The encoder puts one in place of what it cannot encode. */
  private static boolean hasQuestionMark(byte[] utf8) {
    for (byte each : utf8) {
      if (each == '?') {
        return true;
      }
    }
    return false;
  }

  public ProtoWriter message(int field, ProtoWriter message) throws IOException {
    out.writeByteArray(field, message.toBytes());
    return this;
  }

  /** Adds a packed repeated uint32. */
  public ProtoWriter packed(int field, int[] values) throws IOException {
    // The library makes four calls for each value, which a cold JVM interprets and then compiles.
    byte[] body = new byte[Math.multiplyExact(values.length, MAX_VARINT_BYTES)];
    int length = 0;
    for (int value : values) {
      int rest = value;
      for (; (rest & ~0x7F) != 0; rest >>>= 7) {
        body[length++] = (byte) (rest | 0x80);
      }
      body[length++] = (byte) rest;
    }
    return bytes(field, Arrays.copyOf(body, length));
  }

  /** Adds a repeated {@code Attribute}. */
  public ProtoWriter attributes(int field, Map<String, String> attributes) throws IOException {
    for (Map.Entry<String, String> each : attributes.entrySet()) {
      message(field, new ProtoWriter().text(1, each.getKey()).text(2, each.getValue()));
    }
    return this;
  }

  public byte[] toBytes() throws IOException {
    out.flush();
    return bytes.toByteArray();
  }
}
