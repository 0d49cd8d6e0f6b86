package io.codaprof.internal.trace;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.IoRemedy;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.unification.ProtoReader;
import io.codaprof.internal.unification.Zstd;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Streams the log of one rank. It holds one block and no open file. */
public final class TraceReader {
  private final Path file;
  private final Cursor cursor = new Cursor(new ProtoReader(new byte[0]), 0);
  private final Header header;
  private final EventDecoder decoder;

  TraceReader(Path file, Map<RegionDef, RegionDef> sharedRegions) throws TraceException {
    this.file = file;
    try {
      if (!cursor.advance(file)) {
        throw new TraceException(file + " is cut short before its first event. Trace again.");
      }
      require(cursor.block.field() == Fields.HEADER, "it has no header");
      header = Header.decode(cursor.block.message());
    } catch (IOException e) {
      throw unreadable(file, e);
    }
    decoder = new EventDecoder(header, sharedRegions);
  }

  public Header header() {
    return header;
  }

  /** How many bytes of the file it has read. */
  public long position() {
    return cursor.next;
  }

  /** The call paths that the events so far use. */
  public CallPaths paths() {
    return decoder.paths;
  }

  /** The next event, or null where the file ends, perhaps before {@link TraceEvent.End}. */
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
      throw unreadable(file, e);
    }
  }

  /**
   * What the receive that was just read matched in the run. A wildcard is resolved by the end of
   * its request, and gives null if that never came.
   */
  public @Nullable Envelope envelopeOf(TraceEvent.Receive receive) throws TraceException {
    if (receive.request() == TraceEvent.BLOCKING
        || (receive.peer() != TraceEvent.ANY && receive.tag() != TraceEvent.ANY)) {
      return new Envelope(receive.peer(), receive.context(), receive.tag(), false);
    }
    TraceEvent.Completion end = completionOf(receive.request());
    return end == null ? null : new Envelope(end.peer(), receive.context(), end.tag(), false);
  }

  /** Looks ahead for the end of a request, without moving on. Null if it has none. */
  TraceEvent.@Nullable Completion completionOf(long request) throws TraceException {
    try {
      for (Cursor ahead = new Cursor(cursor.block.rest(), cursor.next); ahead.advance(file); ) {
        if (ahead.block.field() != Fields.COMPLETION) {
          ahead.block.bytes();
        } else if (decoder.decode(ahead.block) instanceof TraceEvent.Completion found
            && found.request() == request) {
          return found;
        }
      }
      return null;
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  private static TraceException unreadable(Path file, IOException cause) {
    if (cause instanceof TraceException explained) {
      return explained;
    }
    if (cause instanceof Zstd.Unusable) {
      return new TraceException("cannot read " + file + ". " + cause.getMessage());
    }
    return new TraceException(
        cause instanceof FileNotFoundException
            ? "cannot read " + cause.getMessage() + "." + IoRemedy.after(cause)
            : file + " is damaged: " + cause.getMessage() + ". Copy it anew, or trace again.");
  }

  private static final class Cursor {
    ProtoReader block;
    long next;

    Cursor(ProtoReader block, long next) {
      this.block = block;
      this.next = next;
    }

    /** Moves to the next field, if there is one. */
    boolean advance(Path file) throws IOException {
      while (!block.next()) {
        LogFile.Block following = LogFile.readBlock(file, next);
        if (following == null) {
          return false;
        }
        block = following.content();
        next = following.next();
      }
      return true;
    }
  }
}
