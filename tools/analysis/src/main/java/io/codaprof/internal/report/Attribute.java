package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.internal.analysis.PathLabel;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.output.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Something that call paths can be grouped by. The viewer's {@code entity-tree.js} agrees. */
public record Attribute(String name, Source source) {
  /** Where its values come from. Of attributes with one name, the first source wins. */
  public enum Source {
    /** The call paths' parameter of this name. */
    PARAMETER,
    /** All attributes of the entities of this name. */
    ENTITY,
    /** The name of any entity. */
    ANY_ENTITY
  }

  /** What a call path is charged to. Only a {@link Kind#VALUE} has a text. */
  public record Value(Kind kind, String text) {
    static final Value REST = new Value(Kind.REST, "");
    static final Value OVERFLOW = new Value(Kind.OVERFLOW, "");
  }

  /** From the best known to the least. */
  public enum Kind {
    VALUE,
    REST,
    OVERFLOW
  }

  /** The attributes that occur on these call paths. */
  public static List<Attribute> in(List<CallPath> paths) {
    Map<String, Attribute> found = new LinkedHashMap<>();
    for (CallPath path : paths) {
      path.parameters()
          .keySet()
          .forEach(key -> found.put(key, new Attribute(key, Source.PARAMETER)));
    }
    List<String> entities =
        paths.stream()
            .map(CallPath::region)
            .filter(SpecialRegions::isEntity)
            .map(r -> r.name())
            .toList();
    entities.forEach(name -> found.putIfAbsent(name, new Attribute(name, Source.ENTITY)));
    if (!entities.isEmpty()) {
      found.putIfAbsent("entity", new Attribute("entity", Source.ANY_ENTITY));
    }
    return List.copyOf(found.values());
  }

  /** Each word is a name, or else several with commas between them. Repeats are dropped. */
  public static List<Attribute> named(CubeFile file, List<String> words) throws CubeFileException {
    Map<String, Attribute> known = new LinkedHashMap<>();
    in(Trees.preOrder(file.roots())).forEach(each -> known.put(each.name, each));
    if (known.isEmpty()) {
      throw new CubeFileException(
          file.path() + " has no entities or parameters to group by. Coda.entity defines them.");
    }
    List<Attribute> chosen = new ArrayList<>();
    for (String word : words) {
      for (String name : known.containsKey(word) ? List.of(word) : List.of(word.split(",", -1))) {
        Attribute attribute = known.getOrDefault(name, known.get(name.strip()));
        if (attribute == null) {
          throw new CubeFileException(
              Table.plain(
                  "%s has no attribute '%s'. Choose from: %s"
                      .formatted(file.path(), name, String.join(", ", known.keySet()))));
        }
        chosen.add(attribute);
      }
    }
    return chosen.stream().distinct().toList();
  }

  /** The value on a call path whose caller has {@code outer}. */
  Value at(CallPath path, Value outer) {
    // What overflowed may have had any attribute, but it lies in its outer entities all the same.
    boolean lost =
        SpecialRegions.isEntityOverflow(path.region())
            && (outer.kind == Kind.REST || source == Source.ANY_ENTITY);
    return statedBy(path).map(t -> new Value(Kind.VALUE, t)).orElse(lost ? Value.OVERFLOW : outer);
  }

  private Optional<String> statedBy(CallPath path) {
    if (source == Source.PARAMETER) {
      return Optional.ofNullable(path.parameters().get(name));
    }
    Optional<String> entity =
        Optional.of(path.region()).filter(SpecialRegions::isEntity).map(r -> r.name());
    return source == Source.ANY_ENTITY
        ? entity
        : entity
            .filter(name::equals)
            .map(plain -> path.parameters().isEmpty() ? plain : PathLabel.parameters(path));
  }
}
