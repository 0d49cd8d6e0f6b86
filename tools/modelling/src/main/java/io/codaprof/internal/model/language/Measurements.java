package io.codaprof.internal.model.language;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.reflect.TypeToken;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.zip.CRC32;

/**
 * What a variable's formula was fitted to. Its interval follows from this.
 *
 * @param checksum that of the formula, which tells whether it has been edited since
 * @param values the repetitions at each of the settings
 */
public record Measurements(
    String name,
    String checksum,
    List<SortedMap<String, Double>> settings,
    List<List<Double>> values) {
  private static final Gson JSON = new Gson();

  /** Ignores spacing, comments and the spelling of numbers. */
  public static String checksumOf(Expression formula) {
    CRC32 checksum = new CRC32();
    checksum.update(formula.text().getBytes(StandardCharsets.UTF_8));
    return "%08x".formatted(checksum.getValue());
  }

  public boolean belongTo(Definition definition) {
    return definition.parameters().isEmpty() && checksum.equals(checksumOf(definition.body()));
  }

  /** The line that must stand above those of measurements with these settings. */
  public static String settingsText(List<SortedMap<String, Double>> settings) {
    return "settings " + JSON.toJson(settings);
  }

  /** Its line in a model file. */
  public String text() {
    return "fitted " + name + " " + checksum + " " + JSON.toJson(values);
  }

  static List<SortedMap<String, Double>> parseSettings(String text, String place)
      throws ModelException {
    List<SortedMap<String, Double>> settings = parseList(text, new TypeToken<>() {}, place);
    for (SortedMap<String, Double> setting : settings) {
      if (!setting.keySet().equals(settings.get(0).keySet())
          || setting.values().stream().anyMatch(Measurements::isNoNumber)) {
        throw damaged(place);
      }
    }
    return settings;
  }

  static Measurements parse(
      String name,
      String checksum,
      List<SortedMap<String, Double>> settings,
      String text,
      String place)
      throws ModelException {
    List<List<Double>> values = parseList(text, new TypeToken<>() {}, place);
    if (values.size() != settings.size()
        || values.stream().allMatch(List::isEmpty)
        || values.stream().flatMap(List::stream).anyMatch(Measurements::isNoNumber)) {
      throw damaged(place);
    }
    return new Measurements(name, checksum, settings, values);
  }

  private static <T> List<T> parseList(String text, TypeToken<List<T>> type, String place)
      throws ModelException {
    try {
      List<T> list = JSON.fromJson(text, type);
      if (list.stream().anyMatch(Objects::isNull)) {
        throw damaged(place);
      }
      return list;
    } catch (JsonParseException | NumberFormatException e) {
      throw damaged(place);
    }
  }

  private static boolean isNoNumber(Double value) {
    return value == null || !Double.isFinite(value);
  }

  private static ModelException damaged(String place) {
    return new ModelException(
        place,
        "a 'fitted' line needs a list of numbers for each entry of the 'settings' line above it."
            + " Generate the model again, or delete these lines and do without an interval.");
  }
}
