package io.codaprof.internal.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Debian's PAPI, as installed or as {@code scripts/setup-tools} unpacks it. */
public final class InstalledPapi {
  private static final String LIBRARIES =
      "usr/lib/" + System.getProperty("os.arch").replace("amd64", "x86_64") + "-linux-gnu/";

  private InstalledPapi() {}

  /** The directory of its libraries. Without PAPI, these methods skip the test. */
  public static Path libraries() {
    return find(LIBRARIES + "libpapi.a").resolveSibling(".");
  }

  public static Path sde() {
    return find(LIBRARIES + "libsde.so.1.0");
  }

  public static Path headers() {
    return find("usr/include/sde_lib.h").resolveSibling(".");
  }

  private static Path find(String file) {
    Path unpacked = Prerequisites.checkout().resolve(".tools/debian").resolve(file);
    Path found = Files.exists(unpacked) ? unpacked : Path.of("/" + file);
    Prerequisites.require(Files.exists(found), "PAPI, which scripts/setup-tools provides");
    return found;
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
