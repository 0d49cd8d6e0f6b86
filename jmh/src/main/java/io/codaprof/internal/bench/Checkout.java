package io.codaprof.internal.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs the {@code coda} command of a checkout, as a user would. Relative paths, such as those of
 * the programs, always lead into the checkout that runs the benchmarks.
 */
record Checkout(Path root, Path scratch) {
  static final String EXAMPLES = "examples/target/coda-examples.jar";

  /** What a command printed on both streams, and how long it took. */
  record Run(String output, double seconds) {
    /** The number that the pattern's first group finds. */
    double number(String pattern) {
      Matcher match = Pattern.compile(pattern).matcher(output);
      if (!match.find()) {
        throw new IllegalStateException("no '" + pattern + "' in:\n" + output);
      }
      return Double.parseDouble(match.group(1));
    }
  }

  Path codaJar() {
    return root.resolve("mpj-runtime/target/coda.jar");
  }

  Run coda(List<String> words) throws IOException, InterruptedException {
    return coda(List.of(), words);
  }

  /** Runs {@code coda} under a command such as {@code taskset}. */
  Run coda(List<String> wrapper, List<String> words) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(wrapper);
    command.add(root.resolve("bin/coda").toString());
    command.addAll(words);
    Path log = scratch.resolve("output.log");
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    if (!process.waitFor(5, TimeUnit.MINUTES) || process.exitValue() != 0) {
      process.destroy();
      throw new IOException(command + " failed:\n" + Files.readString(log));
    }
    return new Run(Files.readString(log), (System.nanoTime() - start) / 1e9);
  }

  static Path jdk25() throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder("scripts/setup-jdk", "25")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String home = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException("this benchmark needs a JDK 25");
    }
    return Path.of(home.strip());
  }
}
