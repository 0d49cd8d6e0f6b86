package io.codaprof.analysis;

import io.codaprof.internal.opening.FileOpener;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An open CUBE file: a table of metric × call path × location. Definitions are in memory, and rows
 * are read when asked for. Several threads may read at once.
 *
 * <p>A row has one cell for each location, by id. An unvisited cell of a minimum or maximum is NaN,
 * and a tuple reads as its mean. Reading a metric that has a {@link Metric#problem} throws.
 */
public interface CubeFile extends Closeable {
  /**
   * Opens a CUBE4 or CUBE3 file, or the profile in a directory.
   *
   * @throws CubeFileException with one line that names the file and the cause
   */
  static CubeFile open(Path path) throws IOException {
    return (CubeFile) FileOpener.find().open(path);
  }

  /** The file itself, also if it was opened by its directory. */
  Path path();

  /** The keys and values that describe the whole run. */
  Map<String, String> attributes();

  /** All metrics, each before those nested in it. */
  List<Metric> metrics();

  /** The metric with this unique name. */
  Optional<Metric> metric(String name);

  /** All call paths, by id. A parent's id need not be below its children's. */
  List<CallPath> callPaths();

  /** The call paths that have no caller. */
  List<CallPath> roots();

  /** The top of the system tree, usually one machine. */
  List<SystemNode> systemRoots();

  /** All processes, by rank. */
  List<LocationGroup> groups();

  /** All locations, by id. */
  List<Location> locations();

  /** The call path's own values, without its callees'. */
  double[] exclusive(Metric metric, CallPath path) throws IOException;

  /** The call path's values merged with its callees'. */
  double[] inclusive(Metric metric, CallPath path) throws IOException;

  /** The call path's own cells of a metric of kind {@link Metric.Kind#TUPLE}. */
  List<Tuple> tuples(Metric metric, CallPath path) throws IOException;
}
