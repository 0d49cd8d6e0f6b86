package io.codaprof.internal.aggregate;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.Metric;
import io.codaprof.analysis.Tuple;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.reader.RowAccess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Turns a file's rows into the columns of some of its locations. */
final class ColumnReader {
  private final CubeFile file;
  private final ImportedPaths tree;
  private final ImportedMetrics metrics;

  ColumnReader(CubeFile file, ImportedPaths tree, ImportedMetrics metrics) {
    this.file = file;
    this.tree = tree;
    this.metrics = metrics;
  }

  /** The memory that one location takes while it is read. */
  long bytesPerLocation() {
    long words = metrics.definitions.stream().mapToLong(each -> each.kind().words()).sum();
    return Math.max(1, words) * Long.BYTES * tree.paths.size();
  }

  /** Reads the part of each row that covers these locations. */
  List<LocationValues> read(List<Location> locations) throws IOException {
    int[] ids = locations.stream().mapToInt(Location::id).toArray();
    int from = locations.stream().mapToInt(Location::id).min().orElse(0);
    int to = locations.stream().mapToInt(Location::id).max().orElse(-1) + 1;
    Column[][] dense = new Column[ids.length][metrics.sources.size()];
    for (Column[] columns : dense) {
      for (int metric = 0; metric < columns.length; metric++) {
        columns[metric] = new Column(metrics.definitions.get(metric).kind(), tree.paths.size());
      }
    }
    boolean[] empty = new boolean[metrics.sources.size()];
    for (int metric = 0; metric < empty.length; metric++) {
      empty[metric] = RowAccess.isEmpty(file, metrics.sources.get(metric));
    }
    for (CallPath path : file.callPaths()) {
      for (int metric = 0; metric < empty.length; metric++) {
        if (empty[metric]) {
          continue;
        }
        Metric source = metrics.sources.get(metric);
        boolean isTuple = source.kind() == Metric.Kind.TUPLE;
        int target = tree.pathOf(path);
        List<Tuple> tuples = isTuple ? file.tuples(source, path) : List.of();
        double[] row = isTuple ? new double[0] : RowAccess.exclusive(file, source, path, from, to);
        Column cell = new Column(metrics.definitions.get(metric).kind(), 1);
        for (int i = 0; i < ids.length; i++) {
          if (isTuple ? put(cell, tuples.get(ids[i])) : put(cell, row[ids[i] - from])) {
            dense[i][metric].merge(target, cell, 0);
          }
        }
      }
    }
    List<LocationValues> result = new ArrayList<>();
    for (int i = 0; i < dense.length; i++) {
      result.add(sparse(dense[i]));
      dense[i] = new Column[0];
    }
    return result;
  }

  private static boolean put(Column cell, double value) {
    if (cell.kind() == MetricDef.Kind.LONG_SUM) {
      cell.setLong(0, (long) value);
    } else {
      cell.setDouble(0, value);
    }
    return cell.kind().isSum() ? value != 0 : !Double.isNaN(value);
  }

  private static boolean put(Column cell, Tuple tuple) {
    double[] fields = {tuple.minimum(), tuple.maximum(), tuple.sum(), tuple.sumOfSquares()};
    cell.setWord(0, 0, tuple.count());
    for (int i = 0; i < fields.length; i++) {
      cell.setWord(0, i + 1, Double.doubleToRawLongBits(fields[i]));
    }
    return tuple.count() > 0;
  }

  /** Keeps the call paths that hold anything, and their ancestors. */
  private LocationValues sparse(Column[] dense) {
    BitSet kept = new BitSet();
    kept.set(CallPaths.ROOT);
    for (int path = tree.paths.size() - 1; path > CallPaths.ROOT; path--) {
      for (Column column : dense) {
        if (!column.isNeutral(path)) {
          kept.set(path);
        }
      }
      if (kept.get(path)) {
        kept.set(tree.paths.parent(path));
      }
    }
    int[] paths = kept.stream().toArray();
    List<Column> columns = new ArrayList<>();
    for (Column all : dense) {
      Column some = new Column(all.kind(), paths.length);
      for (int cell = 0; cell < paths.length; cell++) {
        some.merge(cell, all, paths[cell]);
      }
      columns.add(some);
    }
    return new LocationValues(paths, columns);
  }
}
