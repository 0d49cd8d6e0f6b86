package io.codaprof.internal.cli;

import io.codaprof.internal.cli.launcher.LaunchException;
import io.codaprof.internal.cli.launcher.MpjHome;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Where Coda's files are. No other class knows. */
final class Installation {
  private final Path root;
  private final boolean installed;

  private Installation(Path jarDirectory) {
    installed = !jarDirectory.endsWith("tools/cli/target");
    root = installed ? jarDirectory : jarDirectory.resolve("../../..").normalize();
  }

  /** The layout around the running code, a jar in {@code lib} or in {@code tools/cli/target}. */
  static Installation find() {
    try {
      Path self =
          Path.of(Installation.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return new Installation(self.resolve("..").normalize());
    } catch (URISyntaxException e) {
      throw new LaunchException("cannot tell where Coda is installed: " + e.getMessage(), e);
    }
  }

  /** The jar with the agent and the API, {@code coda.jar}. */
  Path runtime() {
    return jar("mpj-runtime", "coda.jar");
  }

  /** The jar of the coda command. */
  Path command() {
    return jar("tools/cli", "coda-cli.jar");
  }

  Path starter() {
    return jar("tools/cli", "cli-starter.jar");
  }

  Path examples() {
    return jar("examples", "coda-examples.jar");
  }

  MpjHome mpj() {
    return MpjHome.find(System.getenv(), root.resolve(".mpj/home"));
  }

  /** Where MPJ's own build, and in a checkout scripts/setup-native-mpi, put JNI libraries. */
  List<Path> nativeLibraries() {
    return List.of(mpj().directory().resolve("lib"), root.resolve(".tools/native-mpi/lib"));
  }

  private Path jar(String module, String name) {
    Path file = (installed ? root : root.resolve(module).resolve("target")).resolve(name);
    if (!Files.isRegularFile(file)) {
      String remedy = installed ? "Unpack Coda's archive again." : "Use bin/coda, which builds it.";
      throw new LaunchException(file + " is missing. " + remedy);
    }
    return file;
  }
}
