package io.codaprof.internal.cli;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The form of a report on a model. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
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

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}. The default is the ending of -o, or text.")
  Optional<Format> stated = Optional.empty();

  Format of(OutputOption output) {
    return stated.orElseGet(() -> byEnding(spec, output, Format.values()));
  }

  /** The format that the ending of the output's name stands for, or else the first. */
  static <F> F byEnding(CommandSpec spec, OutputOption output, F[] formats) {
    String name = String.valueOf(output.file).toLowerCase(Locale.ROOT);
    Optional<F> named = Arrays.stream(formats).filter(each -> name.endsWith("." + each)).findAny();
    Failures.require(
        spec,
        named.isPresent() || !name.matches("(?s).*\\.(svg|png|jpe?g|pdf|html|csv)"),
        "The ending of %s names none of the formats %s. Choose another"
            .formatted(output.file, Arrays.toString(formats)));
    return named.orElse(formats[0]);
  }
}
