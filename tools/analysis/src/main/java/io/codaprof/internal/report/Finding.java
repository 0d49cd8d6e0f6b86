package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.Location;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Something that a reader should know, in sentences, with the place to look at.
 *
 * @param text holds the file's names as they are, so escape it for its destination
 */
public record Finding(Kind kind, String text, Optional<CallPath> path, List<Location> locations) {
  /** The names are part of the JSON format, in lower case. */
  public enum Kind {
    COSTLIEST_REGION,
    RANK_IMBALANCE,
    THREAD_IMBALANCE,
    IDLE_WORKERS,
    WAITING,
    STARTUP,
    TRAP,
    OUTLIER,
    /** A limit of the measurement or the file. */
    CAVEAT
  }

  Finding(Kind kind, String text) {
    this(kind, text, Optional.empty(), List.of());
  }

  /** A finding about a region, pointing at its costliest call path. */
  static Finding at(Kind kind, String text, PathGroup region, Totals totals) {
    Optional<CallPath> path = region.paths().stream().max(Comparator.comparingDouble(totals::own));
    return new Finding(kind, text, path, List.of());
  }
}
