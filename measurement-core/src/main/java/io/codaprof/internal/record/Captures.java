package io.codaprof.internal.record;

import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.profile.ProcessProfile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one thread captured, by the node of each value. It lies beside the tree, so that other nodes
 * do not grow. Only the owner writes, and any thread may read.
 */
final class Captures {
  static final List<MetricDef> METRICS = List.of(ModelMarks.SUM, ModelMarks.MIN, ModelMarks.MAX);

  private static final int SUM = 0;
  private static final int MIN = 1;
  private static final int MAX = 2;
  private static final double[][] NONE = {};

  private volatile double[][] cells = NONE;
  private @Nullable BitSet refused;

  void add(int node, double number) {
    double[] cell = cellOf(node);
    if (cell == null) {
      double[][] all = node < cells.length ? cells : Arrays.copyOf(cells, 2 * node);
      all[node] = new double[] {number, number, number};
      cells = all;
      return;
    }
    cell[SUM] += number;
    if (number < cell[MIN]) {
      cell[MIN] = number;
    }
    if (number > cell[MAX]) {
      cell[MAX] = number;
    }
  }

  /** Whether this is the first number of the region that the thread leaves out. */
  boolean refuse(int region) {
    if (refused == null) {
      refused = new BitSet();
    }
    boolean first = !refused.get(region);
    refused.set(region);
    return first;
  }

  boolean isValue(int node) {
    return cellOf(node) != null;
  }

  /** The columns of {@link #METRICS} over these nodes. */
  List<Column> columns(int[] nodes) {
    List<Column> columns = new ArrayList<>();
    for (MetricDef metric : METRICS) {
      columns.add(new Column(metric.kind(), nodes.length));
    }
    for (int i = 0; cells != NONE && i < nodes.length; i++) {
      double[] cell = cellOf(nodes[i]);
      for (int metric = 0; cell != null && metric < cell.length; metric++) {
        columns.get(metric).setDouble(i, cell[metric]);
      }
    }
    return columns;
  }

  /** The profile without {@link #METRICS} and what a strategy made of them. */
  static ProcessProfile dropFrom(ProcessProfile profile) {
    List<MetricDef> metrics = new ArrayList<>();
    List<Integer> kept = new ArrayList<>();
    for (int i = 0; i < profile.metrics().size(); i++) {
      if (!ModelMarks.isCapture(profile.metrics().get(i).name())) {
        metrics.add(profile.metrics().get(i));
        kept.add(i);
      }
    }
    return profile.withColumns(kept, metrics);
  }

  private double @Nullable [] cellOf(int node) {
    double[][] all = cells;
    return node >= 0 && node < all.length ? all[node] : null;
  }
}
