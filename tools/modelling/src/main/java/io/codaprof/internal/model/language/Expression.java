package io.codaprof.internal.model.language;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Arithmetic on numbers and names. It can do nothing else. */
public sealed interface Expression {
  /** The operands or arguments. */
  List<Expression> parts();

  /** Text that parses to the same expression, up to the rounding of numbers. */
  String text();

  /** This expression and all inside it. */
  default Stream<Expression> all() {
    List<Expression> all = new ArrayList<>();
    addAll(this, all);
    return all.stream();
  }

  private static void addAll(Expression expression, List<Expression> all) {
    all.add(expression);
    for (Expression part : expression.parts()) {
      addAll(part, all);
    }
  }

  /** A number with six significant digits, the same in every locale. */
  static String numeral(double value) {
    boolean whole = value == Math.rint(value) && Math.abs(value) < 1e15;
    BigDecimal exact = BigDecimal.valueOf(value);
    BigDecimal rounded = (whole ? exact : exact.round(new MathContext(6))).stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    return whole || (exponent > -4 && exponent < 6)
        ? rounded.toPlainString()
        : rounded.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
  }

  /** A number. */
  record Constant(double value) implements Expression {
    @Override
    public List<Expression> parts() {
      return List.of();
    }

    @Override
    public String text() {
      return value < 0 ? "(" + numeral(value) + ")" : numeral(value);
    }
  }

  /**
   * A variable, or a call.
   *
   * @param called whether it was written with parentheses, which changes nothing else
   */
  record Reference(String name, List<Expression> parts, boolean called) implements Expression {
    @Override
    public String text() {
      StringJoiner call = new StringJoiner(", ", name + "(", ")");
      for (Expression part : parts) {
        call.add(part.text());
      }
      return called ? call.toString() : name;
    }
  }

  /** An operator between two operands. A negation is a subtraction from 0. */
  record Operation(Operator operator, Expression left, Expression right) implements Expression {
    @Override
    public List<Expression> parts() {
      return List.of(left, right);
    }

    @Override
    public String text() {
      int level = operator.level;
      boolean power = operator == Operator.POWER;
      return operand(left, power ? level + 1 : level)
          + (power ? "^" : " " + operator.symbol + " ")
          + operand(right, level + 1);
    }

    private static String operand(Expression operand, int leastLevel) {
      return operand instanceof Operation inner && inner.operator.level < leastLevel
          ? "(" + operand.text() + ")"
          : operand.text();
    }
  }
}
