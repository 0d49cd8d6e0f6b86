package io.codaprof.internal.profile;

import java.util.ArrayList;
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
    List<ProfileLocation> locations,
    Map<String, String> attributes) {

  public ProcessProfile {
    metrics = List.copyOf(metrics);
    locations = List.copyOf(locations);
    attributes = Attributes.sorted(attributes);
  }

  /** This profile with only these columns, which hold these metrics. */
  public ProcessProfile withColumns(List<Integer> kept, List<MetricDef> described) {
    List<ProfileLocation> narrowed = new ArrayList<>();
    for (ProfileLocation each : locations) {
      List<Column> columns = new ArrayList<>();
      for (int column : kept) {
        columns.add(each.values().column(column));
      }
      LocationValues values = new LocationValues(each.values().paths(), columns);
      narrowed.add(
          new ProfileLocation(each.name(), each.kind(), each.threads(), each.attributes(), values));
    }
    return new ProcessProfile(described, paths, narrowed, attributes);
  }
}
