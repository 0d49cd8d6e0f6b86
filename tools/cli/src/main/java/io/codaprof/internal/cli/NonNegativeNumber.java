package io.codaprof.internal.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** An option's number that is finite and not negative. */
final class NonNegativeNumber implements ITypeConverter<Double> {
  @Override
  public Double convert(String text) {
    if (!text.matches("(\\d{1,18}(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d{1,2})?")) {
      throw new TypeConversionException(
          "'" + text + "' is not a number of at least 0, such as 10 or 0.5, without a unit");
    }
    return Double.valueOf(text);
  }
}
