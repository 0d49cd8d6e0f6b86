package io.codaprof.internal.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The form of a report on a model. */
final class ModelFormatOption {
  enum Format {
    TEXT,
    JSON,
    SVG;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}. The default is the ending of -o, or text.")
  Optional<Format> stated = Optional.empty();

  Format of(OutputOption output) {
    String name = Optional.ofNullable(output.file).map(Path::toString).orElse("");
    return stated.orElse(
        Arrays.stream(Format.values())
            .filter(each -> name.toLowerCase(Locale.ROOT).endsWith("." + each))
            .findAny()
            .orElse(Format.TEXT));
  }
}
