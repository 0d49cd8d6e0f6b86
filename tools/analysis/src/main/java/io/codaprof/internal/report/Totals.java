package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.reader.RowAccess;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** An additive metric's value for each call path, summed over the locations. */
public final class Totals {
  private static final int WIDE_ROW = 1024;

  private final double[] own;
  private final double[] withCallees;
  private double whole;
  private final boolean signed;

  private final Scope scope;
  private final boolean ofVisits;

  /** The call paths that are, or lead to, a region whose visits were not all counted. */
  private final BitSet low = new BitSet();

  Totals(Scope scope, double[] own, boolean ofVisits) {
    this.scope = scope;
    this.ofVisits = ofVisits;
    this.own = own;
    withCallees = own.clone();
    List<CallPath> paths = scope.paths();
    for (int i = paths.size() - 1; i >= 0; i--) {
      CallPath path = paths.get(i);
      low.set(path.id(), ofVisits && RegionMarks.hasInexactVisits(path.region()));
      for (CallPath child : path.children()) {
        low.set(path.id(), low.get(path.id()) || low.get(child.id()));
        withCallees[path.id()] += withCallees[child.id()];
      }
    }
    whole = scope.roots().stream().mapToDouble(root -> withCallees[root.id()]).sum();
    // Exclusive values made by subtraction can be slightly below zero.
    signed =
        paths.stream().anyMatch(path -> own[path.id()] < -Inconsistency.NOISE * Math.abs(whole));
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
    return new Totals(scope, own, true);
  }

  /** The own visits of these call paths, which saves a pass. Those of all others are NaN. */
  public static Totals visitsOf(CubeFile file, Scope scope, List<CallPath> paths)
      throws IOException {
    double[] own = new double[file.callPaths().size()];
    Arrays.fill(own, Double.NaN);
    Metric visits = ReportMetrics.visits(file).orElse(null);
    if (visits != null) {
      for (CallPath path : paths) {
        own[path.id()] = sum(RowAccess.exclusive(file, visits, path));
      }
    }
    return new Totals(scope, own, true);
  }

  /** Makes the sums unknown that would add different captured values. */
  void keepOnlyValues(Scope scope) {
    whole = Double.NaN;
    for (CallPath path : scope.paths()) {
      if (!SpecialRegions.isValue(path.region())) {
        withCallees[path.id()] = Double.NaN;
      }
    }
  }

  public double own(CallPath path) {
    return own[path.id()];
  }

  public double withCallees(CallPath path) {
    return withCallees[path.id()];
  }

  /** Whether the sum of these paths' own values is a lower bound. */
  public boolean isOwnLowerBound(List<CallPath> paths) {
    return ofVisits
        && (paths.stream().map(CallPath::region).anyMatch(RegionMarks::hasInexactVisits)
            || scope.splits().areCutBy(paths));
  }

  /** Whether the sum of these paths' values with callees is a lower bound. */
  public boolean isLowerBound(List<CallPath> outermost) {
    return ofVisits
        && (outermost.stream().anyMatch(path -> low.get(path.id()))
            || scope.splits().areCutBy(outermost));
  }

  /** Whether the sum over the scope is a lower bound. */
  public boolean isLowerBound() {
    return isLowerBound(scope.roots());
  }

  /** The sum over the scope. */
  public double whole() {
    return whole;
  }

  /** The value's part of the whole; NaN where both signs or lower bounds leave it unknown. */
  public double share(double value) {
    return signed || isLowerBound() ? Double.NaN : value / whole;
  }

  static double sum(double[] row) {
    double sum = 0;
    int at = 0;
    // One running sum would make each addition of a wide row wait for the one before.
    for (; row.length >= WIDE_ROW && at + 4 <= row.length; at += 4) {
      sum += (row[at] + row[at + 1]) + (row[at + 2] + row[at + 3]);
    }
    for (; at < row.length; at++) {
      sum += row[at];
    }
    return sum;
  }
}
