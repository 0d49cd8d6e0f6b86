package io.codaprof.internal.output;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JSON object that begins with the name and version of its format. */
public final class JsonReport {
  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();
  private final DoubleFunction<String> spelling;

  /** Spells finite doubles with the function, and all others as null. */
  public JsonReport(String format, int version, DoubleFunction<String> spelling) {
    this.spelling = spelling;
    fields.put("format", format);
    fields.put("version", version);
  }

  /** Adds a string, number, boolean or null, or a list, map or {@link Sheet} of those. */
  public JsonReport put(String key, @Nullable Object value) {
    fields.put(key, value);
    return this;
  }

  public void write(Writer out) throws IOException {
    JsonWriter json = new JsonWriter(out);
    json.setIndent("  ");
    write(json, fields);
    json.flush();
    out.append('\n');
  }

  private void write(JsonWriter json, @Nullable Object value) throws IOException {
    if (value instanceof Map<?, ?> map) {
      json.beginObject();
      for (Map.Entry<?, ?> each : map.entrySet()) {
        write(json.name(String.valueOf(each.getKey())), each.getValue());
      }
      json.endObject();
    } else if (value instanceof Sheet<?> sheet) {
      writeArray(json, sheet.objects());
    } else if (value instanceof List<?> list) {
      writeArray(json, list.stream());
    } else if (value instanceof Double number) {
      json.jsonValue(Double.isFinite(number) ? spelling.apply(number) : "null");
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      json.jsonValue(String.valueOf(value));
    } else {
      json.value(value.toString());
    }
  }

  private void writeArray(JsonWriter json, Stream<?> values) throws IOException {
    json.beginArray();
    for (var each = values.iterator(); each.hasNext(); ) {
      write(json, each.next());
    }
    json.endArray();
  }
}
