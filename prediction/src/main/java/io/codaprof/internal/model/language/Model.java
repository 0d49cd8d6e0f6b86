package io.codaprof.internal.model.language;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The content of a model file.
 *
 * @param definitions by name, in the order of the file
 */
public record Model(String metric, Map<String, Definition> definitions, List<Source> sources) {
  /** The function for the whole program. */
  public static final String PROGRAM = "program";

  public static final String DEFAULT_METRIC = "time";

  public Model {
    definitions = Collections.unmodifiableMap(new LinkedHashMap<>(definitions));
    sources = List.copyOf(sources);
  }

  /** This model with more definitions, which replace those of the same name. */
  public Model with(Collection<Definition> replacements) {
    Map<String, Definition> all = new LinkedHashMap<>(definitions);
    replacements.forEach(each -> all.put(each.name(), each));
    return new Model(metric, all, sources);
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
