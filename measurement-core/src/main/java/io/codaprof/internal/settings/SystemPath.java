package io.codaprof.internal.settings;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The levels between the machine and a node, outermost first. */
public record SystemPath(List<Step> steps) {
  /** One level, such as the rack r12. */
  public record Step(String className, String name) {}

  /** Reads {@code row=a/rack=r12}; a name alone is a group. Null if a part is blank. */
  static @Nullable SystemPath parse(String text) {
    List<Step> steps = new ArrayList<>();
    for (String part : text.isEmpty() ? new String[0] : text.split("/", -1)) {
      int equals = part.indexOf('=');
      String className = equals < 0 ? "group" : part.substring(0, equals).strip();
      String name = part.substring(equals + 1).strip();
      if (className.isEmpty() || name.isEmpty()) {
        return null;
      }
      steps.add(new Step(className, name));
    }
    return new SystemPath(List.copyOf(steps));
  }
}
