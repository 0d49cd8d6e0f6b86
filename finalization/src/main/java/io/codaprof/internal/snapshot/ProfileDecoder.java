package io.codaprof.internal.snapshot;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.unification.CallPathCodec;
import io.codaprof.internal.unification.MetricOrder;
import io.codaprof.internal.unification.ProtoReader;
import io.codaprof.internal.unification.SortedRegions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a process from the parts that follow a snapshot's header. */
final class ProfileDecoder {
  /** Every location has a column for each, so many would take memory beyond the file's size. */
  private static final int MAX_METRICS = 256;

  private final List<MetricDef> metrics = new ArrayList<>();
  private final CallPaths paths = new CallPaths();
  private final List<ProfileLocation> locations = new ArrayList<>();
  private int regions;
  private @Nullable LocationDecoder latest;

  /** Takes the field at which the reader of a block stands. */
  void add(ProtoReader in) throws IOException {
    switch (in.field()) {
      case SnapshotEncoder.METRIC -> addMetric(MetricOrder.decode(in.message(), new ArrayList<>()));
      case SnapshotEncoder.REGION -> addRegion(SortedRegions.decode(in.message()));
      case SnapshotEncoder.CALL_PATH -> CallPathCodec.addTo(paths, regions, in.message());
      case SnapshotEncoder.LOCATION -> {
        finishLocation();
        latest = new LocationDecoder(in.message(), metrics, paths);
      }
      case SnapshotEncoder.CELLS -> {
        if (latest == null) {
          throw new IOException("it has values without a location");
        }
        latest.addCells(in.message());
      }
      default -> throw in.unknownField();
    }
  }

  ProcessProfile finish(Map<String, String> attributes) throws IOException {
    finishLocation();
    require(
        !metrics.isEmpty() && regions > 0 && !locations.isEmpty(),
        "it has no metric, no region or no location");
    return new ProcessProfile(metrics, paths, locations, attributes);
  }

  private void finishLocation() throws IOException {
    if (latest != null) {
      locations.add(latest.finish());
    }
  }

  private void addMetric(MetricDef metric) throws IOException {
    require(metrics.size() < MAX_METRICS, "it has too many metrics");
    require(
        !metric.name().isEmpty() && MetricDef.indexOf(metrics, metric.name()) < 0,
        "a metric has no name of its own");
    int recorded = MetricDef.indexOf(MetricDef.RECORDED, metric.name());
    require(
        recorded < 0 || MetricDef.RECORDED.get(recorded).kind() == metric.kind(),
        "a metric has the wrong kind");
    metrics.add(metric);
  }

  private void addRegion(RegionDef region) throws IOException {
    require(paths.define(region) == regions++, "a region is repeated, or the root is unknown");
    paths.redefine(region);
  }
}
