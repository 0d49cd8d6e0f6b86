package io.codaprof.internal.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The PAPI that {@code scripts/setup-tools} provides, or else Debian's installed one. */
public final class InstalledPapi {
  private static final String DEBIAN_LIBRARIES =
      "usr/lib/" + System.getProperty("os.arch").replace("amd64", "x86_64") + "-linux-gnu/";

  private InstalledPapi() {}

  /** The directory of its libraries. Without PAPI, these methods skip the test. */
  public static Path libraries() {
    return find("lib/libpapi.so", DEBIAN_LIBRARIES + "libpapi.a").resolveSibling(".");
  }

  public static Path sde() {
    return find("lib/libsde.so.1.0", DEBIAN_LIBRARIES + "libsde.so.1.0");
  }

  public static Path headers() {
    return find("include/sde_lib.h", "usr/include/sde_lib.h").resolveSibling(".");
  }

  private static Path find(String ofCondaForge, String ofDebian) {
    Path tools = Prerequisites.checkout().resolve(".tools");
    Optional<Path> found =
        Stream.of(
                tools.resolve("papi").resolve(ofCondaForge),
                tools.resolve("debian").resolve(ofDebian),
                Path.of("/" + ofDebian))
            .filter(Files::exists)
            .findFirst();
    Prerequisites.require(found.isPresent(), "PAPI, which scripts/setup-tools provides");
    return found.orElseThrow();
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
