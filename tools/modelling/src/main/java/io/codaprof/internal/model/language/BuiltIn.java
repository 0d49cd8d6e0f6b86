package io.codaprof.internal.model.language;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The functions that every model has, unless it defines the name itself. */
public enum BuiltIn {
  ABS(1),
  CEIL(1),
  EXP(1),
  FLOOR(1),
  /** The second argument if the first is not 0, else the third. Only that one is evaluated. */
  IF(3),
  LN(1),
  LOG10(1),
  LOG2(1),
  MAX(BuiltIn.ANY),
  MIN(BuiltIn.ANY),
  SQRT(1);

  /** The count of a function that takes one argument or more. */
  static final int ANY = -1;

  final int arguments;

  BuiltIn(int arguments) {
    this.arguments = arguments;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static Optional<BuiltIn> named(String word) {
    return Arrays.stream(values()).filter(each -> each.word().equals(word)).findAny();
  }

  double apply(double[] x) {
    return switch (this) {
      case ABS -> Math.abs(x[0]);
      case CEIL -> Math.ceil(x[0]);
      case EXP -> StrictMath.exp(x[0]);
      case FLOOR -> Math.floor(x[0]);
      case IF -> x[0] != 0 ? x[1] : x[2];
      case LN -> StrictMath.log(x[0]);
      case LOG10 -> StrictMath.log10(x[0]);
      case LOG2 -> log2(x[0]);
      case MAX -> Arrays.stream(x).max().orElseThrow();
      case MIN -> Arrays.stream(x).min().orElseThrow();
      case SQRT -> Math.sqrt(x[0]);
    };
  }

  /** Exact for powers of two, so that ceil(log2(p)) counts rounds. */
  private static double log2(double x) {
    int exponent = Math.getExponent(x);
    return exponent + StrictMath.log(Math.scalb(x, -exponent)) / StrictMath.log(2);
  }
}
