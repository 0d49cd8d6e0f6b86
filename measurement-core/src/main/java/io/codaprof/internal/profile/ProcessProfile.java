package io.codaprof.internal.profile;

import java.util.List;
import java.util.Map;

/**
 * Everything that one process measured, after its strategy. Nobody changes it once it is built.
 *
 * @param locations at least one
 * @param attributes facts about the process, such as its available processors
 */
public record ProcessProfile(
    List<MetricDef> metrics,
    CallPaths paths,
    List<Location> locations,
    Map<String, String> attributes) {

  public ProcessProfile {
    metrics = List.copyOf(metrics);
    locations = List.copyOf(locations);
    attributes = Attributes.sorted(attributes);
  }
}
