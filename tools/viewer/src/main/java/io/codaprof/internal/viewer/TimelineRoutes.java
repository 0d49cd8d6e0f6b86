package io.codaprof.internal.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.traces.timeline.DamagedIndexException;
import io.codaprof.internal.traces.timeline.IndexStore;
import io.codaprof.internal.traces.timeline.IntervalProfile;
import io.codaprof.internal.traces.timeline.Outline;
import io.codaprof.internal.traces.timeline.Picture;
import io.codaprof.internal.traces.timeline.TimelineIndex;
import io.codaprof.internal.viewer.Routes.Answer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the server answers below {@code timeline/}. {@code timeline-types.js} has the shapes. */
final class TimelineRoutes {
  static final String PREFIX = "timeline/";

  private record Status(String state, String text, double progress) {}

  private record Step(int caller, String region, Set<List<String>> parameters) {}

  private static final int LONGEST_REQUEST = 1 << 20;
  private static final Gson GSON = new Gson();

  private final @Nullable CubeFile file;
  private final @Nullable Path folder;
  private volatile Status status;
  private volatile @Nullable TimelineIndex index;

  /** Without a file, as for a comparison, there is no timeline. */
  TimelineRoutes(@Nullable CubeFile file) {
    this.file = file;
    folder = file == null ? null : Analysed.traceFolder(file).orElse(null);
    String advice =
        file == null
            ? "A comparison has no timeline. Open one run that was made with coda run --trace."
            : "This run has no trace beside its file. For a timeline, run the program with coda run"
                + " --trace, or with CODA_TRACE=on.";
    status = new Status("absent", advice, 0);
  }

  boolean hasTrace() {
    return folder != null;
  }

  /** Opens or builds the index in the background. */
  void start() {
    load(true);
  }

  Answer answer(String route, InputStream request) {
    if (route.equals("status")) {
      return Answer.json(status);
    }
    TimelineIndex ready = index;
    if (ready == null) {
      return Answer.refusal(409, "The timeline is not ready.");
    }
    try {
      return switch (route) {
        case "outline" -> Answer.json(outline(ready.outline()));
        case "picture" -> Answer.json(ready.picture(query(request, Picture.Query.class)));
        case "profile" -> Answer.json(ready.profile(query(request, IntervalProfile.Query.class)));
        default -> Answer.refusal(404, "The timeline has no such part.");
      };
    } catch (JsonParseException | IllegalArgumentException e) {
      return Answer.refusal(400, "This names no interval and threads of the trace.");
    } catch (DamagedIndexException | InternalError e) {
      // The error is how the JVM reports a mapped file that has shrunk.
      rebuild(ready);
      return Answer.refusal(503, "The timeline's index was damaged, and is built anew.");
    } catch (IOException e) {
      return Answer.refusal(500, String.valueOf(e.getMessage()));
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private synchronized void rebuild(TimelineIndex damaged) {
    if (index == damaged) {
      index = null;
      load(false);
    }
  }

  private void load(boolean mayReuse) {
    Path logs = folder;
    if (logs != null) {
      status = new Status("indexing", "", 0);
      Thread thread = new Thread(() -> index(logs, mayReuse), "coda-timeline-index");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private void index(Path logs, boolean mayReuse) {
    try {
      TimelineIndex stored = mayReuse ? IndexStore.find(logs).orElse(null) : null;
      index = stored != null ? stored : IndexStore.build(logs, this::advance);
      status = new Status("ready", "", 1);
    } catch (IOException e) {
      status = new Status("failed", "There is no timeline: " + e.getMessage(), 0);
    } catch (OutOfMemoryError e) {
      status = new Status("failed", Routes.OUT_OF_MEMORY, 0);
    } catch (RuntimeException e) {
      status = new Status("failed", "The trace could not be indexed: " + e, 0);
    }
  }

  private void advance(long done, long total) {
    status = new Status("indexing", "", (double) done / Math.max(1, total));
  }

  /** Gives each path of the trace the file's id for it, or for its nearest caller there. */
  private JsonObject outline(Outline outline) {
    Map<Step, Integer> known = new HashMap<>();
    List<CallPath> own = file == null ? List.of() : file.callPaths();
    for (CallPath path : own) {
      int caller = path.parent().map(CallPath::id).orElse(FileJson.NO_PARENT);
      Set<List<String>> parameters = new HashSet<>(FileJson.parameters(path));
      known.put(new Step(caller, path.region().mangledName(), parameters), path.id());
    }
    JsonObject json = GSON.toJsonTree(outline).getAsJsonObject();
    JsonArray paths = json.getAsJsonArray("paths");
    int[] ids = new int[paths.size()];
    for (int path = 0; path < ids.length; path++) {
      Outline.Call call = outline.paths().get(path);
      int caller = call.parent() < 0 ? FileJson.NO_PARENT : ids[call.parent()];
      Step step = new Step(caller, call.mangledName(), new HashSet<>(call.parameters()));
      ids[path] = known.getOrDefault(step, caller);
      paths.get(path).getAsJsonObject().addProperty("callPath", ids[path]);
    }
    return json;
  }

  private static <T> T query(InputStream request, Class<T> type) throws IOException {
    T query = GSON.fromJson(new String(request.readNBytes(LONGEST_REQUEST), UTF_8), type);
    if (query == null) {
      throw new IllegalArgumentException("empty query");
    }
    return query;
  }
}
