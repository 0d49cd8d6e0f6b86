package io.codaprof.internal.finalization;

import io.codaprof.internal.Version;
import io.codaprof.internal.cube.CubeDefinitions;
import io.codaprof.internal.cube.CubeMetric;
import io.codaprof.internal.cube.CubeParameter;
import io.codaprof.internal.cube.CubeRegion;
import io.codaprof.internal.cube.RowOrder;
import io.codaprof.internal.cube.ValueType;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.unification.CanonicalTree;
import io.codaprof.internal.unification.Definitions;
import io.codaprof.internal.unification.MetricOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Puts unified definitions into CUBE's terms. All ids stay the same. */
final class FileDefinitions {
  private FileDefinitions() {}

  static CubeDefinitions of(Definitions definitions, ProfileTarget output) {
    CubeDefinitions cube = new CubeDefinitions();
    for (Map.Entry<String, String> each : output.attributes().entrySet()) {
      cube.attribute(each.getKey(), each.getValue());
    }
    cube.attribute("Creator", "Coda " + Version.NUMBER);
    cube.attribute(Attributes.FORMAT, Attributes.FORMAT_VERSION);
    cube.attribute(Attributes.AGGREGATION, output.aggregation().keyword());
    for (MetricDef metric : definitions.metrics()) {
      cube.addMetric(metric(metric));
    }
    CanonicalTree tree = definitions.tree();
    for (RegionDef region : tree.regions()) {
      cube.addRegion(region(region));
    }
    for (int path = 0; path < tree.size(); path++) {
      List<CubeParameter> parameters = new ArrayList<>();
      for (Parameter each : tree.parameters(path)) {
        parameters.add(parameter(each));
      }
      cube.addCallPath(tree.parent(path), tree.regionId(path), parameters);
    }
    return cube;
  }

  private static CubeMetric metric(MetricDef metric) {
    ValueType type = ValueType.of(metric.kind());
    RowOrder order = MetricOrder.isInclusive(metric) ? RowOrder.INCLUSIVE : RowOrder.EXCLUSIVE;
    return new CubeMetric(
        metric.name(), metric.displayName(), type, order, metric.unit(), metric.description());
  }

  private static CubeRegion region(RegionDef region) {
    return new CubeRegion(
        region.name(),
        region.name().concat(region.descriptor()),
        region.paradigm(),
        region.role(),
        region.file(),
        region.beginLine(),
        region.endLine(),
        region.attributes());
  }

  private static CubeParameter parameter(Parameter parameter) {
    try {
      return new CubeParameter(parameter.key(), parameter.value(), parameter.numeric());
    } catch (IllegalArgumentException notAnInteger) {
      // Some readers take only integers as numbers; as text the value is kept.
      return CubeParameter.of(parameter.key(), parameter.value());
    }
  }
}
