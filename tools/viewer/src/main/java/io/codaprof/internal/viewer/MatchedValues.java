package io.codaprof.internal.viewer;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.internal.diff.LocationMatch;
import io.codaprof.internal.diff.MatchedPath;
import io.codaprof.internal.diff.TreeMatch;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/** A summed metric of one file, on the call paths and locations of a comparison. */
record MatchedValues(
    CubeFile file,
    MetricValues own,
    TreeMatch match,
    Function<MatchedPath, List<CallPath>> side,
    LocationMatch columns)
    implements MetricValues {
  @Override
  public RowMerge merge() {
    return RowMerge.SUM;
  }

  @Override
  public double[] totals() throws IOException {
    return match.byNode(side, own.totals());
  }

  @Override
  public double[] locations(BitSet paths) throws IOException {
    BitSet ownPaths = new BitSet();
    paths.stream()
        .forEach(
            index -> side.apply(match.paths().get(index)).forEach(path -> ownPaths.set(path.id())));
    double[] row = new double[columns.columns()];
    addTo(row, own.locations(ownPaths));
    return row;
  }

  @Override
  public double[] row(int path) throws IOException {
    double[] row = new double[columns.columns()];
    for (CallPath each : side.apply(match.paths().get(path))) {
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
    for (MatchedPath node : match.paths()) {
      paths.set(node.index(), side.apply(node).stream().anyMatch(path -> ownPaths.get(path.id())));
    }
    return paths;
  }
}
