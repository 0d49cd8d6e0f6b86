package io.codaprof.internal.profile;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The names of the strategies. */
public enum Aggregation {
  NONE("cube4 default"),
  SUM("thread_sum"),
  SET("thread_tuple"),
  KEY("key_threads"),
  CALLPATH("cluster_threads calltree"),
  CLUSTER("cluster");

  private final String aliases;

  Aggregation(String aliases) {
    this.aliases = aliases;
  }

  public String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The strategy of this keyword or Score-P name, in any case and with blanks around it. */
  public static Optional<Aggregation> named(String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    for (Aggregation each : values()) {
      if (each.keyword().equals(word) || List.of(each.aliases.split(" ")).contains(word)) {
        return Optional.of(each);
      }
    }
    return Optional.empty();
  }
}
