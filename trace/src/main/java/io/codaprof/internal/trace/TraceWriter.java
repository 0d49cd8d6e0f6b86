package io.codaprof.internal.trace;

import io.codaprof.internal.EarlierResult;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.unification.BlockFormat;
import io.codaprof.internal.unification.CallPathCodec;
import io.codaprof.internal.unification.ProtoWriter;
import io.codaprof.internal.unification.SortedRegions;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.WeakHashMap;

/** Streams the log of one rank, holding one block at a time. Not thread-safe. */
public final class TraceWriter implements Closeable {
  private final OutputStream out;
  private final BlockFormat.Writer blocks;
  private final CallPaths paths = new CallPaths();
  private final Map<CommunicatorGroup, Integer> groupIds = new WeakHashMap<>();
  private int regionsWritten;
  private int pathsWritten = 1;
  private int groupsWritten;

  /** Begins a new file, in the place that {@link Trace#open} looks at. */
  public TraceWriter(Path experimentDirectory, Header header) throws IOException {
    Path folder =
        EarlierResult.createFolder(
            experimentDirectory, Trace.folderOf(experimentDirectory, header.runId()));
    // Not a channel, which an interrupt of the program's thread would close.
    out = new FileOutputStream(Files.createFile(Trace.fileOf(folder, header.rank())).toFile());
    try {
      blocks = new BlockFormat.Writer(UntimedReader.FORMAT, out);
      blocks.add(Fields.HEADER, header.encode());
      flush();
    } catch (IOException e) {
      out.close();
      throw e;
    }
  }

  /** The tree whose ids events use. What the caller adds is stored before its first use. */
  public CallPaths paths() {
    return paths;
  }

  @SuppressWarnings("EnumOrdinal") // The enums say that their order is stored.
  public void write(TraceEvent event) throws IOException {
    if (event instanceof TraceEvent.Work work) {
      define(work.path());
      blocks.add(Fields.WORK, numbers(work.path(), work.nanos(), work.visits()));
    } else if (event instanceof TraceEvent.Call call) {
      define(call.path());
      blocks.add(Fields.CALL, numbers(call.path()));
    } else if (event instanceof TraceEvent.Send send) {
      ProtoWriter message = numbers(send.context(), send.peer(), send.tag(), send.request());
      blocks.add(Fields.SEND, message.number(5, send.bytes()).number(6, send.mode().ordinal()));
    } else if (event instanceof TraceEvent.Receive each) {
      blocks.add(Fields.RECEIVE, numbers(each.context(), each.peer(), each.tag(), each.request()));
    } else if (event instanceof TraceEvent.Completion done) {
      blocks.add(Fields.COMPLETION, numbers(0, done.peer(), done.tag(), done.request()));
    } else if (event instanceof TraceEvent.Probe probe) {
      blocks.add(Fields.PROBE, numbers(probe.context(), probe.peer(), probe.tag()));
    } else if (event instanceof TraceEvent.Collective each) {
      ProtoWriter message =
          numbers(each.operation().ordinal(), idOf(each.group()), each.root(), each.bytes());
      message.number(5, each.sent()).number(6, each.received());
      blocks.add(Fields.COLLECTIVE, message.packed(7, each.sizes()));
    } else if (event instanceof TraceEvent.End end) {
      blocks.add(Fields.END, numbers(end.otherThreadsNanos(), end.blockedNanos(), end.spinNanos()));
    } else {
      blocks.add(Fields.REFUSAL, new ProtoWriter().text(1, ((TraceEvent.Refusal) event).reason()));
    }
  }

  /** Hands what has been written so far to the operating system. */
  public void flush() throws IOException {
    blocks.flush();
  }

  @Override
  public void close() throws IOException {
    try (out) {
      flush();
    }
  }

  /** Closes the file without another write, since what follows half a block could not be read. */
  public void abandon() throws IOException {
    out.close();
  }

  private void define(int path) throws IOException {
    for (; pathsWritten <= path; pathsWritten++) {
      for (; regionsWritten <= paths.regionId(pathsWritten); regionsWritten++) {
        blocks.add(Fields.REGION, SortedRegions.encode(paths.regionById(regionsWritten)));
      }
      blocks.add(Fields.CALL_PATH, CallPathCodec.encode(paths, pathsWritten));
    }
  }

  private int idOf(CommunicatorGroup group) throws IOException {
    Integer known = groupIds.putIfAbsent(group, groupsWritten);
    if (known != null) {
      return known;
    }
    blocks.add(Fields.GROUP, numbers(group.context()).packed(2, group.members));
    return groupsWritten++;
  }

  private static ProtoWriter numbers(long... values) throws IOException {
    ProtoWriter message = new ProtoWriter();
    for (int i = 0; i < values.length; i++) {
      message.number(i + 1, values[i]);
    }
    return message;
  }
}
