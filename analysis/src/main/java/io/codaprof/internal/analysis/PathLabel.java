package io.codaprof.internal.analysis;

import io.codaprof.analysis.CallPath;
import java.util.StringJoiner;

/** What tells a call path from its siblings. */
public final class PathLabel {
  private PathLabel() {}

  /** The region's name, with parameters as in {@code solve [level=2]}. */
  public static String of(CallPath path) {
    StringJoiner parameters = new StringJoiner(", ", " [", "]").setEmptyValue("");
    path.parameters().forEach((key, value) -> parameters.add(key + "=" + value));
    return path.region().name() + parameters;
  }
}
