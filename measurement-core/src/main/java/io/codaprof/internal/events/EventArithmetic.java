package io.codaprof.internal.events;

/** Arithmetic that keeps two longs exact, and makes a double of anything else. */
final class EventArithmetic {
  private EventArithmetic() {}

  static Number plus(Number a, Number b) {
    return EventGroup.Operator.SUM.apply(a, b);
  }

  static Number minus(Number a, Number b) {
    if (a instanceof Long x && b instanceof Long y) {
      return x - y;
    }
    return a.doubleValue() - b.doubleValue();
  }
}
