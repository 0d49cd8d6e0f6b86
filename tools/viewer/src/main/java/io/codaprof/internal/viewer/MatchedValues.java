package io.codaprof.internal.viewer;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;

/** A summed metric of one file, on the call paths and locations of a comparison. */
record MatchedValues(CubeFile file, MetricValues own, List<List<CallPath>> matches, Columns columns)
    implements MetricValues {
  @Override
  public Merge merge() {
    return Merge.SUM;
  }

  @Override
  public double[] totals() throws IOException {
    double[] totals = own.totals();
    return matches.stream()
        .mapToDouble(paths -> paths.stream().mapToDouble(path -> totals[path.id()]).sum())
        .toArray();
  }

  @Override
  public double[] locations(BitSet paths) throws IOException {
    BitSet ownPaths = new BitSet();
    paths.stream().forEach(index -> matches.get(index).forEach(path -> ownPaths.set(path.id())));
    double[] cells = own.locations(ownPaths);
    double[] row = new double[columns.machine().locations().size()];
    for (Location location : file.locations()) {
      row[columns.column().applyAsInt(location)] += cells[location.id()];
    }
    return row;
  }

  @Override
  public BitSet occupied() throws IOException {
    BitSet ownPaths = own.occupied();
    BitSet paths = new BitSet();
    for (int index = 0; index < matches.size(); index++) {
      paths.set(index, matches.get(index).stream().anyMatch(path -> ownPaths.get(path.id())));
    }
    return paths;
  }
}
