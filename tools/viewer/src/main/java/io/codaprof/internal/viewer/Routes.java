package io.codaprof.internal.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import io.codaprof.internal.analysis.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the server answers below its secret path. {@code served-source.js} asks. */
final class Routes {
  @SuppressWarnings("ArrayRecordComponent") // It is only sent.
  record Answer(int status, String type, byte[] body, Map<String, String> headers) {
    Answer(int status, String type, byte[] body) {
      this(status, type, body, Map.of());
    }

    static Answer json(Object value) {
      return new Answer(200, "application/json", new Gson().toJson(value).getBytes(UTF_8));
    }

    static Answer refusal(int status, String reason) {
      return new Answer(status, "text/plain; charset=utf-8", reason.getBytes(UTF_8));
    }
  }

  private static final class Selection {
    int @Nullable [] inclusive;
    int @Nullable [] exclusive;
  }

  static final String OUT_OF_MEMORY =
      "coda view is out of memory. Allow more, as in JAVA_OPTS=-Xmx2g coda view ...";

  /** The header in which a page learns its reading with the model, and names it afterwards. */
  static final String READING = "Coda-Reading";

  private static final Pattern NUMBERS = Pattern.compile("(totals|locations)/(\\d{1,9})");
  private static final int LONGEST_REQUEST = 32 << 20;

  private final CompletableFuture<Readings> shown = new CompletableFuture<>();
  private final Answer page;

  Routes(String title) throws IOException {
    Page html = new Page();
    String text = html.opening(title, true) + html.closing();
    page = new Answer(200, "text/html; charset=utf-8", text.getBytes(UTF_8));
  }

  void show(Readings readings) {
    shown.complete(readings);
  }

  /** Lets go of requests that still wait. */
  void close() {
    shown.cancel(false);
  }

  Answer answer(String route, @Nullable String reading, InputStream request) {
    if (route.isEmpty()) {
      return page;
    }
    Readings readings = shown.join();
    Readings.Reading current = readings.current();
    String id = reading == null ? current.id() : reading;
    if (route.equals("change")) {
      return readings.change(id).map(Answer::json).orElseGet(() -> Answer.json(Map.of()));
    }
    Answer answer;
    try {
      if (route.equals("model")) {
        Readings.Reading newest = readings.newest();
        byte[] model = newest.subject().model.json();
        return new Answer(200, "application/json", model, Map.of(READING, newest.id()));
      }
      answer = read(current.subject(), route, request);
    } catch (IOException e) {
      answer = Answer.refusal(500, String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      answer = Answer.refusal(500, OUT_OF_MEMORY);
    } catch (RuntimeException e) {
      answer = Answer.refusal(500, "coda view has failed: " + e);
    }
    // Only now, since the file may have changed while it was read.
    return route.equals("model")
        ? answer
        : readings.refusal(id).map(change -> Answer.refusal(409, change.text())).orElse(answer);
  }

  private static Answer read(Subject subject, String route, InputStream request)
      throws IOException {
    if (route.equals("diagnosis")) {
      return Answer.json(subject.diagnosis(Progress.NONE));
    }
    if (SourceRoutes.has(route)) {
      return SourceRoutes.answer(subject, route);
    }
    if (route.startsWith(TimelineRoutes.PREFIX)) {
      Answer answer =
          subject.timeline.answer(route.substring(TimelineRoutes.PREFIX.length()), request);
      return subject.watch.isTraceRewritten()
          ? Answer.refusal(409, "The run's trace was overwritten, so there is no timeline of it.")
          : answer;
    }
    Matcher match = NUMBERS.matcher(route);
    int metric = match.matches() ? Integer.parseInt(match.group(2)) : -1;
    MetricValues values = subject.values.get(metric);
    if (values == null) {
      return Answer.refusal(404, "There are no such values.");
    }
    try {
      double[] numbers =
          match.group(1).equals("totals")
              ? values.totals()
              : values.locations(paths(subject, metric, request));
      return new Answer(200, "application/octet-stream", MetricValues.bytes(numbers));
    } catch (JsonParseException | IllegalArgumentException e) {
      return Answer.refusal(400, "This is no selection of the file's call paths.");
    }
  }

  private static BitSet paths(Subject subject, int metric, InputStream request) throws IOException {
    Selection selection =
        new Gson()
            .fromJson(new String(request.readNBytes(LONGEST_REQUEST), UTF_8), Selection.class);
    if (selection == null || selection.inclusive == null || selection.exclusive == null) {
      throw new IllegalArgumentException("incomplete selection");
    }
    return subject.paths(metric, selection.inclusive, selection.exclusive);
  }
}
