package io.codaprof.internal.export;

import com.google.gson.stream.JsonWriter;
import io.codaprof.analysis.CallPath;
import io.codaprof.internal.Version;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** speedscope's own format: one sampled profile, with one weighted sample for each call path. */
public final class Speedscope {
  private record Frame(String name, String file, int line) {}

  private Speedscope() {}

  public static void write(Stacks stacks, Writer out) throws IOException {
    Map<Frame, Integer> frames = new LinkedHashMap<>();
    int[] frameOfPath = new int[stacks.file.callPaths().size()];
    for (CallPath path : stacks.file.callPaths()) {
      Frame frame =
          new Frame(stacks.label(path), path.region().sourceFile(), path.region().beginLine());
      frames.putIfAbsent(frame, frames.size());
      frameOfPath[path.id()] = frames.getOrDefault(frame, 0);
    }
    JsonWriter json = new JsonWriter(out);
    json.beginObject();
    json.name("$schema").value("https://www.speedscope.app/file-format-schema.json");
    json.name("exporter").value("coda@" + Version.NUMBER);
    json.name("name").value(stacks.file.path().toString());
    json.name("shared").beginObject().name("frames").beginArray();
    for (Frame frame : frames.keySet()) {
      json.beginObject().name("name").value(frame.name());
      if (!frame.file().isEmpty()) {
        json.name("file").value(frame.file());
      }
      if (frame.line() > 0) {
        json.name("line").value(frame.line());
      }
      json.endObject();
    }
    json.endArray().endObject();
    json.name("profiles").beginArray();
    writeProfile(stacks, frameOfPath, json);
    json.endArray().endObject().flush();
    out.write('\n');
  }

  private static void writeProfile(Stacks stacks, int[] frameOfPath, JsonWriter json)
      throws IOException {
    List<CallPath> paths = stacks.paths();
    String otherUnit = stacks.metric.unit().equals("bytes") ? "bytes" : "none";
    json.beginObject();
    json.name("type").value("sampled");
    json.name("name").value(stacks.title);
    json.name("unit").value(stacks.isSeconds() ? "seconds" : otherUnit);
    json.name("startValue").value(0);
    json.name("endValue").value(paths.stream().mapToDouble(stacks::weight).sum());
    json.name("samples").beginArray();
    for (CallPath path : paths) {
      json.beginArray();
      for (CallPath frame : Stacks.frames(path)) {
        json.value(frameOfPath[frame.id()]);
      }
      json.endArray();
    }
    json.endArray().name("weights").beginArray();
    for (CallPath path : paths) {
      json.value(stacks.weight(path));
    }
    json.endArray().endObject();
  }
}
