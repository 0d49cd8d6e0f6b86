package io.codaprof.internal.analysis;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.MessageText;
import io.codaprof.internal.profile.Attributes;
import java.util.Map;
import java.util.Optional;

/** What a recovered profile says about itself. */
public final class Partial {
  private Partial() {}

  public static boolean is(CubeFile file) {
    return "true".equals(file.attributes().get(Attributes.PARTIAL));
  }

  /** A sentence for every command that shows the file's numbers, if the file is partial. */
  public static Optional<String> notice(CubeFile file) {
    return is(file) ? Optional.of(notice(file.path(), file.attributes())) : Optional.empty();
  }

  public static String notice(Object file, Map<String, String> attributes) {
    String lacks = attributes.get(Analysed.LACKS);
    if (lacks != null) {
      return MessageText.printable("%s is partial. %s".formatted(file, lacks));
    }
    String missing = attributes.getOrDefault(Attributes.MISSING_RANKS, "");
    String ranks =
        missing.isEmpty()
            ? "no rank is missing"
            : (missing.matches("\\d+") ? "rank %s is missing" : "ranks %s are missing")
                .formatted(missing);
    return MessageText.printable(
        "%s is partial: each rank ends at its last snapshot, and %s.".formatted(file, ranks));
  }
}
