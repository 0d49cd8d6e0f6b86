package io.codaprof.internal.cli;

import io.codaprof.internal.profile.Aggregation;
import java.util.Arrays;
import java.util.Iterator;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a strategy from the command line, and lists the names for help and completion. */
final class StrategyName implements ITypeConverter<Aggregation>, Iterable<String> {
  @Override
  public Aggregation convert(String text) {
    return Aggregation.named(text)
        .orElseThrow(
            () ->
                new TypeConversionException(
                    "'" + text + "' is no strategy; use one of " + String.join(", ", this)));
  }

  @Override
  public Iterator<String> iterator() {
    return Arrays.stream(Aggregation.values()).map(Aggregation::keyword).iterator();
  }
}
