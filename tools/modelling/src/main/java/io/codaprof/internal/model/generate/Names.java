package io.codaprof.internal.model.generate;

import io.codaprof.internal.model.language.BuiltIn;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** Hands out the names of a model, each once. */
final class Names {
  private final Set<String> taken = new HashSet<>();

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
    for (int number = 2; !isFree(name); number++) {
      name = wish + "_" + number;
    }
    taken.add(name);
    return name;
  }
}
