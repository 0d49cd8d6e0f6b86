package io.codaprof.internal.model.generate;

import io.codaprof.internal.model.language.ModelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Where a run's profile is expected, and the parameters that its name gives. */
record RunFolder(Path path, String name, SortedMap<String, Double> parameters) {
  private static final String PROFILE = "(?s)\\.cubex?(\\.gz)?$";

  /** The runs in a directory by name, or else the one run that the path itself is. */
  static List<RunFolder> find(Path given, Consumer<String> warnings) throws IOException {
    if (!Files.isDirectory(given)) {
      return List.of(single(given));
    }
    List<Path> entries;
    try (Stream<Path> all = Files.list(given)) {
      entries =
          all.filter(each -> !nameOf(each).startsWith("."))
              .filter(each -> Files.isDirectory(each) || !stem(each).equals(nameOf(each)))
              .sorted(Comparator.comparing(RunFolder::nameOf))
              .toList();
    }
    List<Path> named =
        entries.stream().filter(each -> RunName.parse(stem(each)).isPresent()).toList();
    boolean experiment =
        entries.stream().anyMatch(each -> nameOf(each).matches("profile\\.cubex|snapshots"));
    if (experiment ? named.stream().anyMatch(Files::isDirectory) : !named.isEmpty()) {
      entries.stream()
          .filter(each -> !named.contains(each))
          .forEach(each -> warnings.accept(each + " is left out: name it like app.p4.n100.r1."));
      return series(given, named, warnings);
    }
    if (experiment || entries.isEmpty() || entries.stream().anyMatch(Files::isRegularFile)) {
      return List.of(single(given));
    }
    if (entries.size() == 1) {
      return List.of(single(entries.get(0)));
    }
    throw new ModelException(
        given
            + " holds no profile, and no folder that names its parameters."
            + " Name the runs like app.p4.n100.r1, or give one of them.");
  }

  private static List<RunFolder> series(Path given, List<Path> paths, Consumer<String> warnings)
      throws ModelException {
    List<RunName> names =
        paths.stream().map(each -> RunName.parse(stem(each)).orElseThrow()).toList();
    Set<String> usual =
        names.stream()
            .map(each -> each.parameters().keySet())
            .max(
                Comparator.<Set<String>>comparingLong(
                        keys ->
                            names.stream()
                                .filter(each -> each.parameters().keySet().equals(keys))
                                .count())
                    .thenComparingInt(Set::size))
            .orElseThrow();
    List<RunFolder> folders = new ArrayList<>();
    SortedMap<String, String> programs = new TreeMap<>();
    for (int i = 0; i < paths.size(); i++) {
      Path path = paths.get(i);
      RunName name = names.get(i);
      if (name.parameters().keySet().equals(usual)) {
        folders.add(new RunFolder(path, nameOf(path), name.parameters()));
        programs.putIfAbsent(name.program(), nameOf(path));
      } else {
        warnings.accept(
            "%s is left out: the other runs have the parameters %s.".formatted(path, usual));
      }
    }
    if (programs.size() > 1) {
      throw new ModelException(
          "%s mixes programs, as in %s. Give each its own directory."
              .formatted(given, String.join(" and ", programs.values())));
    }
    return folders;
  }

  /** A file without parameters in its name has those of its folder. */
  private static RunFolder single(Path path) {
    Path whole = path.toAbsolutePath().normalize();
    Path parent = whole.getParent();
    boolean plainFile = !Files.isDirectory(path) && RunName.parse(stem(whole)).isEmpty();
    Path naming =
        plainFile
                && parent != null
                && (stem(whole).equals("profile") || RunName.parse(nameOf(parent)).isPresent())
            ? parent
            : whole;
    Optional<RunName> name = RunName.parse(stem(naming));
    return new RunFolder(
        path, nameOf(naming), name.map(RunName::parameters).orElse(new TreeMap<>()));
  }

  private static String stem(Path path) {
    return nameOf(path).replaceFirst(PROFILE, "");
  }

  private static String nameOf(Path path) {
    return String.valueOf(path.getFileName());
  }
}
