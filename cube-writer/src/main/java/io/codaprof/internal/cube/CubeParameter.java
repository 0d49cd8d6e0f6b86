package io.codaprof.internal.cube;

/** A value that tells apart call paths with the same parent and region. */
public record CubeParameter(String key, String value, boolean numeric) {

  public CubeParameter {
    if (numeric) {
      try {
        value = Long.toString(Long.parseLong(value));
      } catch (NumberFormatException e) {
        throw new IllegalArgumentException(
            "parameter " + key + " is numeric, so it must be an integer, not " + value, e);
      }
    }
  }

  public static CubeParameter of(String key, long value) {
    return new CubeParameter(key, Long.toString(value), true);
  }

  public static CubeParameter of(String key, String value) {
    return new CubeParameter(key, value, false);
  }
}
