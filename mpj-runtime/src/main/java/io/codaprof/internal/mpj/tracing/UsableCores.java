package io.codaprof.internal.mpj.tracing;

import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.trace.Header;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The cores that a rank may use, by which a replay knows which ranks shared them. */
final class UsableCores {
  private static final String FIELD = "Cpus_allowed_list:";

  private UsableCores() {}

  static void addTo(Map<String, String> attributes) {
    attributes.put(
        Attributes.AVAILABLE_PROCESSORS,
        Integer.toString(Runtime.getRuntime().availableProcessors()));
    try {
      for (String line :
          Files.readAllLines(Path.of("/proc/self/status"), StandardCharsets.ISO_8859_1)) {
        if (line.startsWith(FIELD)) {
          attributes.put(Header.CORES, line.substring(FIELD.length()).strip());
        }
      }
    } catch (IOException | SecurityException notLinux) {
      // Then the ranks of a node are taken to share all its cores.
    }
  }
}
