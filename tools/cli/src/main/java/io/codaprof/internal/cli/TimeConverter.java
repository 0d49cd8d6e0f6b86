package io.codaprof.internal.cli;

import io.codaprof.internal.settings.TypedAmount;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** An option's time, in seconds. Each subclass is named after what a plain number counts. */
abstract class TimeConverter implements ITypeConverter<Double> {
  private final double plain;

  private TimeConverter(double plain) {
    this.plain = plain;
  }

  @Override
  public Double convert(String text) {
    double seconds = TypedAmount.of(text).seconds(plain);
    if (!Double.isFinite(seconds)) {
      throw new TypeConversionException(
          "'" + text + "' is not a time of at least 0, such as 0.5, 20us or 1.5s");
    }
    return seconds;
  }

  static final class Seconds extends TimeConverter {
    Seconds() {
      super(1);
    }
  }

  static final class Microseconds extends TimeConverter {
    Microseconds() {
      super(1e-6);
    }
  }

  static final class Nanoseconds extends TimeConverter {
    Nanoseconds() {
      super(1e-9);
    }
  }
}
