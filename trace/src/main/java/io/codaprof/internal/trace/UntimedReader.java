package io.codaprof.internal.trace;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.unification.BlockFormat;
import io.codaprof.internal.unification.ProtoReader;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads format 1, which stores the steps of a replay as they are, and no clock times. */
final class UntimedReader implements TraceReader {
  private static final BlockFormat FORMAT =
      new BlockFormat(LogFile.MAGIC, 1, 16 << 10, Integer.MAX_VALUE, true);

  private final Path file;
  private final Cursor cursor = new Cursor(new ProtoReader(new byte[0]), LogFile.START_BYTES);
  private final Wildcards wildcards = new Wildcards();
  private final Header header;
  private final EventDecoder decoder;

  UntimedReader(Path file, Map<RegionDef, RegionDef> sharedRegions) throws TraceException {
    this.file = file;
    try {
      if (!cursor.advance(file)) {
        throw new LogFile.Headless(file);
      }
      require(cursor.block.field() == Fields.HEADER, "it has no header");
      header = Header.decode(cursor.block.message());
    } catch (IOException e) {
      throw LogFile.unreadable(file, e);
    }
    decoder = new EventDecoder(header, sharedRegions);
  }

  @Override
  public Header header() {
    return header;
  }

  @Override
  public long position() {
    return cursor.next;
  }

  @Override
  public CallPaths paths() {
    return decoder.definitions.paths;
  }

  @Override
  public @Nullable TraceEvent next() throws TraceException {
    try {
      while (cursor.advance(file)) {
        TraceEvent event = decoder.decode(cursor.block);
        if (event != null) {
          return event;
        }
      }
      return null;
    } catch (IOException e) {
      throw LogFile.unreadable(file, e);
    }
  }

  @Override
  public @Nullable Envelope envelopeOf(TraceEvent.Receive receive) throws TraceException {
    return wildcards.envelopeOf(
        receive.context(), receive.peer(), receive.tag(), receive.request(), this::lookAhead);
  }

  private void lookAhead(Wildcards.Observer observer) throws TraceException {
    try {
      Cursor ahead = new Cursor(cursor.block.rest(), cursor.next);
      for (boolean more = true; more && ahead.advance(file); ) {
        if (ahead.block.field() != Fields.COMPLETION && ahead.block.field() != Fields.RECEIVE) {
          ahead.block.bytes();
          continue;
        }
        TraceEvent event = decoder.decode(ahead.block);
        if (event instanceof TraceEvent.Receive post) {
          more = observer.see(true, post.request(), post.peer(), post.tag());
        } else if (event instanceof TraceEvent.Completion end) {
          more = observer.see(false, end.request(), end.peer(), end.tag());
        }
      }
    } catch (IOException e) {
      throw LogFile.unreadable(file, e);
    }
  }

  private static final class Cursor {
    ProtoReader block;
    long next;

    Cursor(ProtoReader block, long next) {
      this.block = block;
      this.next = next;
    }

    /** Moves to the next field, if there is one in a whole block. */
    boolean advance(Path file) throws IOException {
      while (!block.next()) {
        try (RandomAccessFile in = LogFile.open(file)) {
          long content = next + FORMAT.headBytes();
          if (in.length() < content) {
            return false;
          }
          in.seek(next);
          byte[] head = LogFile.read(in, FORMAT.headBytes());
          int length = BlockFormat.storedBytes(head);
          require(
              length > 0 && length <= LogFile.LARGEST_BLOCK, "a block has an impossible length");
          if (in.length() < content + length) {
            return false;
          }
          block = FORMAT.decode(head, LogFile.read(in, length), LogFile.LARGEST_BLOCK);
          next = content + length;
        }
      }
      return true;
    }
  }
}
