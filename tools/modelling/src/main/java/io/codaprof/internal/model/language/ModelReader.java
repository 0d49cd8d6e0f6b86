package io.codaprof.internal.model.language;

import io.codaprof.internal.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a model file. docs/model-language.md describes the format. */
public final class ModelReader {
  /** The first line of every file that Coda writes. */
  public static final String HEADER = "coda-model 2";

  private static final int LARGEST_BYTES = 64 << 20;
  private static final Pattern VERSION = Pattern.compile("(?i)coda-model\\s+(\\S+)");
  private static final Pattern METRIC = Pattern.compile("metric\\s+([^\\s=(].*)");
  private static final Pattern SOURCE =
      Pattern.compile(
          "(?s)(block|path|value)\\s+(" + Definition.NAME + ")\\s*(\\[.*\\])\\s*(?:#.*)?");
  private static final Pattern SETTINGS = Pattern.compile("settings\\s+(\\[.*)");
  private static final Pattern FITTED =
      Pattern.compile("fitted\\s+(" + Definition.NAME + ")\\s+(\\w+)\\s*(\\[.*)");

  private final String file;
  private final Map<String, Definition> definitions = new LinkedHashMap<>();
  private final List<MeasuredAt> sources = new ArrayList<>();
  private final Map<String, Measurements> measurements = new LinkedHashMap<>();
  private List<SortedMap<String, Double>> settings = List.of();
  private final StringBuilder pending = new StringBuilder();
  private String pendingPlace = "";
  private int firstLine;
  private int open;
  private String metric = ModelFile.DEFAULT_METRIC;

  private ModelReader(String file) {
    this.file = file;
  }

  public static ModelFile read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new ModelException(file + " is no model file. Make one with 'coda model generate'.");
    }
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(LARGEST_BYTES + 1);
    }
    if (bytes.length > LARGEST_BYTES) {
      throw new ModelException(
          "%s is larger than %s MiB, too large for a model. Check the path."
              .formatted(file, LARGEST_BYTES >> 20));
    }
    // Not Latin-1: one stray byte in a comment must not change the names of a file in UTF-8.
    String text = TextFiles.decode(bytes, StandardCharsets.UTF_8);
    if (text.indexOf(0) >= 0) {
      throw new ModelException(file + " is no model file: " + TextFiles.NOT_TEXT);
    }
    return parse(text, file.toString());
  }

  /** Parses the text of a model. A message about it begins with {@code file}. */
  public static ModelFile parse(String text, String file) throws ModelException {
    ModelReader reader = new ModelReader(file);
    int number = 0;
    for (String line : text.replace("\uFEFF", "").replace('\u00A0', ' ').lines().toList()) {
      reader.take(line.strip(), ++number);
    }
    reader.finishDefinition();
    return new ModelFile(reader.metric, reader.definitions, reader.sources, reader.measurements);
  }

  private void take(String line, int number) throws ModelException {
    String place = file + ", line " + number;
    String code = line.replaceFirst("(?s)#.*", "").strip();
    Matcher source = SOURCE.matcher(line);
    Matcher version = VERSION.matcher(code);
    Matcher named = METRIC.matcher(code);
    Matcher listed = SETTINGS.matcher(code);
    Matcher fitted = FITTED.matcher(code);
    if (code.isEmpty()) {
      return;
    }
    if (continues(code)) {
      pending.append(' ').append(code);
      open += ExpressionParser.openParentheses(code);
      pendingPlace = file + ", lines " + firstLine + " to " + number;
      return;
    }
    finishDefinition();
    if (source.matches()) {
      sources.add(MeasuredAt.parse(source.group(1), source.group(2), source.group(3), place));
    } else if (listed.matches()) {
      settings = Measurements.parseSettings(listed.group(1), place);
    } else if (fitted.matches()) {
      String name = fitted.group(1);
      measurements.put(
          name, Measurements.parse(name, fitted.group(2), settings, fitted.group(3), place));
    } else if (version.matches()) {
      if (!version.group(1).matches("[12]")) {
        throw new ModelException(
            place,
            "the model has format version %s, which needs a newer Coda."
                .formatted(version.group(1)));
      }
    } else if (named.matches()) {
      metric = named.group(1);
    } else {
      pending.append(code);
      open = ExpressionParser.openParentheses(code);
      firstLine = number;
      pendingPlace = place;
    }
  }

  /** A definition goes on where an operator joins the lines, or inside parentheses. */
  private boolean continues(String code) {
    if (pending.isEmpty() || code.matches(Definition.NAME + "\\s*(\\([^()]*\\))?\\s*=(?!=).*")) {
      return false;
    }
    return open > 0
        || "+-*/%^".indexOf(code.charAt(0)) >= 0
        || "+-*/%^=".indexOf(pending.charAt(pending.length() - 1)) >= 0;
  }

  private void finishDefinition() throws ModelException {
    if (pending.isEmpty()) {
      return;
    }
    if (pending.indexOf("\uFFFD") >= 0) {
      throw new ModelException(pendingPlace, TextFiles.NOT_UTF_8);
    }
    Definition definition = Definition.parse(pending.toString(), pendingPlace);
    pending.setLength(0);
    Definition earlier = definitions.put(definition.name(), definition);
    if (earlier != null) {
      throw new ModelException(
          pendingPlace,
          "'%s' is defined already (%s). Remove one of the two."
              .formatted(earlier.name(), earlier.place()));
    }
  }
}
