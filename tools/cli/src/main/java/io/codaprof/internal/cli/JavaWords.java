package io.codaprof.internal.cli;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.Stack;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Takes the JVM's flags and the program's words out of a {@code coda run} line before picocli sees
 * them. As with {@code java}, options end at the main class or after {@code -jar FILE}.
 */
final class JavaWords implements IParameterPreprocessor {
  static final String JAR = "-jar";

  /** The JVM's flags whose value may be the next word. */
  private static final Set<String> WITH_VALUE =
      Set.of(
          "-p",
          "--module-path",
          "--upgrade-module-path",
          "--add-modules",
          "--limit-modules",
          "--add-reads",
          "--add-exports",
          "--add-opens",
          "--patch-module",
          "--enable-native-access");

  /** The JVM's other flags with two dashes. Any further one is more likely ours, misspelt. */
  private static final Set<String> WITHOUT_VALUE =
      Set.of(
          "--enable-preview",
          "--show-version",
          "--show-module-resolution",
          "--finalization",
          "--illegal-access",
          "--illegal-native-access",
          "--sun-misc-unsafe-memory-access");

  @Override
  @SuppressWarnings("JdkObsolete") // The stack is picocli's.
  public boolean preprocess(
      Stack<String> words, CommandSpec spec, ArgSpec unused, Map<String, Object> info) {
    RunCommand run = (RunCommand) spec.userObject();
    Deque<String> ours = new ArrayDeque<>();
    while (!words.isEmpty() && (words.peek().startsWith("-") || words.peek().startsWith("@"))) {
      String word = words.pop();
      if (word.equals("--")) {
        break;
      }
      String name = word.split("=", 2)[0];
      boolean valueMayFollow = name.equals(word) && !words.isEmpty();
      OptionSpec option = spec.optionsMap().get(name);
      if (option == null && isJvmFlag(name)) {
        run.jvmFlags.add(word);
        if (valueMayFollow && WITH_VALUE.contains(name)) {
          run.jvmFlags.add(words.pop());
        }
      } else {
        ours.push(word);
        if (valueMayFollow && option != null && option.arity().min() > 0) {
          ours.push(words.pop());
        }
        if (name.equals(JAR)) {
          break;
        }
      }
    }
    while (!words.isEmpty()) {
      run.programWords.add(words.pop());
    }
    words.addAll(ours);
    return false;
  }

  private static boolean isJvmFlag(String name) {
    return !name.startsWith("--") || WITH_VALUE.contains(name) || WITHOUT_VALUE.contains(name);
  }
}
