package io.codaprof.internal.selection;

import io.codaprof.internal.profile.Inferred;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Merges the attributes that sampling gives processes. Decimal sums do not depend on the order. */
final class SamplingFacts {
  /** As many as a single process has. */
  static final int STORED_LINES = 24;

  /** Bounds a message. A line that is not among so many of a part of the sum is lost. */
  static final int CARRIED_LINES = 1024;

  private final Map<String, BigDecimal> numbers = new TreeMap<>();

  /** Seconds, by a line's number and method. */
  private final Map<String, BigDecimal> lines = new TreeMap<>();

  private @Nullable Boolean stacks;

  void add(Map<String, String> attributes) {
    attributes.forEach(
        (key, text) -> {
          if (key.startsWith(Inferred.JVM_PREFIX)) {
            number(text).ifPresent(value -> numbers.merge(key, value, BigDecimal::add));
          } else if (key.equals(Inferred.INTERVAL)) {
            number(text).ifPresent(value -> numbers.merge(key, value, BigDecimal::max));
          } else if (key.equals(Inferred.STACKS)) {
            stacks = Boolean.TRUE.equals(stacks) || Boolean.parseBoolean(text);
          } else if (key.startsWith(Inferred.HOT_LINE_PREFIX) && text.contains(" ")) {
            String[] parts = text.split(" ", 2);
            number(parts[0]).ifPresent(value -> lines.merge(parts[1], value, BigDecimal::add));
          }
        });
  }

  /** The attributes of the sum, with so many of the hottest lines. */
  Map<String, String> attributes(int mostLines) {
    Map<String, String> attributes = new TreeMap<>();
    numbers.forEach((key, value) -> attributes.put(key, text(value)));
    if (stacks != null) {
      attributes.put(Inferred.STACKS, stacks.toString());
    }
    List<Map.Entry<String, BigDecimal>> hottest = new ArrayList<>(lines.entrySet());
    hottest.sort(Map.Entry.<String, BigDecimal>comparingByValue().reversed());
    for (int i = 0; i < Math.min(mostLines, hottest.size()); i++) {
      attributes.put(
          Inferred.HOT_LINE_PREFIX + i,
          text(hottest.get(i).getValue()) + " " + hottest.get(i).getKey());
    }
    return attributes;
  }

  /** By way of a double, which bounds the exponent that a file may state. */
  private static Optional<BigDecimal> number(String text) {
    try {
      return Optional.of(BigDecimal.valueOf(Double.parseDouble(text)));
    } catch (NumberFormatException notFinite) {
      return Optional.empty();
    }
  }

  private static String text(BigDecimal value) {
    return value.stripTrailingZeros().toPlainString();
  }
}
