package io.codaprof.internal.model.generate;

import io.codaprof.internal.model.language.BuiltIn;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Hands out the names of a model, each once. */
final class Names {
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> lastNumbers = new HashMap<>();

  Names(Collection<String> reserved) {
    taken.addAll(reserved);
  }

  /** A name of the model language for a region, such as {@code solve} for a.B.solve(int). */
  static String identifier(String region) {
    int parameters = region.indexOf(" {");
    String plain =
        (parameters < 0 ? region : region.substring(0, parameters)).replaceFirst("(?s)\\(.*", "");
    boolean method = plain.matches("[\\p{L}\\p{Nd}_$.]+\\.<?[\\p{L}_$][^.]*");
    String words = method ? plain.substring(plain.lastIndexOf('.') + 1) : plain;
    words += parameters < 0 ? "" : region.substring(parameters);
    return spelled(words);
  }

  /**
   * For each region, the shortest of method, class and method, and whole name that no other has.
   */
  static Map<String, String> distinct(Set<String> regions) {
    Map<String, String> names = new HashMap<>();
    List<UnaryOperator<String>> forms =
        List.of(
            Names::identifier,
            region -> spelled(region.replaceFirst("^[a-z][\\w.]*\\.(?=[A-Z])", "")));
    for (UnaryOperator<String> form : forms) {
      regions.stream()
          .collect(Collectors.groupingBy(form))
          .forEach(
              (name, alike) -> {
                if (alike.size() == 1) {
                  names.putIfAbsent(alike.get(0), name);
                }
              });
    }
    regions.forEach(region -> names.putIfAbsent(region, spelled(region)));
    return names;
  }

  private static String spelled(String words) {
    // The parser takes no letter beyond the basic plane.
    String name =
        words.replaceAll("([^\\p{L}\\p{Nd}]|[^\\x00-\\uFFFF])+", "_").replaceAll("^_|_$", "");
    return name.isEmpty() || Character.isDigit(name.charAt(0)) ? "_" + name : name;
  }

  boolean isFree(String name) {
    return !taken.contains(name) && BuiltIn.named(name).isEmpty();
  }

  /** The wish, or the wish with the lowest number that makes it new. */
  String take(String wish) {
    String name = wish;
    while (!isFree(name)) {
      name = wish + "_" + lastNumbers.merge(wish, 2, (last, first) -> last + 1);
    }
    taken.add(name);
    return name;
  }
}
