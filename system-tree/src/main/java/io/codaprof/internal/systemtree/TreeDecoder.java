package io.codaprof.internal.systemtree;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Reads {@code system_tree.proto}. The checksum catches damage; the other checks keep a faulty
 * sender from breaking what merging, walking and indexing rely on.
 */
final class TreeDecoder {
  /** The ranges of ranks that a message of any length may describe: one for each of 2^20 ranks. */
  private static final long BASE_RANGE_LIMIT = 1 << 20;

  private final CodedInputStream in;

  // The record that has been read but not yet placed. Depth -1 is the end of the message.
  private int depth;
  private int count;
  private long rankStride;
  private String className = "";
  private String firstName = "";
  private long[] nameStrides = {};
  private int firstRank;
  private int locations;

  private TreeDecoder(CodedInputStream in) {
    this.in = in;
  }

  static Contents decode(byte[] bytes) throws MalformedSystemTreeException {
    try {
      return decodeChecked(bytes);
    } catch (MalformedSystemTreeException e) {
      throw e;
    } catch (IOException e) {
      throw new MalformedSystemTreeException("it is not a well-formed message", e);
    } catch (ArithmeticException e) {
      throw new MalformedSystemTreeException("a count or stride is too large", e);
    }
  }

  private static Contents decodeChecked(byte[] bytes) throws IOException {
    int trailer = bytes.length - Tags.TRAILER_BYTES;
    require(trailer > 0, "it is cut short");
    CodedInputStream in = CodedInputStream.newInstance(bytes, 0, trailer);
    require(in.readTag() == Tags.VERSION, "it does not start with a format version");
    long version = in.readUInt64();
    if (version != Tags.FORMAT_VERSION) {
      throw new MalformedSystemTreeException(
          "its format is version "
              + version
              + ", not "
              + Tags.FORMAT_VERSION
              + "; use the same version of Coda to write and to read it");
    }
    int checksum = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(trailer + 1);
    require(
        bytes[trailer] == Tags.CHECKSUM && checksum == Tags.checksum(bytes),
        "its checksum does not match, so it was damaged or cut short");

    TreeDecoder decoder = new TreeDecoder(in);
    decoder.readRecord();
    Contents top = decoder.readContents(0);
    require(top.namesAscendUpTo(Shift.NONE), "its nodes are repeated or out of order");
    long rangeLimit = BASE_RANGE_LIMIT + bytes.length;
    long repeated = new RankIndex(Progressions.atMost(rangeLimit, top)).repeatedRank();
    if (repeated >= 0) {
      throw new MalformedSystemTreeException("it has rank " + repeated + " twice");
    }
    return top;
  }

  private Contents readContents(int level) throws IOException {
    require(depth == level, "a node is empty, or a record has no parent");
    List<ProcessRun> processes = new ArrayList<>(1);
    while (depth == level && locations > 0) {
      ProcessRun run = takeProcesses();
      require(
          processes.isEmpty() || processes.get(processes.size() - 1).lastRank() < run.firstRank(),
          "the ranks of a node do not ascend");
      processes.add(run);
    }
    List<NodeRun> children = new ArrayList<>(1);
    while (depth == level) {
      children.add(takeNodes());
    }
    require(depth < level, "a record has no parent");
    Contents contents = new Contents(processes, children);
    require(
        contents.lowestRank >= 0 && contents.highestRank <= ProcessRun.MAX_RANK,
        "a rank is out of range");
    require(
        contents.processCount <= contents.highestRank - contents.lowestRank + 1,
        "it has more processes than ranks");
    return contents;
  }

  private ProcessRun takeProcesses() throws IOException {
    require(depth > 0, "a process is on no node");
    require(
        className.isEmpty() && firstName.isEmpty() && nameStrides.length == 0,
        "a process has a name");
    require(rankStride >= 0, "the ranks of a node do not ascend");
    ProcessRun run = new ProcessRun(firstRank, count, Math.toIntExact(rankStride), locations);
    readRecord();
    return run;
  }

  private NodeRun takeNodes() throws IOException {
    require(locations == 0, "a process follows a child node");
    require(firstRank == 0, "a process has no locations");
    require(depth < SystemTree.MAX_DEPTH, "it is nested too deeply");
    NodeName name = NodeName.of(new Level(className, firstName));
    require(count == 1 || name.isNumbered(), "a run of nodes has no number to count with");
    require(count > 1 || nameStrides.length == 0, "a single node has a stride");
    int nodes = count;
    Shift step = new Shift(rankStride, nameStrides);
    int inner = depth + 1;
    readRecord();
    return new NodeRun(name, nodes, step, readContents(inner));
  }

  private void readRecord() throws IOException {
    if (in.isAtEnd()) {
      depth = -1;
      return;
    }
    require(in.readTag() == Tags.RECORD, "it has an unknown field");
    int outerLimit = in.pushLimit(readInt());
    depth = 0;
    count = 0;
    rankStride = 0;
    className = "";
    firstName = "";
    nameStrides = new long[0];
    firstRank = 0;
    locations = 0;
    while (!in.isAtEnd()) {
      switch (in.readTag()) {
        case Tags.DEPTH -> depth = readInt();
        case Tags.COUNT -> count = readInt();
        case Tags.RANK_STRIDE -> rankStride = in.readSInt64();
        case Tags.CLASS_NAME -> className = readText();
        case Tags.FIRST_NAME -> firstName = readText();
        case Tags.NAME_STRIDE -> readNameStride();
        case Tags.FIRST_RANK -> firstRank = readInt();
        case Tags.LOCATIONS -> locations = readInt();
        default -> throw new MalformedSystemTreeException("a record has an unknown field");
      }
    }
    in.popLimit(outerLimit);
    require(count > 0, "a run is empty");
    require((count == 1) == (rankStride == 0), "a rank stride does not fit its run's length");
  }

  private void readNameStride() throws IOException {
    long stride = in.readUInt64();
    require(
        stride >= 0 && nameStrides.length < SystemTree.MAX_DEPTH, "a name stride is out of range");
    nameStrides = Arrays.copyOf(nameStrides, nameStrides.length + 1);
    nameStrides[nameStrides.length - 1] = stride;
  }

  private int readInt() throws IOException {
    long value = in.readUInt64();
    require(value >= 0 && value <= Integer.MAX_VALUE, "a number is out of range");
    return (int) value;
  }

  private String readText() throws IOException {
    byte[] bytes = in.readByteArray();
    String text = new String(bytes, UTF_8);
    require(Arrays.equals(text.getBytes(UTF_8), bytes), "a name is not UTF-8");
    return text;
  }

  private static void require(boolean holds, String otherwise) throws MalformedSystemTreeException {
    if (!holds) {
      throw new MalformedSystemTreeException(otherwise);
    }
  }
}
