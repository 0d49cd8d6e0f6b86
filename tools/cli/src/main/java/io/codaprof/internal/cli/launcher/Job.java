package io.codaprof.internal.cli.launcher;

import static java.util.stream.Collectors.joining;

import io.codaprof.internal.cli.starter.Starter;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A program, its ranks, and the command lines of their JVMs.
 *
 * @param jvms 1 on multicore, {@code ranks} on niodev, and anything between on hybdev
 * @param shared the jars that a JVM loads once for all its ranks; one of them holds {@link Starter}
 */
public record Job(
    Program program,
    Device device,
    int ranks,
    int jvms,
    Path java,
    MpjHome mpj,
    List<Path> shared) {

  /** MPJ's default for the largest message that is sent without waiting for the receiver. */
  private static final int PROTOCOL_SWITCH_LIMIT = 131_072;

  /** MPJ's own rule: consecutive ranks, and the first JVMs take one more if some are left over. */
  int firstRank(int jvm) {
    return jvm * (ranks / jvms) + Math.min(jvm, ranks % jvms);
  }

  int rankCount(int jvm) {
    return firstRank(jvm + 1) - firstRank(jvm);
  }

  /** Names a JVM in messages. */
  String describe(int jvm) {
    return rankCount(jvm) == 1
        ? "rank " + firstRank(jvm)
        : "the JVM of ranks " + firstRank(jvm) + " to " + (firstRank(jvm + 1) - 1);
  }

  /** What each JVM loads once. */
  List<Path> systemClassPath() {
    List<Path> system = new ArrayList<>();
    if (device == Device.NIODEV) {
      system.addAll(program.classPath());
      system.addAll(mpj.jars());
    } else {
      system.addAll(mpj.sharedJars());
    }
    system.addAll(shared);
    return system;
  }

  /** The classes in {@code replacements} win over all others. */
  List<String> command(int jvm, int rendezvousPort, Path endMark, List<Path> replacements) {
    List<Path> system = new ArrayList<>(replacements);
    system.addAll(systemClassPath());
    List<Path> perRank = new ArrayList<>();
    if (device != Device.NIODEV) {
      perRank.addAll(program.classPath());
      perRank.addAll(mpj.perRankJars());
    }

    List<String> words = new ArrayList<>(List.of(java.toString()));
    words.addAll(program.jvmFlags());
    words.addAll(strings("-cp", classPath(system), Starter.class.getName()));
    words.addAll(strings(ProcessHandle.current().pid(), endMark));
    words.addAll(strings(firstRank(jvm), rankCount(jvm), classPath(perRank), program.mainClass()));
    words.addAll(mpjArguments(jvm, rendezvousPort));
    words.addAll(program.arguments());
    return words;
  }

  /** What {@code MPI.Init} takes off the front of the arguments, after the rank's number. */
  private List<String> mpjArguments(int jvm, int port) {
    String network =
        String.join(
            ";",
            "#Number of Processes;" + jvms,
            "#Protocol Switch Limit;" + PROTOCOL_SWITCH_LIMIT,
            "#Server Name;" + Rendezvous.HOST,
            "#Server Port;" + port);
    return switch (device) {
      case MULTICORE -> strings(ranks, "smpdev");
      case NIODEV -> strings(network, "niodev");
      case HYBDEV -> strings(rankCount(jvm), "hybdev", ranks, jvms, jvm, network, "niodev");
    };
  }

  /** Joins the entries as {@code -cp} takes them. */
  public static String classPath(List<Path> entries) {
    return entries.stream().map(Job::entry).collect(joining(File.pathSeparator));
  }

  /** A class path cannot hold its separator, which the working directory's name may. */
  private static String entry(Path path) {
    return path.toString().contains(File.pathSeparator)
        ? "./" + Path.of("").toAbsolutePath().relativize(path.toAbsolutePath())
        : path.toString();
  }

  private static List<String> strings(Object... words) {
    return List.of(words).stream().map(Object::toString).toList();
  }
}
