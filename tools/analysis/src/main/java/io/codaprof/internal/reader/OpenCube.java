package io.codaprof.internal.reader;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.analysis.Metric;
import io.codaprof.analysis.SystemNode;
import io.codaprof.analysis.Tuple;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** An open file. */
final class OpenCube implements CubeFile {
  private final Path path;
  private final FileContents definitions;
  final FileStamp stamp;
  final Storage storage;

  OpenCube(Path path, FileStamp stamp, FileContents definitions, Storage storage) {
    this.path = path;
    this.stamp = stamp;
    this.definitions = definitions;
    this.storage = storage;
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public Map<String, String> attributes() {
    return Collections.unmodifiableMap(definitions.attributes);
  }

  @Override
  public List<Metric> metrics() {
    return Collections.unmodifiableList(definitions.metrics);
  }

  @Override
  public Optional<Metric> metric(String name) {
    return metrics().stream().filter(metric -> metric.name().equals(name)).findFirst();
  }

  @Override
  public List<CallPath> callPaths() {
    return Collections.unmodifiableList(definitions.callTree.byId);
  }

  @Override
  public List<CallPath> roots() {
    return Collections.unmodifiableList(definitions.callTree.roots);
  }

  @Override
  public List<SystemNode> systemRoots() {
    return Collections.unmodifiableList(definitions.system.roots);
  }

  @Override
  public List<LocationGroup> groups() {
    return Collections.unmodifiableList(definitions.system.groups);
  }

  @Override
  public List<Location> locations() {
    return Collections.unmodifiableList(definitions.system.locations);
  }

  @Override
  public double[] exclusive(Metric metric, CallPath callPath) throws IOException {
    RowReader reader = reader(metric);
    return reader.doubles(reader.exclusive(own(callPath)));
  }

  @Override
  public double[] inclusive(Metric metric, CallPath callPath) throws IOException {
    RowReader reader = reader(metric);
    return reader.doubles(reader.inclusive(own(callPath)));
  }

  @Override
  public List<Tuple> tuples(Metric metric, CallPath callPath) throws IOException {
    if (reader(metric).exclusive(own(callPath)) instanceof TupleRow row) {
      return row.tuples();
    }
    throw new IllegalArgumentException("metric " + metric.name() + " does not hold tuples");
  }

  @Override
  public void close() throws IOException {
    storage.close();
  }

  FileCallTree callTree() {
    return definitions.callTree;
  }

  RowReader reader(Metric metric) throws CubeFileException {
    return reader(metric, 0, locations().size());
  }

  RowReader reader(Metric metric, int from, int to) throws CubeFileException {
    return reader(metric, from, to, true);
  }

  RowReader reader(Metric metric, int from, int to, boolean asCubeLib) throws CubeFileException {
    Objects.checkFromToIndex(from, to, locations().size());
    Optional<String> problem = metric.problem();
    if (problem.isPresent()) {
      throw Unreadable.explain(
          path,
          new Unreadable(
              "has the metric "
                  + metric.name()
                  + ", but Coda cannot evaluate it: "
                  + problem.get()
                  + "."));
    }
    return new RowReader(path, own(metric), from, to, asCubeLib);
  }

  FileMetric own(Metric metric) {
    if (metric instanceof FileMetric own && definitions.metrics.contains(own)) {
      return own;
    }
    throw new IllegalArgumentException(
        "metric " + metric.name() + " belongs to another file than " + path);
  }

  CallPath own(CallPath callPath) {
    if (callPath.id() < callPaths().size() && callPaths().get(callPath.id()).equals(callPath)) {
      return callPath;
    }
    throw new IllegalArgumentException(
        "call path " + callPath.id() + " belongs to another file than " + path);
  }
}
