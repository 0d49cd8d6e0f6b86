package io.codaprof.internal.cli;

import io.codaprof.internal.cli.launcher.LaunchException;
import io.codaprof.internal.cli.launcher.MpjHome;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where Coda's files are. No other class knows. */
final class Layout {
  private final Path checkout;

  private Layout(Path checkout) {
    this.checkout = checkout;
  }

  /** The layout around the running code, which is {@code cli/target/coda-cli.jar}. */
  static Layout find() {
    try {
      Path self = Path.of(Layout.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return new Layout(self.resolve("../../..").normalize());
    } catch (URISyntaxException e) {
      throw new LaunchException("cannot tell where Coda is installed: " + e.getMessage(), e);
    }
  }

  /** {@code coda.jar}. */
  Path runtime() {
    return built("mpj-runtime/target/coda.jar");
  }

  Path starter() {
    return built("cli/target/cli-starter.jar");
  }

  Path examples() {
    return built("examples/target/coda-examples.jar");
  }

  MpjHome mpj() {
    return MpjHome.find(System.getenv(), checkout.resolve(".mpj/home"));
  }

  private Path built(String relative) {
    Path file = checkout.resolve(relative);
    if (!Files.isRegularFile(file)) {
      throw new LaunchException(file + " is missing. Use bin/coda, which builds it.");
    }
    return file;
  }
}
