package io.codaprof.internal.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the server answers below its secret path. {@code served-source.js} asks. */
final class Routes {
  @SuppressWarnings("ArrayRecordComponent") // It is only sent.
  record Answer(int status, String type, byte[] body) {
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

  private static final Pattern NUMBERS = Pattern.compile("(totals|locations)/(\\d{1,9})");
  private static final int LONGEST_REQUEST = 32 << 20;

  private final CompletableFuture<Subject> shown = new CompletableFuture<>();
  private final Answer page;

  Routes(String title) throws IOException {
    Page html = new Page();
    String text = html.opening(title, true) + html.closing();
    page = new Answer(200, "text/html; charset=utf-8", text.getBytes(UTF_8));
  }

  void show(Subject subject) {
    subject.timeline.start();
    shown.complete(subject);
  }

  /** Lets go of requests that still wait. */
  void close() {
    shown.cancel(false);
  }

  Answer answer(String route, InputStream request) {
    if (route.isEmpty()) {
      return page;
    }
    Subject subject = shown.join();
    if (route.equals("model")) {
      return new Answer(200, "application/json", subject.model.json());
    }
    if (SourceRoutes.has(route)) {
      return SourceRoutes.answer(subject, route);
    }
    if (route.startsWith(TimelineRoutes.PREFIX)) {
      return subject.timeline.answer(route.substring(TimelineRoutes.PREFIX.length()), request);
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
    } catch (IOException e) {
      return Answer.refusal(500, String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      return Answer.refusal(500, OUT_OF_MEMORY);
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
