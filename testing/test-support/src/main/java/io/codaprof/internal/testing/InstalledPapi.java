package io.codaprof.internal.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Debian's PAPI, as installed or as {@code scripts/setup-tools} unpacks it. */
public final class InstalledPapi {
  private InstalledPapi() {}

  /** The directory of its libraries. Without one, the test is skipped. */
  public static Path libraries() {
    String below = "usr/lib/" + System.getProperty("os.arch").replace("amd64", "x86_64");
    Path unpacked = Prerequisites.checkout().resolve(".tools/debian/" + below + "-linux-gnu");
    Path directory =
        Files.exists(unpacked.resolve("libsde.a")) ? unpacked : Path.of("/" + below + "-linux-gnu");
    Prerequisites.require(
        Files.exists(directory.resolve("libsde.a")), "PAPI, which scripts/setup-tools provides");
    return directory;
  }

  /** Skips the test where Linux lets no ordinary user count. */
  public static void requireCounting() {
    Path setting = Path.of("/proc/sys/kernel/perf_event_paranoid");
    try {
      List<String> level = Files.exists(setting) ? Files.readAllLines(setting) : List.of("3");
      Prerequisites.require(
          Integer.parseInt(level.get(0)) <= 2, "kernel.perf_event_paranoid of at most 2");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
