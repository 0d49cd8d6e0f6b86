package io.codaprof.internal.analysis;

import io.codaprof.analysis.CallPath;
import java.util.StringJoiner;

/** What tells a call path from its siblings. */
public final class PathLabel {
  private PathLabel() {}

  /** The region's name, with parameters as in {@code solve [level=2]}. */
  public static String of(CallPath path) {
    return path.region().name()
        + (path.parameters().isEmpty() ? "" : " [" + parameters(path) + "]");
  }

  /** The path's parameters, as in {@code level=2, side=left}. */
  public static String parameters(CallPath path) {
    StringJoiner parameters = new StringJoiner(", ");
    path.parameters().forEach((key, value) -> parameters.add(key + "=" + value));
    return parameters.toString();
  }
}
