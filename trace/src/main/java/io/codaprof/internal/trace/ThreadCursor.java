package io.codaprof.internal.trace;

import static io.codaprof.internal.unification.ProtoReader.require;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.List;

/** Streams the events of one lane of a log, and checks their ids. It holds one block. */
public final class ThreadCursor extends StoredEvent {
  private final LogIndex log;
  private final List<LogIndex.Block> blocks;
  private final int paths;
  private int nextBlock;
  private long offset;

  public ThreadCursor(LogIndex log, LogIndex.Lane lane) {
    this(log, lane.blocks);
  }

  ThreadCursor(LogIndex log, List<LogIndex.Block> blocks) {
    this.log = log;
    this.blocks = blocks;
    paths = log.paths().size();
  }

  /** Moves to the next event, if there is one. */
  public boolean next() throws TraceException {
    try {
      while (!hasMore()) {
        if (nextBlock == blocks.size()) {
          return false;
        }
        read(blocks.get(nextBlock++));
      }
      decode();
      require(path < paths, "an event names something unknown");
      if (kind != EventKind.ENTER && kind != EventKind.LEAVE) {
        checkOperands();
      }
      return true;
    } catch (IOException e) {
      throw LogFile.unreadable(log.file, e);
    }
  }

  /** The error for an event that cannot be where it is. */
  public TraceException damaged(String problem) {
    return LogFile.unreadable(log.file, new IOException(problem));
  }

  /** How far into the file it has read. */
  long offset() {
    return offset;
  }

  private void read(LogIndex.Block next) throws IOException {
    BlockHead head = next.head();
    try (RandomAccessFile in = LogFile.open(log.file)) {
      in.seek(next.offset());
      byte[] content = head.content(in, EventBuffer.BYTES + 5L * log.header().ranks());
      load(content, 0, content.length);
    }
    time = head.time();
    cpu = head.cpu();
    offset = next.offset() + head.length();
  }

  private void checkOperands() throws IOException {
    boolean known =
        switch (kind) {
          case SEND, RECEIVED, PROBED -> hasGroup() && hasPeer();
          case POST ->
              hasGroup() && (hasPeer() || peer == TraceEvent.ANY) && request != TraceEvent.BLOCKING;
          case COLLECTIVE -> hasGroup() && fits(log.groups().get(group).size());
          case PAUSE -> cause < log.causes.size();
          default -> true;
        };
    require(known, "an event names something unknown");
  }

  private boolean hasGroup() {
    return group < log.groups().size();
  }

  private boolean hasPeer() {
    return peer >= 0 && peer < log.header().ranks();
  }

  private boolean fits(int members) {
    return root < members && (sizes.length == 0 || sizes.length == members);
  }
}
