package io.codaprof.internal.predict.machine;

import io.codaprof.internal.TextFiles;
import io.codaprof.internal.settings.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** The values of a machine file by dotted key, in the order of their lines. */
final class MachineEntries {
  private record Entry(String key, Object value, int line) {}

  private static final int LARGEST_BYTES = 1 << 20;

  private final Path file;
  private final Map<String, Entry> entries = new LinkedHashMap<>();

  MachineEntries(Path file) throws IOException {
    this.file = file;
    String text = textOf(file);
    TomlParseResult toml = Toml.parse(text);
    if (toml.hasErrors()) {
      TomlParseError first = toml.errors().get(0);
      int line = first.position().line();
      if (text.lines().skip(line - 1L).limit(1).anyMatch(each -> each.matches("[^#]*\uFFFD.*"))) {
        throw new MachineException(file + ":" + line + ": " + TextFiles.NOT_UTF_8);
      }
      String remedy =
          String.valueOf(first.getMessage()).contains("previously defined")
              ? "Write each key and heading once."
              : "Write key = value or [heading], with words and units in straight quotes: latency = \"2 us\".";
      throw new MachineException("%s:%s: %s. %s".formatted(file, line, first.getMessage(), remedy));
    }
    toml.entryPathSet().stream()
        .map(each -> entry(toml, each.getKey(), each.getValue()))
        .sorted(Comparator.comparingInt(Entry::line))
        .forEach(entry -> entries.put(entry.key, entry));
  }

  private static Entry entry(TomlTable toml, List<String> path, Object value) {
    int line = Objects.requireNonNull(toml.inputPositionOf(path)).line();
    return new Entry(
        String.join(".", path), value instanceof TomlArray array ? array.toList() : value, line);
  }

  private static String textOf(Path file) throws IOException {
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw noMachine(file);
    }
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(LARGEST_BYTES + 1);
    }
    if (bytes.length > LARGEST_BYTES) {
      throw noMachine(file);
    }
    // Not Latin-1: one stray byte in a comment must not change the units of a file in UTF-8.
    String text = TextFiles.decode(bytes, StandardCharsets.UTF_8);
    if (text.indexOf(0) >= 0) {
      throw new MachineException(file + " is not a machine file in UTF-8: " + TextFiles.NOT_TEXT);
    }
    return text.replace("\uFEFF", "").replaceAll("\r\n?", "\n").replace('\u00A0', ' ');
  }

  private static MachineException noMachine(Path file) {
    return new MachineException(
        "%s %s. Check the path, or make one with coda predict --calibrate."
            .formatted(file, Files.exists(file) ? "is not a machine file" : "does not exist"));
  }

  Set<String> keys() {
    return entries.keySet();
  }

  boolean has(String key) {
    return entries.containsKey(key);
  }

  Object value(String key, Object fallback) {
    Entry entry = entries.get(key);
    return entry == null ? fallback : entry.value;
  }

  double quantity(String key, Quantity kind, double fallback) throws MachineException {
    double value = kind.parse(value(key, fallback));
    if (Double.isNaN(value)) {
      throw invalid(key, kind.expected);
    }
    return value;
  }

  int count(String key, int least, int most, int fallback) throws MachineException {
    double value = Quantity.FACTOR.parse(value(key, fallback));
    if (!(value >= least && value <= most && value == Math.rint(value))) {
      throw invalid(key, "a whole number from " + least + " to " + most);
    }
    return (int) value;
  }

  /** One of these words, of which the first is the default. */
  String choice(String key, String... words) throws MachineException {
    String typed = letters(value(key, words[0]).toString());
    for (String word : words) {
      if (letters(word).equals(typed)) {
        return word;
      }
    }
    throw invalid(key, "one of \"" + String.join("\", \"", words) + "\"");
  }

  private static String letters(String word) {
    return word.toLowerCase(Locale.ROOT).replaceAll("[-_\\s]", "");
  }

  /** A known key under the wrong heading is as near as a misspelt one. */
  MachineException unknown(String key, List<String> known) {
    String typed = key.toLowerCase(Locale.ROOT);
    String nearest =
        Collections.min(
            known,
            Comparator.comparingDouble(
                each ->
                    Spelling.unlikeness(typed, each)
                        + 2 * Spelling.unlikeness(lastPart(typed), lastPart(each))));
    int dot = nearest.lastIndexOf('.');
    String where =
        dot < 0 ? "above the first heading" : "under [" + nearest.substring(0, dot) + "]";
    return error(
        key, "unknown key %s. Did you mean %s, %s?".formatted(key, lastPart(nearest), where));
  }

  private static String lastPart(String key) {
    return key.substring(key.lastIndexOf('.') + 1);
  }

  MachineException invalid(String key, String expected) {
    String typed = value(key, "").toString();
    String remedy =
        typed.contains("\uFFFD") ? ": " + TextFiles.NOT_UTF_8 : ". Write " + expected + ".";
    return error(key, "%s cannot be '%s'%s".formatted(key, typed, remedy));
  }

  MachineException error(String key, String message) {
    return new MachineException(place(key) + ": " + message);
  }

  /** The file and the key's line, or its first line if the key is missing. */
  String place(String key) {
    Entry entry = entries.get(key);
    return file + ":" + (entry == null ? 1 : entry.line);
  }
}
