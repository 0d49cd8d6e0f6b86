package io.codaprof.internal.cli;

import io.codaprof.internal.cli.launcher.LaunchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** The JVM's flag that attaches Coda's agent. */
final class AgentFlag {
  private static final String PREFIX = "-javaagent:";
  private static final String OWN_PACKAGES = "io.codaprof.";

  private AgentFlag() {}

  /**
   * The flag for this jar, in a JVM with these flags. {@code -javaagent} stands for the JDK's
   * library and for {@code --add-modules java.instrument}, which makes the JVM resolve all modules
   * anew. That module is there anyway, unless the flags limit the modules.
   */
  static String of(Path jar, List<String> jvmFlags) {
    boolean limited = jvmFlags.stream().anyMatch(flag -> flag.startsWith("--limit-modules"));
    return (limited ? PREFIX : "-agentlib:instrument=") + withoutEqualsSign(jar);
  }

  /** The JVM cuts the path at '=', so such a jar is named by a link. */
  private static Path withoutEqualsSign(Path jar) {
    if (!jar.toString().contains("=")) {
      return jar;
    }
    try {
      Path directory = Files.createTempDirectory("coda-agent");
      directory.toFile().deleteOnExit();
      Path link = Files.createSymbolicLink(directory.resolve(jar.getFileName()), jar);
      link.toFile().deleteOnExit();
      if (link.toString().contains("=")) {
        throw new IOException(directory + " has one too");
      }
      return link;
    } catch (IOException e) {
      throw new LaunchException(
          "Java takes no agent from a path with '=', such as %s, and a link to it failed (%s). Move Coda."
              .formatted(jar, e.getMessage()),
          e);
    }
  }

  /** The agent's arguments, if these flags or the environment attach it already. */
  static Optional<String> argumentsIn(List<String> jvmFlags) {
    for (String flag : JvmFlags.inEffect(jvmFlags)) {
      if (flag.startsWith(PREFIX)) {
        String[] parts = flag.substring(PREFIX.length()).split("=", 2);
        if (isCoda(parts[0])) {
          return Optional.of(parts.length == 2 ? parts[1] : "");
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isCoda(String jar) {
    try (JarFile file = new JarFile(jar)) {
      Manifest manifest = file.getManifest();
      return manifest != null
          && String.valueOf(manifest.getMainAttributes().getValue("Premain-Class"))
              .startsWith(OWN_PACKAGES);
    } catch (IOException e) {
      throw new LaunchException(
          "the agent %s is not a readable jar. Correct its path; coda run attaches Coda's by itself."
              .formatted(jar),
          e);
    }
  }
}
