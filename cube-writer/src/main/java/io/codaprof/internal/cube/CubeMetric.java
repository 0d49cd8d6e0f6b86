package io.codaprof.internal.cube;

/**
 * Something that is measured for each call path and location.
 *
 * @param name what tools and formulas know it by, such as {@code time}
 * @param unit such as {@code sec}, {@code occ} or {@code bytes}
 */
public record CubeMetric(
    String name,
    String displayName,
    ValueType type,
    RowOrder order,
    String unit,
    String description) {

  public CubeMetric {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("a metric needs a name");
    }
    if (type.bytes() < Long.BYTES) {
      throw new IllegalArgumentException("metric " + name + " cannot be written as " + type);
    }
    if (order == RowOrder.INCLUSIVE && !type.isSummed()) {
      throw new IllegalArgumentException(
          "metric " + name + " must be EXCLUSIVE: readers drop an INCLUSIVE one of type " + type);
    }
  }

  /** A metric that is shown under its name and has no description. */
  public static CubeMetric of(String name, ValueType type, RowOrder order, String unit) {
    return new CubeMetric(name, name, type, order, unit, "");
  }
}
