package io.codaprof.internal.traces.export;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.codaprof.internal.Version;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.walk.MessageReceive;
import io.codaprof.internal.trace.walk.MessageSend;
import io.codaprof.internal.trace.walk.TraceWalk;
import io.codaprof.internal.trace.walk.TracedThread;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Chrome's JSON trace format. A slice is a begin and an end, not a start and a duration, whose sum
 * in a reader's doubles could pass the end of its parent. DevTools pairs them by name, and only if
 * each thread's events stand together.
 */
public final class ChromeExport extends RegionExport {
  private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");
  private static final int MOST_PENDING = 4 << 20;

  private final TraceSelection selection;
  private final GroupedText tracks;
  private final Writer out;
  private final StringBuilder line = new StringBuilder();
  private final @Nullable Track[] threads;
  private final Map<Integer, Track> pauses = new HashMap<>();
  private final @Nullable String[] pathFields;
  private String separator = "\n";

  /** Nested slices, clipped to the interval. */
  private final class Track {
    final String ids;
    final GroupedText.Group text = tracks.newGroup();
    final Deque<String> stack = new ArrayDeque<>();
    boolean begun;
    boolean ended;
    long latest;

    /** Perfetto keeps the id 0 for the idle task, and wants no thread's id twice. */
    Track(int rank, int id, String name) throws IOException {
      ids = process(rank) + ",\"tid\":" + (id + 1);
      describe(ids, "thread", name, id);
    }

    void push(String fields, long time) throws IOException {
      reach(time);
      stack.addLast(fields);
      if (isInside()) {
        write('B', time, fields);
      }
    }

    void pop(long time) throws IOException {
      reach(time - 1); // What ends on the interval's edge belongs to the side before it.
      String fields = stack.removeLast();
      latest = time;
      if (isInside()) {
        write('E', time, fields);
      }
    }

    /** Begins or ends the slices that cross an edge of the interval. */
    void reach(long time) throws IOException {
      if (!begun && time >= selection.from()) {
        begun = true;
        for (String fields : stack) {
          write('B', selection.from(), fields);
        }
      }
      if (!ended && time >= selection.to()) {
        ended = true;
        for (Iterator<String> open = stack.descendingIterator(); open.hasNext(); ) {
          write('E', selection.to(), open.next());
        }
      }
    }

    boolean isInside() {
      return begun && !ended;
    }

    void write(char phase, long nanos, String fields) throws IOException {
      line.setLength(0);
      line.append(",\n{\"ph\":\"").append(phase).append("\",").append(ids);
      line.append(",\"ts\":").append(nanos / 1000).append('.');
      line.append(nanos / 100 % 10).append(nanos / 10 % 10).append(nanos % 10);
      text.append(line.append(fields).append('}'));
    }
  }

  private ChromeExport(
      TraceWalk walk, TraceSelection selection, GroupedText tracks, Writer out, Progress progress) {
    super(walk, progress);
    this.selection = selection;
    this.tracks = tracks;
    this.out = out;
    threads = new Track[walk.threads().size()];
    pathFields = new String[walk.paths().size()];
  }

  /** The scratch directory needs as much room as the output. */
  public static void write(
      TraceWalk walk, TraceSelection selection, Path scratch, Writer out, Progress progress)
      throws IOException {
    try (GroupedText tracks = new GroupedText(scratch, MOST_PENDING)) {
      new ChromeExport(walk, selection, tracks, out, progress).run();
    }
  }

  private void run() throws IOException {
    out.write("{\"traceEvents\":[");
    for (int rank : selection.ranks().stream().toArray()) {
      describe(process(rank) + ",\"tid\":" + (rank + 1), "process", nameOf(rank), rank);
    }
    for (TracedThread thread : selection.threads()) {
      int id = thread.number() == 0 ? thread.rank() : walk.ranks() + thread.index();
      threads[thread.index()] = new Track(thread.rank(), id, thread.name());
    }
    walk.run(this);
    tracks.writeTo(out);
    JsonObject about = new JsonObject();
    about.addProperty("version", "Coda " + Version.NUMBER);
    JsonArray warnings = new JsonArray();
    walk.warnings().forEach(warnings::add);
    about.add("warnings", warnings);
    out.write("\n],\"displayTimeUnit\":\"ns\",\"otherData\":" + json(about) + "}\n");
  }

  @Override
  void open(TracedThread thread, int path, long time) throws IOException {
    Track track = threads[thread.index()];
    if (track != null) {
      track.push(fieldsOf(path), time);
    }
  }

  @Override
  void close(TracedThread thread, int path, long time) throws IOException {
    Track track = threads[thread.index()];
    if (track != null) {
      track.pop(time);
    }
  }

  /** Both ends of a flow are written here, when it is known that both are in the selection. */
  @Override
  public void receiveEnd(TracedThread thread, MessageReceive receive, long time)
      throws IOException {
    MessageSend send = receive.send();
    Track target = threads[thread.index()];
    Track source = send == null ? null : threads[send.thread().index()];
    if (send == null || source == null || target == null || !isWithin(send.time(), time)) {
      return;
    }
    source.reach(send.time());
    target.reach(send.time());
    String flow = ",\"name\":\"message\",\"cat\":\"mpi\",\"id\":" + (send.id() + 1);
    String args = ",\"args\":{\"tag\":" + send.tag() + ",\"bytes\":" + send.bytes() + "}";
    source.write('s', send.time(), flow + args);
    target.write('f', time, flow + ",\"bp\":\"e\"");
  }

  /** A pause stops all threads of a rank, so it has a track of its own. */
  @Override
  public void pause(int rank, long start, long end, String cause) throws IOException {
    if (!selection.ranks().get(rank) || end <= selection.from() || start >= selection.to()) {
      return;
    }
    Track track = pauses.get(rank);
    if (track == null) {
      track = new Track(rank, walk.ranks() + threads.length + rank, "Collection pauses");
      pauses.put(rank, track);
    }
    long begin = Math.max(start, track.latest);
    if (end > begin) {
      track.push(named(cause, "gc"), begin);
      track.pop(end);
    }
  }

  @Override
  public void flush(TracedThread thread, long start, long end) throws IOException {
    Track track = threads[thread.index()];
    if (track != null && isWithin(start, start)) {
      String args = ",\"s\":\"t\",\"args\":{\"nanoseconds\":" + (end - start) + "}";
      track.reach(start);
      track.write('i', start, named("Trace buffer flush", RegionDef.PARADIGM_MEASUREMENT) + args);
    }
  }

  private boolean isWithin(long start, long end) {
    return start >= selection.from() && end < selection.to();
  }

  private String fieldsOf(int path) {
    String fields = pathFields[path];
    if (fields == null) {
      RegionDef region = walk.paths().region(path);
      JsonObject args = new JsonObject();
      walk.paths().parameters(path).forEach(each -> args.addProperty(each.key(), each.value()));
      fields = named(region.name(), region.paradigm());
      fields += args.isEmpty() ? "" : ",\"args\":" + json(args);
      pathFields[path] = fields;
    }
    return fields;
  }

  private void describe(String ids, String kind, String name, int place) throws IOException {
    String start = "{\"ph\":\"M\"," + ids + ",\"ts\":0,\"cat\":\"__metadata\",\"name\":\"" + kind;
    out.write(separator + start + "_name\",\"args\":{\"name\":" + quoted(name) + "}}");
    separator = ",\n";
    out.write(separator + start + "_sort_index\",\"args\":{\"sort_index\":" + place + "}}");
  }

  private static String process(int rank) {
    return "\"pid\":" + (rank + 1);
  }

  private static String named(String name, String category) {
    return ",\"name\":" + quoted(name) + ",\"cat\":" + quoted(category);
  }

  private static String quoted(String text) {
    return json(new JsonPrimitive(text));
  }

  /** UTF-8 cannot hold half a surrogate pair. */
  private static String json(JsonElement value) {
    return LONE_SURROGATE.matcher(value.toString()).replaceAll("\uFFFD");
  }
}
