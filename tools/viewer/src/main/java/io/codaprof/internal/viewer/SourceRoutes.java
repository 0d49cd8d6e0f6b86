package io.codaprof.internal.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import io.codaprof.internal.viewer.Routes.Answer;
import java.net.URLDecoder;

/** What the server answers about sources. They go as JSON, so no browser takes one for a page. */
final class SourceRoutes {
  private static final String CONTENTS = "contents";
  private static final String FILE = "source/";

  private SourceRoutes() {}

  static boolean has(String route) {
    return route.equals(CONTENTS) || route.startsWith(FILE);
  }

  static Answer answer(Subject subject, String route) {
    if (route.equals(CONTENTS)) {
      return json(PageContents.served(subject).json());
    }
    SourceFolder folder = subject.sources;
    if (folder == null) {
      return Answer.refusal(404, "coda view was started without --source.");
    }
    String name = URLDecoder.decode(route.substring(FILE.length()), UTF_8);
    return json(new Gson().toJson(folder.read(name)));
  }

  private static Answer json(String text) {
    return new Answer(200, "application/json", text.getBytes(UTF_8));
  }
}
