package io.codaprof.internal.settings;

import io.codaprof.internal.profile.MetricDef;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event that is to become a metric.
 *
 * @param threshold the growth that one sample stands for, or 0 for no samples
 */
public record MetricRequest(String event, double threshold) {
  /** Whether PAPI counts the event. */
  public boolean isCounter() {
    return !event.startsWith("jvm:::") && !event.startsWith("sde:::");
  }

  /** Null if the text is no list of {@code name} and {@code name@N}, or gives an event two Ns. */
  static @Nullable List<MetricRequest> parseAll(String text) {
    if (text.isEmpty()) {
      return List.of();
    }
    Map<String, MetricRequest> requests = new LinkedHashMap<>();
    for (String part : text.split(",", -1)) {
      if (part.isBlank()) {
        continue;
      }
      MetricRequest request = parse(part);
      if (request == null) {
        return null;
      }
      MetricRequest known = requests.get(request.event);
      if (known == null || known.threshold == 0) {
        requests.put(request.event, request);
      } else if (request.threshold != 0 && request.threshold != known.threshold) {
        return null;
      }
    }
    return requests.isEmpty() ? null : List.copyOf(requests.values());
  }

  private static @Nullable MetricRequest parse(String part) {
    int at = part.indexOf('@');
    String event = (at < 0 ? part : part.substring(0, at)).strip();
    if (!MetricDef.isEvent(event) || event.matches("(jvm|sde)::?[^:].*")) {
      return null;
    }
    if (at < 0) {
      return new MetricRequest(event, 0);
    }
    // No BigDecimal: on JDK 25 it sets up the common pool before the program can size it.
    String number = part.substring(at + 1).strip();
    if (!number.matches("\\+?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?")) {
      return null;
    }
    double threshold = Double.parseDouble(number);
    return threshold > 0 && Double.isFinite(threshold) ? new MetricRequest(event, threshold) : null;
  }
}
