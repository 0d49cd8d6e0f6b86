package io.codaprof.internal.viewer;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.internal.diff.LocationMatch;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;

/**
 * A summed metric of one file, on the call paths and locations of a comparison.
 *
 * @param counted for each call path of the comparison, those of the file that count for it
 */
record MatchedValues(
    CubeFile file, MetricValues own, List<List<CallPath>> counted, LocationMatch columns)
    implements MetricValues {
  @Override
  public RowMerge merge() {
    return RowMerge.SUM;
  }

  @Override
  public double[] totals() throws IOException {
    double[] byId = own.totals();
    return counted.stream()
        .mapToDouble(paths -> paths.stream().mapToDouble(path -> byId[path.id()]).sum())
        .toArray();
  }

  @Override
  public double[] locations(BitSet paths) throws IOException {
    BitSet ownPaths = new BitSet();
    paths.stream().forEach(index -> counted.get(index).forEach(path -> ownPaths.set(path.id())));
    double[] row = new double[columns.columns()];
    addTo(row, own.locations(ownPaths));
    return row;
  }

  @Override
  public double[] row(int path) throws IOException {
    double[] row = new double[columns.columns()];
    for (CallPath each : counted.get(path)) {
      addTo(row, own.row(each.id()));
    }
    return row;
  }

  private void addTo(double[] row, double[] cells) {
    for (Location location : file.locations()) {
      row[columns.column().applyAsInt(location)] += cells[location.id()];
    }
  }

  @Override
  public BitSet occupied() throws IOException {
    BitSet ownPaths = own.occupied();
    BitSet paths = new BitSet();
    for (int index = 0; index < counted.size(); index++) {
      paths.set(index, counted.get(index).stream().anyMatch(path -> ownPaths.get(path.id())));
    }
    return paths;
  }
}
