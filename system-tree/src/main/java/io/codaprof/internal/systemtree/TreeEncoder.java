package io.codaprof.internal.systemtree;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Writes {@code system_tree.proto} without generated classes, which are slow in a cold JVM. */
final class TreeEncoder {
  /** A one-byte tag and the longest varint. */
  private static final int MAX_FIELD_BYTES = 11;

  private static final int SINGULAR_FIELDS = 5;

  private final List<byte[]> records = new ArrayList<>();
  private final List<Integer> lengths = new ArrayList<>();

  private TreeEncoder() {}

  static byte[] encode(Contents top) {
    try {
      TreeEncoder encoder = new TreeEncoder();
      encoder.addRecords(top, 0);
      return encoder.message();
    } catch (IOException e) {
      throw new IllegalStateException("The system tree outgrew its computed size", e);
    }
  }

  private void addRecords(Contents contents, int depth) throws IOException {
    for (ProcessRun run : contents.processes) {
      CodedOutputStream out = startRecord(0, depth, run.count(), run.stride());
      writeUnlessZero(out, Tags.FIRST_RANK, run.firstRank());
      writeUnlessZero(out, Tags.LOCATIONS, run.locations());
      lengths.add(out.getTotalBytesWritten());
    }
    for (NodeRun run : contents.children) {
      Level level = run.name().level();
      byte[] className = level.className().getBytes(UTF_8);
      byte[] name = level.name().getBytes(UTF_8);
      Shift step = run.step();
      int extraBytes = className.length + name.length + step.nameLevels() * MAX_FIELD_BYTES;
      CodedOutputStream out = startRecord(extraBytes, depth, run.count(), step.ranks());
      writeUnlessEmpty(out, Tags.CLASS_NAME, className);
      writeUnlessEmpty(out, Tags.FIRST_NAME, name);
      for (int below = 0; below < step.nameLevels(); below++) {
        out.writeUInt32NoTag(Tags.NAME_STRIDE);
        out.writeUInt64NoTag(step.names(below));
      }
      lengths.add(out.getTotalBytesWritten());
      addRecords(run.contents(), depth + 1);
    }
  }

  private CodedOutputStream startRecord(int extraBytes, int depth, int count, long rankStride)
      throws IOException {
    byte[] record = new byte[SINGULAR_FIELDS * MAX_FIELD_BYTES + extraBytes];
    records.add(record);
    CodedOutputStream out = CodedOutputStream.newInstance(record);
    writeUnlessZero(out, Tags.DEPTH, depth);
    writeUnlessZero(out, Tags.COUNT, count);
    writeUnlessZero(out, Tags.RANK_STRIDE, CodedOutputStream.encodeZigZag64(rankStride));
    return out;
  }

  private byte[] message() throws IOException {
    int size = 1 + CodedOutputStream.computeUInt32SizeNoTag(Tags.FORMAT_VERSION);
    for (int length : lengths) {
      size += 1 + CodedOutputStream.computeUInt32SizeNoTag(length) + length;
    }
    byte[] message = new byte[size + Tags.TRAILER_BYTES];
    CodedOutputStream out = CodedOutputStream.newInstance(message);
    writeUnlessZero(out, Tags.VERSION, Tags.FORMAT_VERSION);
    for (int i = 0; i < records.size(); i++) {
      writeUnlessZero(out, Tags.RECORD, lengths.get(i));
      out.writeRawBytes(records.get(i), 0, lengths.get(i));
    }
    out.writeUInt32NoTag(Tags.CHECKSUM);
    out.writeFixed32NoTag(Tags.checksum(message));
    return message;
  }

  private static void writeUnlessZero(CodedOutputStream out, int tag, long value)
      throws IOException {
    if (value != 0) {
      out.writeUInt32NoTag(tag);
      out.writeUInt64NoTag(value);
    }
  }

  private static void writeUnlessEmpty(CodedOutputStream out, int tag, byte[] text)
      throws IOException {
    writeUnlessZero(out, tag, text.length);
    out.writeRawBytes(text);
  }
}
