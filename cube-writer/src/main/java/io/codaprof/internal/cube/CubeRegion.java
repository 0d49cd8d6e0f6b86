package io.codaprof.internal.cube;

import java.util.Map;

/**
 * A piece of code that call paths lead to.
 *
 * @param mangledName a name that tells overloads apart; the name itself if there is none
 * @param file the source file, or empty
 * @param beginLine the first line, or -1
 */
public record CubeRegion(
    String name,
    String mangledName,
    String paradigm,
    String role,
    String file,
    int beginLine,
    int endLine,
    Map<String, String> attributes) {

  public CubeRegion {
    attributes = Map.copyOf(attributes);
  }

  /** A region without source position or attributes. */
  public static CubeRegion of(String name, String paradigm, String role) {
    return new CubeRegion(name, name, paradigm, role, "", -1, -1, Map.of());
  }
}
