package io.codaprof.internal.trace;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.unification.ProtoReader;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A log of format 2: its definitions, and where its events lie. It holds no open file. */
public final class LogIndex {
  /** A block of events, whose content lies at the offset. */
  record Block(BlockHead head, long offset) {}

  /** One thread, or the rank's pauses. Times are those of the rank's own clock. */
  public static final class Lane {
    final List<Block> blocks = new ArrayList<>(1);
    private final String name;
    private final int path;
    private final long begin;
    private final long cpuAtBegin;
    private long end;
    private long cpuAtEnd;
    private boolean ended;
    private boolean communicates;

    private Lane(String name, int path, long begin, long cpu) {
      this.name = name;
      this.path = path;
      this.begin = begin;
      cpuAtBegin = cpu;
      end = begin;
      cpuAtEnd = cpu;
    }

    public String name() {
      return name;
    }

    /** Its position outside all regions. */
    public int path() {
      return path;
    }

    public long begin() {
      return begin;
    }

    /** In a log that is cut short, the last time up to which all its events are there. */
    public long end() {
      return end;
    }

    public long cpuAtBegin() {
      return cpuAtBegin;
    }

    /** That of its begin if the log lacks its end. */
    public long cpuAtEnd() {
      return cpuAtEnd;
    }

    /** Whether it sends, receives or takes part in a collective. */
    public boolean communicates() {
      return communicates;
    }
  }

  /** At this time of the rank's clock, the common clock was ahead by the offset. */
  public record ClockReading(long time, long offset) {}

  final Path file;
  final List<Block> communicating = new ArrayList<>();
  final List<String> causes = new ArrayList<>();
  @Nullable String refusal;
  private final Header header;
  private final LogDefinitions definitions;
  private final List<Lane> threads = new ArrayList<>();
  private final List<ClockReading> readings = new ArrayList<>();
  private @Nullable Lane pauses;
  private LogEnd end = LogEnd.CUT_SHORT;
  private long flushed = Long.MIN_VALUE;
  private long events;

  LogIndex(Path file, Map<RegionDef, RegionDef> sharedRegions) throws TraceException {
    this.file = file;
    try (RandomAccessFile in = LogFile.open(file)) {
      long size = in.length();
      Block block = blockAt(in, LogFile.START_BYTES, size);
      if (block == null) {
        throw new LogFile.Headless(file);
      }
      ProtoReader first = fieldsOf(block.head, in);
      require(first.next() && first.field() == Fields.HEADER, "it has no header");
      header = Header.decode(first.message());
      definitions = new LogDefinitions(header, sharedRegions);
      define(first);
      while ((block = blockAt(in, block.offset + block.head.length(), size)) != null) {
        require(end == LogEnd.CUT_SHORT, "it goes on after its end");
        if (block.head.thread() == BlockHead.DEFINITIONS) {
          define(fieldsOf(block.head, in));
        } else {
          add(block);
        }
      }
    } catch (IOException e) {
      throw LogFile.unreadable(file, e);
    }
    for (Lane thread : threads) {
      thread.end = thread.ended ? thread.end : Math.max(thread.end, flushed);
    }
  }

  public Header header() {
    return header;
  }

  public LogEnd end() {
    return end;
  }

  public CallPaths paths() {
    return definitions.paths;
  }

  public List<CommunicatorGroup> groups() {
    return definitions.groups;
  }

  /** The initial thread comes first. */
  public List<Lane> threads() {
    return threads;
  }

  public @Nullable Lane pauses() {
    return pauses;
  }

  public String pauseCause(int id) {
    return causes.get(id);
  }

  public List<ClockReading> clockReadings() {
    return readings;
  }

  public long events() {
    return events;
  }

  /** Null if the file ends before the block does. */
  private static @Nullable Block blockAt(RandomAccessFile in, long offset, long size)
      throws IOException {
    long content = offset + BlockHead.BYTES;
    if (content > size) {
      return null;
    }
    in.seek(offset);
    BlockHead head = BlockHead.decode(LogFile.read(in, BlockHead.BYTES));
    return head == null || content + head.length() > size ? null : new Block(head, content);
  }

  private static ProtoReader fieldsOf(BlockHead head, RandomAccessFile in) throws IOException {
    return new ProtoReader(head.content(in, (long) head.length() * BlockHead.MOST_EXPANSION));
  }

  private void add(Block block) throws IOException {
    BlockHead head = block.head;
    Lane lane;
    if (head.thread() == BlockHead.PAUSES) {
      lane = pauses == null ? new Lane("", CallPaths.ROOT, head.time(), 0) : pauses;
      pauses = lane;
    } else {
      lane = thread(head.thread());
    }
    require(head.time() == lane.end && head.last() >= head.time(), "a block is out of order");
    lane.blocks.add(block);
    lane.end = head.last();
    events += head.events();
    if (head.communicates()) {
      lane.communicates = true;
      communicating.add(block);
    }
  }

  private void define(ProtoReader block) throws IOException {
    while (block.next()) {
      int field = block.field();
      ProtoReader in = block.message();
      if (!definitions.add(field, in)) {
        note(field, in);
      }
    }
  }

  private void note(int field, ProtoReader in) throws IOException {
    int textField =
        field == Fields.THREAD ? 4 : field == Fields.REFUSAL || field == Fields.PAUSE_CAUSE ? 1 : 0;
    long[] numbers = new long[4];
    String text = "";
    while (in.next()) {
      if (in.field() == textField) {
        text = in.text();
      } else if (in.field() < numbers.length) {
        numbers[in.field()] = in.number();
      } else {
        throw in.unknownField();
      }
    }
    switch (field) {
      case Fields.THREAD -> {
        require(numbers[1] >= 0 && numbers[1] < paths().size(), "a thread has no call path");
        threads.add(new Lane(text, (int) numbers[1], numbers[2], numbers[3]));
      }
      case Fields.THREAD_END -> {
        Lane lane = thread(numbers[1]);
        lane.end = Math.max(lane.end, numbers[2]);
        lane.cpuAtEnd = Math.max(lane.cpuAtBegin, numbers[3]);
        lane.ended = true;
      }
      case Fields.CLOCK -> readings.add(new ClockReading(numbers[1], numbers[2]));
      case Fields.PAUSE_CAUSE -> causes.add(text);
      case Fields.FLUSH -> flushed = Math.max(flushed, numbers[1]);
      case Fields.REFUSAL -> refusal = refusal == null ? text : refusal;
      case Fields.LOG_END -> end = numbers[1] == 0 ? LogEnd.FINALIZED : LogEnd.SIZE_LIMIT;
      default -> throw new IOException("unknown field " + field);
    }
  }

  private Lane thread(long id) throws IOException {
    require(id >= 0 && id < threads.size(), "a thread is unknown");
    return threads.get((int) id);
  }
}
