package io.codaprof.internal.cli;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Makes the class-data archive with which later commands start faster. Where one is missing, {@code
 * start.sh} has the JVM list the classes that it loads. Any failure only costs that speed.
 */
public final class ClassArchive {
  private static final String LIST_PROPERTY = "io.codaprof.archive.list";
  private static final String SUFFIX = ".jsa";
  private static final int ARCHIVES_KEPT = 8;

  /** After this time an attempt counts as failed, and may be repeated. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private ClassArchive() {}

  /** Whether the classes that this command loads are to become the archive. */
  static boolean isListing() {
    return System.getProperty(LIST_PROPERTY) != null;
  }

  /** Hands this command's list, if it is typical, to a process that outlives the command. */
  static void afterCommand(boolean typical) {
    String named = System.getProperty(LIST_PROPERTY);
    if (named == null) {
      return;
    }
    Path list = Path.of(named);
    // The list ends in a process id. Without that, it keeps other commands from the same work.
    Path claim = Path.of(named.substring(0, named.lastIndexOf('.')));
    try {
      try {
        if (typical && Files.notExists(Path.of(claim + SUFFIX))) {
          deleteIfOld(claim);
          Files.move(list, claim);
          String jar = Installation.find().command().toString();
          String self = ClassArchive.class.getName();
          start(claim, List.of("nice", "-n", "19", java(), "-cp", jar, self, claim.toString()));
        }
      } finally {
        Files.deleteIfExists(list);
      }
    } catch (IOException | RuntimeException | OutOfMemoryError ignored) {
      // Another command was first, the cache is full, or the system gives no more processes.
    }
  }

  /** The argument is a list of classes. The archive gets its name, with a suffix. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Path list = Path.of(args[0]);
    prune(list.resolveSibling(""));
    // JDK 17 drops picocli's old bytecode from the archive if it has to link that for a lambda.
    List<String> lines = new ArrayList<>(Files.readAllLines(list));
    lines.removeIf(line -> line.startsWith("@") && line.contains("picocli"));
    String jar = Installation.find().command().toString();
    if (String.valueOf(list.getFileName()).startsWith("report")) {
      lines.addAll(ReportClassList.of(Path.of(jar)));
    }
    Files.write(list, lines);

    Path draft = Path.of(list + "." + ProcessHandle.current().pid() + ".draft");
    String archive = "-XX:SharedArchiveFile=" + draft;
    try {
      if (succeeds(list, archive, "-Xshare:dump", "-XX:SharedClassListFile=" + list, "-cp", jar)
          && succeeds(list, archive, "-Xshare:on", "-XX:+UseSerialGC", "-jar", jar, "--help")) {
        try (FileChannel written = FileChannel.open(draft, StandardOpenOption.READ)) {
          written.force(true);
        }
        Files.move(draft, Path.of(list + SUFFIX), StandardCopyOption.ATOMIC_MOVE);
        Files.delete(list);
      }
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Makes room for one more archive, and removes what killed commands have left. */
  static void prune(Path cache) throws IOException {
    List<Path> newestFirst;
    try (Stream<Path> files = Files.list(cache)) {
      newestFirst =
          files.sorted(Comparator.comparingLong(file -> -file.toFile().lastModified())).toList();
    }
    int archives = 0;
    for (Path file : newestFirst) {
      if (!file.toString().endsWith(SUFFIX)) {
        deleteIfOld(file);
      } else if (++archives >= ARCHIVES_KEPT) {
        Files.deleteIfExists(file);
      }
    }
  }

  private static void deleteIfOld(Path file) throws IOException {
    if (System.currentTimeMillis() - file.toFile().lastModified() > PATIENCE.toMillis()) {
      Files.deleteIfExists(file);
    }
  }

  private static boolean succeeds(Path list, String... flags)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(java(), "-XX:-CreateCoredumpOnCrash"));
    command.addAll(List.of(flags));
    Process process = start(list, command);
    try {
      return process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS) && process.exitValue() == 0;
    } finally {
      process.destroyForcibly();
    }
  }

  /** The process holds neither the command's output nor its working directory. */
  private static Process start(Path list, List<String> command) throws IOException {
    return new ProcessBuilder(command)
        .directory(list.resolveSibling("").toFile())
        .redirectErrorStream(true)
        .redirectOutput(Redirect.DISCARD)
        .start();
  }

  private static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }
}
