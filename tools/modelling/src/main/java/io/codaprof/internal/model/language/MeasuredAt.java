package io.codaprof.internal.model.language;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * Where in a profile a name of the model is measured, so that the two can be compared.
 *
 * @param steps the blocks or regions that lead there from the program; for a captured value, then
 *     its name and its statistic
 */
public record MeasuredAt(String name, Kind kind, List<String> steps) {
  private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

  /** The word that begins its line in a model file. */
  public enum Kind {
    /** One execution of an annotated block. */
    BLOCK,
    /** All that a process spends on a call path. */
    PATH,
    /** A captured value. */
    VALUE
  }

  static MeasuredAt parse(String kind, String name, String steps, String place)
      throws ModelException {
    try {
      String[] names = JSON.fromJson(steps, String[].class);
      Kind known = Kind.valueOf(kind.toUpperCase(Locale.ROOT));
      if (names == null
          || Arrays.stream(names).anyMatch(Objects::isNull)
          || (known == Kind.VALUE
              && (names.length < 2 || !names[names.length - 1].matches("mean|min|max")))) {
        throw new JsonParseException("too few names");
      }
      return new MeasuredAt(name, known, List.of(names));
    } catch (JsonParseException e) {
      throw new ModelException(
          place,
          "the place of '%s' is no list such as [\"a\", \"b\"]. Mend or delete the line."
              .formatted(name));
    }
  }

  /** Its line in a model file. */
  public String text() {
    return kind.name().toLowerCase(Locale.ROOT) + " " + name + " " + JSON.toJson(steps);
  }
}
