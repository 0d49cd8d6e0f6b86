package io.codaprof.compatibility;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Lists what a release gave and today's result lacks or has changed. Additions are allowed. */
final class Differences {
  /** Text for people, and the writer's version. These keys must stay, but not their values. */
  private static final Set<String> FREE_VALUES =
      Set.of(
          "text",
          "culprit",
          "problem",
          "display_name",
          "prediction_caveat",
          "Creator",
          "Coda::format",
          "Coda::prediction.caveat",
          "Coda::prediction.description");

  /** Scripts test these, so they count even where other values do not. */
  private static final Set<String> FIXED_VALUES = Set.of("status", "format", "version");

  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?(E-?\\d+)?");

  /** Allows for another order of summation. */
  private static final double RELATIVE_ROUNDING = 1e-10;

  private static final double ABSOLUTE_ROUNDING = 1e-14;

  private Differences() {}

  static List<String> of(String check, JsonNode then, JsonNode now) {
    return compare("", then, now, !check.matches("\\w+ keys: .*"));
  }

  private static List<String> compare(String place, JsonNode then, JsonNode now, boolean values) {
    List<String> found = new ArrayList<>();
    if (then.isObject() && now.isObject()) {
      for (var entry : then.properties()) {
        String key = entry.getKey();
        if (!now.has(key)) {
          found.add(place + "/" + key + " is gone");
        } else {
          boolean counts = FIXED_VALUES.contains(key) || (values && !FREE_VALUES.contains(key));
          found.addAll(compare(place + "/" + key, entry.getValue(), now.get(key), counts));
        }
      }
    } else if (then.isArray() && now.isArray()) {
      if (then.path(0).isObject()) {
        found.addAll(compareRows(place, then, now, values));
      } else if (values && then.size() != now.size()) {
        found.add(changed(place, then, now));
      } else if (values) {
        for (int i = 0; i < then.size(); i++) {
          found.addAll(compare(place + "/" + i, then.get(i), now.get(i), true));
        }
      }
    } else if (then.isContainerNode() || (values && !same(then, now))) {
      found.add(changed(place, then, now));
    }
    return found;
  }

  /** Each row needs a match of its own, anywhere. One without is set against the most similar. */
  private static List<String> compareRows(
      String place, JsonNode then, JsonNode now, boolean values) {
    List<JsonNode> unmatched = new ArrayList<>(now.valueStream().toList());
    List<String> found = new ArrayList<>();
    for (int i = 0; i < then.size(); i++) {
      String row = place + "/" + i;
      JsonNode wanted = then.get(i);
      List<List<String>> candidates =
          unmatched.stream().map(each -> compare(row, wanted, each, values)).toList();
      int match = candidates.indexOf(List.<String>of());
      if (match < 0) {
        found.addAll(
            candidates.stream()
                .min(Comparator.comparingInt(List::size))
                .orElse(List.of(row + " is gone")));
      } else if (values) {
        unmatched.remove(match);
      }
    }
    return found;
  }

  private static boolean same(JsonNode then, JsonNode now) {
    if (then.getNodeType() != now.getNodeType()) {
      return false;
    }
    if (then.equals(now)) {
      return true;
    }
    // The numbers of CSV are text.
    return NUMBER.matcher(then.asText()).matches()
        && NUMBER.matcher(now.asText()).matches()
        && Math.abs(then.asDouble() - now.asDouble())
            <= ABSOLUTE_ROUNDING + RELATIVE_ROUNDING * Math.abs(then.asDouble());
  }

  private static String changed(String place, JsonNode then, JsonNode now) {
    return place + " was " + then + " and is " + now;
  }
}
