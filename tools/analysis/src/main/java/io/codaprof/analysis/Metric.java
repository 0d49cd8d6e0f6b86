package io.codaprof.analysis;

import java.util.List;
import java.util.Optional;

/** Something measured for each call path and location. */
public interface Metric {
  /** What a cell is, and how two cells merge. */
  enum Kind {
    INTEGER_SUM,
    REAL_SUM,
    MINIMUM,
    MAXIMUM,
    TUPLE,
    /** A formula or a type that Coda cannot evaluate. */
    UNSUPPORTED;

    public boolean isSum() {
      return this == INTEGER_SUM || this == REAL_SUM;
    }
  }

  /** The unique name, such as {@code time}. */
  String name();

  String displayName();

  String unit();

  String description();

  Kind kind();

  /** Why the metric cannot be evaluated; present exactly for {@link Kind#UNSUPPORTED}. */
  Optional<String> problem();

  Optional<Metric> parent();

  /** The metrics that are parts of this one. Its values already contain theirs. */
  List<Metric> children();
}
