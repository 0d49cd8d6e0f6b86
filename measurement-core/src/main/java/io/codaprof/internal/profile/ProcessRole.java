package io.codaprof.internal.profile;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Why a process is in a file that keeps only some in full. */
public enum ProcessRole {
  /** The lowest rank, which is always kept. */
  ROOT,
  /** Among the nearest to its cluster's centre. */
  REPRESENTATIVE,
  /** Among the farthest from any usual behaviour. */
  OUTLIER,
  /** The sum of the members of one cluster that are not kept. */
  AGGREGATED;

  /** The value of {@link Attributes#ROLE}. */
  public String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The role that the attributes of a process state, if any. */
  public static Optional<ProcessRole> in(Map<String, String> attributes) {
    for (ProcessRole each : values()) {
      if (each.keyword().equals(attributes.get(Attributes.ROLE))) {
        return Optional.of(each);
      }
    }
    return Optional.empty();
  }
}
