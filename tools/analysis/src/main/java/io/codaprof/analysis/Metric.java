package io.codaprof.analysis;

import java.util.List;
import java.util.Optional;

/** Something measured for each call path and location. */
public interface Metric {
  /** What a cell is, and how two cells merge. */
  enum Kind {
    /** A whole number; cells add up. */
    INTEGER_SUM,
    /** A real number; cells add up. */
    REAL_SUM,
    /** The smaller cell is kept. */
    MINIMUM,
    /** The larger cell is kept. */
    MAXIMUM,
    /** Statistics, which merge as a {@link Tuple} does. */
    TUPLE,
    /** A formula or a type that Coda cannot evaluate. */
    UNSUPPORTED;

    /** Whether cells add up. */
    public boolean isSum() {
      return this == INTEGER_SUM || this == REAL_SUM;
    }
  }

  /** The unique name, such as {@code time}. */
  String name();

  /** The name to show, such as {@code Time}. */
  String displayName();

  /** The unit as the file spells it, such as {@code sec}. */
  String unit();

  /** The file's explanation of the metric. */
  String description();

  /** How its cells merge. */
  Kind kind();

  /** Why the metric cannot be evaluated; present exactly for {@link Kind#UNSUPPORTED}. */
  Optional<String> problem();

  /** The metric that this one is a part of. */
  Optional<Metric> parent();

  /** The metrics that are parts of this one. Its values already contain theirs. */
  List<Metric> children();
}
