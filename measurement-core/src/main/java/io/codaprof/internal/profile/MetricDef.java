package io.codaprof.internal.profile;

import java.util.List;

/** Something measured per call path and location. Its identity is its name. */
public record MetricDef(
    String name, String displayName, String unit, String description, Kind kind) {

  /** The type of a cell and how two cells merge. */
  public enum Kind {
    LONG_SUM(0),
    DOUBLE_SUM(0),
    DOUBLE_MIN(bits(Double.MAX_VALUE)),
    DOUBLE_MAX(bits(-Double.MAX_VALUE)),
    /** A count as a long, then minimum, maximum, sum and sum of squares as doubles. */
    TUPLE(0, bits(Double.MAX_VALUE), bits(-Double.MAX_VALUE), 0, 0);

    @SuppressWarnings("ImmutableEnumChecker") // Never handed out.
    private final long[] neutral;

    Kind(long... neutral) {
      this.neutral = neutral;
    }

    /** How many 64-bit words one cell takes. */
    public int words() {
      return neutral.length;
    }

    /** One word of the cell that changes nothing in a merge. */
    public long neutral(int word) {
      return neutral[word];
    }

    public boolean isSum() {
      return this == LONG_SUM || this == DOUBLE_SUM;
    }

    private static long bits(double value) {
      return Double.doubleToRawLongBits(value);
    }
  }

  public static final MetricDef VISITS =
      new MetricDef(
          "visits", "Visits", "occ", "How often the call path was entered", Kind.LONG_SUM);
  public static final MetricDef TIME =
      new MetricDef("time", "Time", "sec", "Wall-clock time, summed over threads", Kind.DOUBLE_SUM);
  public static final MetricDef MIN_TIME =
      new MetricDef(
          "min_time", "Minimum time", "sec", "The shortest visit, with callees", Kind.DOUBLE_MIN);
  public static final MetricDef MAX_TIME =
      new MetricDef(
          "max_time", "Maximum time", "sec", "The longest visit, with callees", Kind.DOUBLE_MAX);
  public static final MetricDef BYTES_SENT =
      new MetricDef("bytes_sent", "Bytes sent", "bytes", "Payload sent over MPI", Kind.LONG_SUM);
  public static final MetricDef BYTES_RECEIVED =
      new MetricDef(
          "bytes_received", "Bytes received", "bytes", "Payload received over MPI", Kind.LONG_SUM);

  /** What the recorder measures, in the order of its columns and of the file. */
  public static final List<MetricDef> RECORDED =
      List.of(VISITS, TIME, MIN_TIME, MAX_TIME, BYTES_SENT, BYTES_RECEIVED);

  /** Added by every strategy but {@code none}. It must never be summed along the call tree. */
  public static final MetricDef NUM_THREADS =
      new MetricDef(
          "num_threads",
          "Threads",
          "occ",
          "How many threads of the location visited the call path",
          Kind.LONG_SUM);

  /**
   * Whether the name is an event's: {@code jvm:::gc_time}, {@code perf::CS}, {@code PAPI_BR_CN}.
   */
  public static boolean isEvent(String name) {
    return name.matches("\\S+::\\S*[^\\s:]|[A-Z][A-Z0-9_.-]+(:\\S+)?");
  }

  /** Whether the unit is a quotient, such as {@code bytes/sec}, whose values have no sum. */
  public static boolean isRate(String unit) {
    return unit.contains("/") || unit.equals("%") || unit.endsWith("Hz");
  }

  /** The place of the metric with this name in the list, or -1. */
  public static int indexOf(List<MetricDef> metrics, String name) {
    for (int i = 0; i < metrics.size(); i++) {
      if (metrics.get(i).name.equals(name)) {
        return i;
      }
    }
    return -1;
  }
}
