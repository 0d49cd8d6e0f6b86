package io.codaprof.internal.unification;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;

/** Reads what {@link ProtoWriter} wrote. It allocates in proportion to its input, never more. */
public final class ProtoReader {
  private final byte[] message;
  private final int start;
  private final CodedInputStream in;
  private int tag;

  public ProtoReader(byte[] message) {
    this(message, 0);
  }

  private ProtoReader(byte[] message, int start) {
    this.message = message;
    this.start = start;
    in = CodedInputStream.newInstance(message, start, message.length - start);
  }

  /** A second reader of the fields that this one has yet to reach. */
  public ProtoReader rest() {
    return new ProtoReader(message, start + in.getTotalBytesRead());
  }

  /** Throws unless the condition holds. */
  public static void require(boolean condition, String otherwise) throws IOException {
    if (!condition) {
      throw new IOException(otherwise);
    }
  }

  /** Moves to the next field, if there is one. */
  public boolean next() throws IOException {
    tag = in.readTag();
    return tag != 0;
  }

  public int field() {
    return WireFormat.getTagFieldNumber(tag);
  }

  /** The error for a field that this version does not know. */
  public IOException unknownField() {
    return new IOException("unknown field " + field());
  }

  public long number() throws IOException {
    expect(WireFormat.WIRETYPE_VARINT);
    return in.readInt64();
  }

  public int int32() throws IOException {
    long value = number();
    require(value == (int) value, "a number is out of range");
    return (int) value;
  }

  public double real() throws IOException {
    expect(WireFormat.WIRETYPE_FIXED64);
    return in.readDouble();
  }

  public byte[] bytes() throws IOException {
    expect(WireFormat.WIRETYPE_LENGTH_DELIMITED);
    return in.readByteArray();
  }

  public String text() throws IOException {
    byte[] bytes = bytes();
    if (bytes.length == 0 || bytes[0] != ProtoWriter.UTF_16_MARK) {
      return new String(bytes, StandardCharsets.UTF_8);
    }
    require(bytes.length % 2 == 1, "a text ends inside a character");
    return ByteBuffer.wrap(bytes, 1, bytes.length - 1).asCharBuffer().toString();
  }

  public ProtoReader message() throws IOException {
    return new ProtoReader(bytes());
  }

  public int[] packed() throws IOException {
    byte[] bytes = bytes();
    int[] values = new int[bytes.length];
    int count = 0;
    int shift = 0;
    for (byte each : bytes) {
      if (shift < Integer.SIZE) {
        values[count] |= (each & 0x7F) << shift;
      } else if (shift >= Long.SIZE) {
        throw new IOException("a number is too long");
      }
      shift = each < 0 ? shift + 7 : 0;
      count += each < 0 ? 0 : 1;
    }
    require(shift == 0, "a number is cut off");
    return Arrays.copyOf(values, count);
  }

  /** Adds one {@code Attribute} to the map. */
  public void attribute(Map<String, String> attributes) throws IOException {
    ProtoReader entry = message();
    String key = "";
    String value = "";
    while (entry.next()) {
      switch (entry.field()) {
        case 1 -> key = entry.text();
        case 2 -> value = entry.text();
        default -> throw entry.unknownField();
      }
    }
    require(attributes.put(key, value) == null, "an attribute is repeated");
  }

  private void expect(int wireType) throws IOException {
    require(WireFormat.getTagWireType(tag) == wireType, "a field has the wrong type");
  }
}
