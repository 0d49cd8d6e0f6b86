package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.reader.RowAccess;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** An additive metric's value for each call path, summed over the locations. */
public final class Totals {
  private final double[] own;
  private final double[] withCallees;
  private final double whole;
  private final boolean signed;

  Totals(Scope scope, double[] own) {
    this.own = own;
    withCallees = own.clone();
    List<CallPath> paths = scope.paths();
    for (int i = paths.size() - 1; i >= 0; i--) {
      CallPath path = paths.get(i);
      for (CallPath child : path.children()) {
        withCallees[path.id()] += withCallees[child.id()];
      }
    }
    whole = scope.roots().stream().mapToDouble(root -> withCallees[root.id()]).sum();
    // Exclusive values made by subtraction can be slightly below zero.
    signed = paths.stream().anyMatch(path -> own[path.id()] < -1e-3 * Math.abs(whole));
  }

  /** The visits, which are all NaN if the file has none. */
  public static Totals visits(CubeFile file, Scope scope, Progress progress) throws IOException {
    double[] own = new double[file.callPaths().size()];
    Metric visits = ReportMetrics.visits(file).orElse(null);
    if (visits == null) {
      Arrays.fill(own, Double.NaN);
    } else {
      RowAccess.sweep(file, visits, progress, (path, row) -> own[path.id()] = sum(row));
    }
    return new Totals(scope, own);
  }

  public double own(CallPath path) {
    return own[path.id()];
  }

  public double withCallees(CallPath path) {
    return withCallees[path.id()];
  }

  /** The sum over the scope. */
  public double whole() {
    return whole;
  }

  /** The value's part of the whole; NaN where values of both signs make that meaningless. */
  public double share(double value) {
    return signed ? Double.NaN : value / whole;
  }

  static double sum(double[] row) {
    double sum = 0;
    for (double cell : row) {
      sum += cell;
    }
    return sum;
  }
}
