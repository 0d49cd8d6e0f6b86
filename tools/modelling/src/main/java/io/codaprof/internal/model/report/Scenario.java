package io.codaprof.internal.model.report;

import io.codaprof.internal.model.language.Definition;
import io.codaprof.internal.model.language.Expression;
import io.codaprof.internal.model.language.MeasuredAt;
import io.codaprof.internal.model.language.Measurements;
import io.codaprof.internal.model.language.ModelException;
import io.codaprof.internal.model.language.ModelFile;
import io.codaprof.internal.model.language.ModelReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Consumer;

/** A model with what the user has redefined: in other files, and then on the command line. */
public final class Scenario {
  private final Path file;
  private final ModelFile original;
  private final Map<String, Definition> fromFiles = new LinkedHashMap<>();
  private final Map<String, Definition> assigned = new LinkedHashMap<>();
  private final Map<String, Measurements> measurements = new LinkedHashMap<>();

  private Scenario(Path file, ModelFile original) {
    this.file = file;
    this.original = original;
    measurements.putAll(original.measurements());
  }

  /** Takes assignments such as {@code p=1024}. A later file overrides an earlier one. */
  public static Scenario read(Path file, List<Path> others, List<String> assignments)
      throws IOException {
    Scenario scenario = new Scenario(file, readDefinitions(file));
    for (Path other : others) {
      ModelFile model = readDefinitions(other);
      if (!model.metric().equals(ModelFile.DEFAULT_METRIC)
          && !model.metric().equals(scenario.metric())) {
        throw new ModelException(
            "%s models %s, but %s models %s. Use files of one metric."
                .formatted(other, model.metric(), file, scenario.metric()));
      }
      scenario.fromFiles.putAll(model.definitions());
      scenario.measurements.putAll(model.measurements());
    }
    for (String text : assignments) {
      Definition definition = Definition.parse(text, "the argument '" + text + "'");
      if (scenario.assigned.put(definition.name(), definition) != null) {
        throw new ModelException(
            definition.place(), "'%s' is given twice. Remove one.".formatted(definition.name()));
      }
    }
    return scenario;
  }

  private static ModelFile readDefinitions(Path file) throws IOException {
    ModelFile model = ModelReader.read(file);
    if (model.definitions().isEmpty()) {
      throw new ModelException(file + " defines nothing. Write lines such as 'n = 4' into it.");
    }
    return model;
  }

  public String metric() {
    return original.metric();
  }

  /** Where its names are measured. */
  public List<MeasuredAt> sources() {
    return original.sources();
  }

  Path file() {
    return file;
  }

  /** The model, where these facts of a run override all but the command line. */
  ModelFile model(Collection<Definition> facts) {
    return new ModelFile(metric(), original.definitions(), original.sources(), measurements)
        .with(fromFiles.values())
        .with(facts)
        .with(assigned.values());
  }

  boolean isRedefined(String name) {
    return assigned.containsKey(name) || fromFiles.containsKey(name);
  }

  /**
   * Refuses an unknown name on the command line. One in a file gets a warning, since that file may
   * serve several models.
   *
   * @return the names that are known
   */
  Set<String> checkNames(List<Expression> wanted, Consumer<String> warnings) throws ModelException {
    SortedSet<String> known = original.names();
    Map<String, Definition> all = model(List.of()).definitions();
    for (Expression expression : wanted) {
      new Definition("", List.of(), expression, "")
          .references()
          .forEach(each -> known.add(each.name()));
    }
    Deque<String> open = new ArrayDeque<>(known);
    while (!open.isEmpty()) {
      Definition definition = all.get(open.pop());
      if (definition != null) {
        for (Expression.Reference reference : definition.references()) {
          if (known.add(reference.name())) {
            open.push(reference.name());
          }
        }
      }
    }
    for (Definition definition : fromFiles.values()) {
      if (!known.contains(definition.name())) {
        warnings.accept(definition.place() + ": " + unknown(definition, known));
      }
    }
    for (Definition definition : assigned.values()) {
      if (!known.contains(definition.name())) {
        throw new ModelException(definition.place(), unknown(definition, known));
      }
    }
    return known;
  }

  private String unknown(Definition definition, Set<String> known) {
    return "%s has no name '%s'. %s"
        .formatted(file, definition.name(), ModelFile.suggestion(definition.name(), known));
  }

  /** Warns of redefinitions of known names that an evaluation has not used. */
  void warnOfIdle(Set<String> known, Set<String> used, Consumer<String> warnings) {
    List<String> idle = new ArrayList<>(assigned.keySet());
    idle.addAll(fromFiles.keySet());
    idle = idle.stream().distinct().filter(known::contains).filter(n -> !used.contains(n)).toList();
    if (!idle.isEmpty()) {
      warnings.accept(
          "the prediction does not depend on %s. A model knows only what its annotations say and what its runs varied."
              .formatted(String.join(", ", idle)));
    }
  }

  /** The variables that the user has set. */
  List<String> givenVariables() {
    return model(List.of()).definitions().values().stream()
        .filter(each -> each.parameters().isEmpty() && isRedefined(each.name()))
        .map(Definition::name)
        .toList();
  }

  /** The variables that the model sets to a number, but for the measured parts of its blocks. */
  List<String> defaultVariables() {
    Set<String> blocks = new HashSet<>();
    Set<String> captured = new HashSet<>();
    original
        .sources()
        .forEach(
            each -> (each.kind() == MeasuredAt.Kind.VALUE ? captured : blocks).add(each.name()));
    Set<String> earlierBlocks = new HashSet<>();
    List<String> variables = new ArrayList<>();
    for (Definition each : original.definitions().values()) {
      String name = each.name();
      if (blocks.contains(name)) {
        earlierBlocks.add(name);
      }
      boolean number = each.parameters().isEmpty() && each.references().isEmpty();
      if (number
          && !isRedefined(name)
          && (captured.contains(name) || !belongsTo(earlierBlocks, name))) {
        variables.add(name);
      }
    }
    return variables;
  }

  /**
   * The generator writes the parts of a block below it and names them after it, as in {@code
   * solve_own}. Parameters stand above all blocks, so they may have such names too.
   */
  private static boolean belongsTo(Set<String> blocks, String name) {
    for (int end = name.length(); end > 0; end = name.lastIndexOf('_', end - 1)) {
      if (blocks.contains(name.substring(0, end))) {
        return true;
      }
    }
    return false;
  }
}
