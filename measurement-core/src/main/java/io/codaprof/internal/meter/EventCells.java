package io.codaprof.internal.meter;

import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.MetricDef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A sum, a minimum and a maximum for each node of one thread and each event. They are doubles,
 * which can fall, do not wrap round, and are exact for counts up to 2^53. Thread-safe.
 */
final class EventCells {
  static final List<MetricDef.Kind> KINDS =
      List.of(MetricDef.Kind.DOUBLE_SUM, MetricDef.Kind.DOUBLE_MIN, MetricDef.Kind.DOUBLE_MAX);

  private static final int SUM = 0;
  private static final int MIN = 1;
  private static final int MAX = 2;
  private static final int WIDTH = 3;

  private final int perNode;
  private double[] cells = {};

  EventCells(int events) {
    perNode = events * WIDTH;
  }

  /** False, and nothing is added, if the sum would not be finite. */
  synchronized boolean add(int node, int event, double amount) {
    int cell = reach(node, event) + SUM;
    double sum = cells[cell] + amount;
    if (!Double.isFinite(sum)) {
      return false;
    }
    cells[cell] = sum;
    return true;
  }

  synchronized void note(int node, int event, double value) {
    int first = reach(node, event);
    cells[first + MIN] = Math.min(cells[first + MIN], value);
    cells[first + MAX] = Math.max(cells[first + MAX], value);
  }

  /** Makes room now, since that would later count as an allocation of the program. */
  synchronized void reserve(int nodes) {
    if (perNode > 0) {
      reach(nodes - 1, 0);
    }
  }

  synchronized boolean isEmpty() {
    return cells.length == 0;
  }

  /** For each event the columns of {@link #KINDS}, over these nodes. Node -1 has no values. */
  List<Column> columns(int[] nodes) {
    double[] copy;
    synchronized (this) {
      copy = cells.clone();
    }
    List<Column> columns = new ArrayList<>();
    for (int offset = 0; offset < perNode; offset++) {
      Column column = new Column(KINDS.get(offset % WIDTH), nodes.length);
      for (int cell = 0; cell < nodes.length; cell++) {
        if (nodes[cell] >= 0 && nodes[cell] < copy.length / perNode) {
          column.setDouble(cell, copy[nodes[cell] * perNode + offset]);
        }
      }
      columns.add(column);
    }
    return columns;
  }

  /** The first cell of the event, for which it makes room. */
  private int reach(int node, int event) {
    if (node * perNode >= cells.length) {
      double[] larger = Arrays.copyOf(cells, (node + 1) * 2 * perNode);
      for (int first = cells.length; first < larger.length; first += WIDTH) {
        larger[first + MIN] = Double.MAX_VALUE;
        larger[first + MAX] = -Double.MAX_VALUE;
      }
      cells = larger;
    }
    return node * perNode + event * WIDTH;
  }
}
