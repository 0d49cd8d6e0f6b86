package io.codaprof.internal.cli;

import io.codaprof.internal.cli.launcher.LaunchException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The flags that a JVM gets from its command line, its environment and argument files. */
final class JvmFlags {
  /** A comment, or a word in which quotes protect blanks. */
  private static final Pattern WORD = Pattern.compile("#.*|(?:[^\\s'\"]++|'[^']*'|\"[^\"]*\")++");

  private JvmFlags() {}

  /** All flags of a JVM that is started from here with these. Later ones win. */
  static List<String> inEffect(List<String> given) {
    return inEffect(given, System.getenv());
  }

  static List<String> inEffect(List<String> given, Map<String, String> environment) {
    List<String> flags = new ArrayList<>();
    for (String variable : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")) {
      flags.addAll(words(environment.getOrDefault(variable, "")));
    }
    flags.addAll(given);
    flags.addAll(words(environment.getOrDefault("_JAVA_OPTIONS", "")));
    return flags.stream().flatMap(flag -> expand(flag).stream()).toList();
  }

  private static List<String> expand(String flag) {
    // Reading a pipe would take its content from the JVM.
    if (!flag.startsWith("@") || !Files.isRegularFile(Path.of(flag.substring(1)))) {
      return List.of(flag);
    }
    try {
      return words(
          new String(Files.readAllBytes(Path.of(flag.substring(1))), Charset.defaultCharset()));
    } catch (IOException e) {
      throw new LaunchException("cannot read the flags in " + flag + ": " + e, e);
    }
  }

  private static List<String> words(String text) {
    return WORD.matcher(text)
        .results()
        .map(MatchResult::group)
        .filter(word -> !word.startsWith("#"))
        .map(word -> word.replaceAll("(['\"])(.*?)\\1", "$2"))
        .toList();
  }
}
