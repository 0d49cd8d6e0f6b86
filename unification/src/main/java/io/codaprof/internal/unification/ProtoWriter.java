package io.codaprof.internal.unification;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/**
 * Builds one Protocol Buffers message. Generated messages load too slowly for a cold JVM, and use
 * {@code sun.misc.Unsafe}, which newer JDKs warn about.
 */
public final class ProtoWriter {
  /** Starts a text in UTF-16. It never occurs in UTF-8. */
  static final byte UTF_16_MARK = (byte) 0xFF;

  private static final int BUFFER_BYTES = 128;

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
    if (new String(utf8, StandardCharsets.UTF_8).equals(value)) {
      return bytes(field, utf8);
    }
    ByteBuffer utf16 = ByteBuffer.allocate(1 + 2 * value.length()).put(UTF_16_MARK);
    utf16.asCharBuffer().put(value);
    return bytes(field, utf16.array());
  }

  public ProtoWriter message(int field, ProtoWriter message) throws IOException {
    out.writeByteArray(field, message.toBytes());
    return this;
  }

  /** Adds a packed repeated uint32. */
  public ProtoWriter packed(int field, int[] values) throws IOException {
    ProtoWriter body = new ProtoWriter();
    for (int value : values) {
      body.out.writeUInt32NoTag(value);
    }
    return bytes(field, body.toBytes());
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
