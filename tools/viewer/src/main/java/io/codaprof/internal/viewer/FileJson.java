package io.codaprof.internal.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Instance;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A file without its values, as JSON for the page. {@code types.js} describes each field. */
record FileJson(
    int version,
    String title,
    Map<String, String> attributes,
    String firstMetric,
    List<MetricInfo> metrics,
    List<RegionInfo> regions,
    List<PathInfo> callPaths,
    List<Integer> roots,
    List<NodeInfo> systemNodes,
    List<ProcessInfo> processes,
    List<LocationInfo> locations,
    List<FindingInfo> findings,
    Map<String, JsonElement> reports,
    @Nullable ComparisonInfo comparison) {
  static final int VERSION = 1;
  static final int NO_PARENT = -1;

  record MetricInfo(
      String name,
      String displayName,
      String unit,
      String description,
      String kind,
      int parent,
      boolean alongTree,
      boolean signed,
      @Nullable String estimate,
      @Nullable String problem) {}

  record RegionInfo(
      String name, String activity, String file, int line, Map<String, String> attributes) {
    static RegionInfo of(CodeRegion region) {
      return new RegionInfo(
          region.name(),
          Activity.of(region).name().toLowerCase(Locale.ROOT),
          region.sourceFile(),
          region.beginLine(),
          region.attributes());
    }
  }

  record PathInfo(
      int parent,
      List<Integer> children,
      int region,
      List<List<String>> parameters,
      @Nullable String only) {}

  record NodeInfo(String name, String level, int parent) {}

  record ProcessInfo(
      String name, int rank, int node, List<Integer> locations, Map<String, String> attributes) {}

  record LocationInfo(String name, int process, long threads, Map<String, String> attributes) {}

  record FindingInfo(
      String text,
      @Nullable String kind,
      @Nullable String title,
      @Nullable String facts,
      @Nullable String remedy,
      @Nullable String difference,
      @Nullable Double saving,
      @Nullable String metric,
      @Nullable Integer callPath,
      List<Integer> otherPaths,
      boolean withCallees,
      List<Integer> locations,
      List<String> charts,
      @Nullable Instance worst) {
    /** A sentence of a comparison, or with a call path one of its changes. */
    static FindingInfo ofComparison(
        String text,
        @Nullable String title,
        @Nullable String facts,
        @Nullable String metric,
        @Nullable Integer callPath) {
      return new FindingInfo(
          text, null, title, facts, null, null, null, metric, callPath, List.of(), false, List.of(),
          List.of(), null);
    }
  }

  record ComparisonInfo(String a, String b, String basis, boolean sums) {}

  static List<List<String>> parameters(CallPath path) {
    return path.parameters().entrySet().stream()
        .map(each -> List.of(each.getKey(), each.getValue()))
        .toList();
  }

  byte[] json() {
    return new Gson().toJson(this).getBytes(UTF_8);
  }
}
