package io.codaprof.internal.profile;

/** A key and value that tell two calls of one region from one caller apart. */
public record Parameter(String key, String value, boolean numeric)
    implements Comparable<Parameter> {
  @Override
  public int compareTo(Parameter other) {
    int order = key.compareTo(other.key);
    order = order != 0 ? order : value.compareTo(other.value);
    return order != 0 ? order : Boolean.compare(numeric, other.numeric);
  }
}
