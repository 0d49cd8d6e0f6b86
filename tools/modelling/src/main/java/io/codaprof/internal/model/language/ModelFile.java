package io.codaprof.internal.model.language;

import io.codaprof.internal.settings.Spelling;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The content of a model file.
 *
 * @param definitions by name, in the order of the file
 * @param measurements by the name that was fitted to them
 */
public record ModelFile(
    String metric,
    Map<String, Definition> definitions,
    List<MeasuredAt> sources,
    Map<String, Measurements> measurements) {
  /** The function for the whole program. */
  public static final String PROGRAM = "program";

  public static final String DEFAULT_METRIC = "time";

  public ModelFile {
    definitions = Collections.unmodifiableMap(new LinkedHashMap<>(definitions));
    sources = List.copyOf(sources);
    measurements = Map.copyOf(measurements);
  }

  public ModelFile(String metric, Map<String, Definition> definitions, List<MeasuredAt> sources) {
    this(metric, definitions, sources, Map.of());
  }

  /** This model with more definitions, which replace those of the same name. */
  public ModelFile with(Collection<Definition> replacements) {
    Map<String, Definition> all = new LinkedHashMap<>(definitions);
    replacements.forEach(each -> all.put(each.name(), each));
    return new ModelFile(metric, all, sources, measurements);
  }

  /** A sentence that proposes the nearest of the known names, of which the shortest wins a tie. */
  public static String suggestion(String name, Collection<String> known) {
    return known.stream()
        .filter(each -> !each.equals(name))
        .min(
            Comparator.comparingDouble((String each) -> unlikeness(name, each))
                .thenComparingInt(String::length))
        .map(each -> "The nearest name is '" + each + "'.")
        .orElse("Check its spelling.");
  }

  /** Many names hold a parameter's single letter, which makes them no nearer to it. */
  private static double unlikeness(String typed, String known) {
    int shorter = Math.min(typed.length(), known.length());
    return shorter < 3 && Math.abs(typed.length() - known.length()) > 1
        ? 1
        : Spelling.unlikeness(start(typed), start(known));
  }

  private static String start(String name) {
    return name.substring(0, Math.min(name.length(), 100)).toLowerCase(Locale.ROOT);
  }

  /** The names that it defines or uses. */
  public SortedSet<String> names() {
    SortedSet<String> names = new TreeSet<>(definitions.keySet());
    for (Definition definition : definitions.values()) {
      definition.references().forEach(each -> names.add(each.name()));
    }
    return names;
  }
}
