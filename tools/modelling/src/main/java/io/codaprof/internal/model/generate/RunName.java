package io.codaprof.internal.model.generate;

import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a folder's name says in Extra-P's convention, as in {@code app.p4.n100.r1}. */
record RunName(String program, SortedMap<String, Double> parameters) {
  private static final String NUMBER =
      "[0-9]+(?:_[0-9]{3})*(?:[.,][0-9]+)?(?:[eE][-+]?[0-9]{1,2})?";
  private static final Pattern PAIR = Pattern.compile("(_*\\p{L}[\\p{L}_]*)(" + NUMBER + ")[.,]?");
  private static final Pattern REPETITION = Pattern.compile("\\.r[0-9]+$");

  /** Reads a folder's name; empty if it has neither parameters nor a repetition. */
  static Optional<RunName> parse(String folder) {
    String name = REPETITION.matcher(folder).replaceFirst("");
    int start = 0;
    do {
      Optional<SortedMap<String, Double>> pairs = pairs(name.substring(start));
      if (pairs.isPresent()) {
        return Optional.of(new RunName(name.substring(0, Math.max(0, start - 1)), pairs.get()));
      }
      start = name.indexOf('.', start) + 1;
    } while (start > 0);
    return name.equals(folder) ? Optional.empty() : Optional.of(new RunName(name, new TreeMap<>()));
  }

  private static Optional<SortedMap<String, Double>> pairs(String text) {
    SortedMap<String, Double> pairs = new TreeMap<>();
    Matcher pair = PAIR.matcher(text);
    int end = 0;
    while (pair.region(end, text.length()).lookingAt()) {
      pairs.put(pair.group(1), Double.valueOf(pair.group(2).replace(',', '.').replace("_", "")));
      end = pair.end();
    }
    return end > 0 && end == text.length() ? Optional.of(pairs) : Optional.empty();
  }
}
