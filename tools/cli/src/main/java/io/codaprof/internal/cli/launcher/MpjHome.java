package io.codaprof.internal.cli.launcher;

import io.codaprof.internal.UserPaths;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** An unmodified installation of MPJ Express: upstream's, the maintained fork's or Debian's. */
public record MpjHome(Path directory) {
  private static final Path DEBIAN = Path.of("/usr/share/mpj");
  private static final String REMEDY =
      "Set MPJ_HOME to an unpacked MPJ Express 0.44, or on Debian and Ubuntu install libmpj-java.";

  /** {@code MPJ_HOME} if it is set, else Debian's, else the copy that a checkout has fetched. */
  public static MpjHome find(Map<String, String> environment, Path fetched) {
    String named = UserPaths.resolve(environment.getOrDefault("MPJ_HOME", ""));
    if (!named.isEmpty()) {
      if (!holdsMpj(Path.of(named))) {
        throw new LaunchException("MPJ_HOME is " + named + ", which has no lib/mpj.jar. " + REMEDY);
      }
      return new MpjHome(Path.of(named).toAbsolutePath());
    }
    for (Path candidate : List.of(DEBIAN, fetched)) {
      if (holdsMpj(candidate)) {
        return new MpjHome(candidate);
      }
    }
    throw new LaunchException("MPJ Express was not found. " + REMEDY);
  }

  private static boolean holdsMpj(Path directory) {
    return Files.isRegularFile(directory.resolve("lib/mpj.jar"));
  }

  /** The jar that programs compile against. */
  public Path api() {
    return jar("mpj");
  }

  /** The jars that a JVM with one rank needs. */
  public List<Path> jars() {
    return List.of(api(), log4j());
  }

  /** The jars that the ranks of one JVM share. */
  List<Path> sharedJars() {
    return List.of(
        jar("smpdev"),
        jar("hybdev"),
        jar("niodev"),
        jar("xdev"),
        jar("mpjbuf"),
        jar("mpiExp"),
        log4j());
  }

  /** The jars that each of several ranks in one JVM loads for itself. */
  List<Path> perRankJars() {
    return List.of(jar("mpi"), jar("mpjdev"));
  }

  private Path jar(String name) {
    Path jar = directory.resolve("lib").resolve(name + ".jar");
    if (!Files.isRegularFile(jar)) {
      throw new LaunchException(jar + " is missing. " + REMEDY);
    }
    return jar;
  }

  /** Debian keeps log4j with its other libraries, where MPJ's jars do not look. */
  private Path log4j() {
    try (DirectoryStream<Path> own =
        Files.newDirectoryStream(directory.resolve("lib"), "log4j*.jar")) {
      for (Path jar : own) {
        if (Files.isRegularFile(jar)) {
          return jar;
        }
      }
      for (Path home : List.of(directory.toRealPath(), DEBIAN)) {
        Path jar = home.resolveSibling("java/log4j-1.2.jar");
        if (Files.isRegularFile(jar)) {
          return jar;
        }
      }
    } catch (IOException e) {
      throw new LaunchException("cannot read " + directory + ": " + e.getMessage(), e);
    }
    throw new LaunchException(
        "MPJ Express needs log4j 1.2. Put its jar into " + directory.resolve("lib") + ".");
  }
}
