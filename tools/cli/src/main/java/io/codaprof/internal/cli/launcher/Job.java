package io.codaprof.internal.cli.launcher;

import static java.util.stream.Collectors.joining;

import io.codaprof.internal.cli.starter.Starter;
import io.codaprof.internal.settings.DirectoryClaim;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A program, its ranks, and the command lines of their JVMs.
 *
 * @param jvms 1 on multicore, {@code ranks} on niodev and native, and anything between on hybdev
 * @param shared the jars that a JVM loads once for all its ranks; one of them holds {@link Starter}
 * @param commandJar holds {@link NodeSupervisor}
 */
public record Job(
    Program program,
    Device device,
    int ranks,
    int jvms,
    Path java,
    MpjHome mpj,
    List<Path> shared,
    Path commandJar) {

  /** MPJ's default for the largest message that is sent without waiting for the receiver. */
  private static final int PROTOCOL_SWITCH_LIMIT = 131_072;

  /** The native device ignores the first, and asks MPI for all it needs. */
  static final List<String> NATIVE_ARGUMENTS = List.of("0", "native");

  /** MPJ's own rule: shares are consecutive, and the first take one more if some are left over. */
  static int firstOfShare(int share, int items, int shares) {
    return share * (items / shares) + Math.min(share, items % shares);
  }

  int firstRank(int jvm) {
    return firstOfShare(jvm, ranks, jvms);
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
    if (device == Device.NIODEV || device == Device.NATIVE) {
      system.addAll(program.classPath());
      system.addAll(mpj.jars());
    } else {
      system.addAll(mpj.sharedJars());
    }
    system.addAll(shared);
    return system;
  }

  /** The JVM finds the {@link Rendezvous} at that host and port. */
  JvmPlan plan(int jvm, String host, int port, byte[] networkDevice) {
    List<Path> system = systemClassPath();
    List<Path> perRank = new ArrayList<>();
    if (device != Device.NIODEV) {
      perRank.addAll(program.classPath());
      perRank.addAll(mpj.perRankJars());
    }

    List<String> words = new ArrayList<>(List.of(java.toString()));
    words.addAll(program.jvmFlags());
    List<String> arguments =
        new ArrayList<>(
            strings(firstRank(jvm), rankCount(jvm), classPath(perRank), program.mainClass()));
    arguments.addAll(mpjArguments(jvm, host, port));
    arguments.addAll(program.arguments());
    List<String> files =
        Stream.concat(system.stream(), perRank.stream())
            .filter(Files::exists)
            .map(Path::toString)
            .toList();
    return new JvmPlan(words, classPath(system), arguments, variables(), files, networkDevice);
  }

  /** What the JVMs get beyond the environment that their parent has, on any node. */
  Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>(System.getenv());
    variables.put("MPJ_HOME", mpj.directory().toString());
    program.experimentDirectory().ifPresent(each -> DirectoryClaim.passOn(each, variables));
    System.getenv()
        .forEach(
            (name, value) -> {
              if (!NodeScript.JAVA_VARIABLES.contains(name)) {
                variables.remove(name, value);
              }
            });
    return variables;
  }

  /** What {@code MPI.Init} takes off the front of the arguments, after the rank's number. */
  private List<String> mpjArguments(int jvm, String host, int port) {
    String network =
        String.join(
            ";",
            "#Number of Processes;" + jvms,
            "#Protocol Switch Limit;" + PROTOCOL_SWITCH_LIMIT,
            "#Server Name;" + host,
            "#Server Port;" + port);
    return switch (device) {
      case MULTICORE -> strings(ranks, "smpdev");
      case NIODEV -> strings(network, "niodev");
      case NATIVE -> NATIVE_ARGUMENTS;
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
