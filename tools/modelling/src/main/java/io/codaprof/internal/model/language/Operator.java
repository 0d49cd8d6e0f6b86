package io.codaprof.internal.model.language;

import java.util.Arrays;
import java.util.Optional;

/** The binary operators. A comparison gives 1 or 0. */
public enum Operator {
  EQUAL("==", 0),
  UNEQUAL("!=", 0),
  LESS("<", 1),
  AT_MOST("<=", 1),
  GREATER(">", 1),
  AT_LEAST(">=", 1),
  PLUS("+", 2),
  MINUS("-", 2),
  TIMES("*", 3),
  DIVIDED("/", 3),
  REMAINDER("%", 3),
  POWER("^", 4);

  final String symbol;

  /** The precedence: a higher level binds more tightly. */
  final int level;

  Operator(String symbol, int level) {
    this.symbol = symbol;
    this.level = level;
  }

  static Optional<Operator> written(String symbol) {
    return Arrays.stream(values()).filter(each -> each.symbol.equals(symbol)).findAny();
  }

  double apply(double a, double b) {
    return switch (this) {
      case EQUAL -> a == b ? 1 : 0;
      case UNEQUAL -> a != b ? 1 : 0;
      case LESS -> a < b ? 1 : 0;
      case AT_MOST -> a <= b ? 1 : 0;
      case GREATER -> a > b ? 1 : 0;
      case AT_LEAST -> a >= b ? 1 : 0;
      case PLUS -> a + b;
      case MINUS -> a - b;
      case TIMES -> a * b;
      case DIVIDED -> a / b;
      case REMAINDER -> a % b;
      case POWER -> StrictMath.pow(a, b);
    };
  }
}
