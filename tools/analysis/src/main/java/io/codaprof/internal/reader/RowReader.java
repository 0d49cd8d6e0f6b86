package io.codaprof.internal.reader;

import io.codaprof.analysis.CallPath;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.cube.ValueType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** Computes rows of one metric for a range of locations. For one thread. */
final class RowReader {
  private record PartialSum(int parent, Row row) {}

  private final Path file;
  private final FileMetric metric;
  private final ValueType type;
  private final int from;
  private final int width;
  private final boolean asCubeLib;
  private final byte[] bytes;
  private final Deque<Row> spare = new ArrayDeque<>();

  /**
   * @param asCubeLib whether a difference of integers is forced into the range of their type
   */
  RowReader(Path file, FileMetric metric, int from, int to, boolean asCubeLib) {
    this.asCubeLib = asCubeLib;
    this.file = file;
    this.metric = metric;
    this.from = from;
    type = metric.cellType();
    width = to - from;
    bytes = new byte[width * type.bytes()];
  }

  Row exclusive(CallPath path) throws IOException {
    Row own = storedOrNeutral(path);
    if (!metric.storedInclusive || path.children().isEmpty()) {
      return own;
    }
    Row callees = merged(FileCallTree.largestFirst(path));
    callees.subtractFrom(own, path.children().size());
    return callees;
  }

  Row inclusive(CallPath path) throws IOException {
    return metric.storedInclusive ? storedOrNeutral(path) : merged(Trees.preOrder(List.of(path)));
  }

  double[] doubles(Row row) {
    double[] values = new double[width];
    row.copyTo(values);
    return values;
  }

  /** Hands on the exclusive rows, reading each stored row once. */
  void sweep(FileCallTree tree, Progress progress, RowAccess.RowConsumer consumer)
      throws IOException {
    List<CallPath> order = metric.storedInclusive ? tree.bottomUp() : Trees.preOrder(tree.roots);
    Deque<PartialSum> sums = new ArrayDeque<>();
    if (metric.rows != null && ReadAhead.pays(width)) {
      ReadAhead.sweep(order, width, (path, row) -> next(path, sums, row), progress, consumer);
      return;
    }
    double[] values = new double[width];
    int done = 0;
    for (CallPath path : order) {
      if (next(path, sums, values)) {
        consumer.accept(path, values);
      }
      progress.at(++done, order.size());
    }
  }

  /** Computes the next row of a sweep, or returns false if that is wholly neutral. */
  private boolean next(CallPath path, Deque<PartialSum> sums, double[] values) throws IOException {
    Row callees = isOpen(sums, path) ? sums.pop().row() : null;
    if (callees == null && !isStored(path)) {
      return false;
    }
    Row own = storedOrNeutral(path);
    if (callees == null) {
      own.copyTo(values);
    } else {
      callees.subtractFrom(own, path.children().size());
      callees.copyTo(values);
      spare.push(callees);
    }
    passUp(path, own, sums);
    return true;
  }

  private void passUp(CallPath path, Row own, Deque<PartialSum> sums) {
    CallPath parent = path.parent().orElse(null);
    if (parent == null || !metric.storedInclusive) {
      spare.push(own);
    } else if (isOpen(sums, parent)) {
      sums.element().row().merge(own);
      spare.push(own);
    } else {
      sums.push(new PartialSum(parent.id(), own));
    }
  }

  private static boolean isOpen(Deque<PartialSum> sums, CallPath path) {
    return !sums.isEmpty() && sums.element().parent() == path.id();
  }

  private Row merged(List<CallPath> paths) throws IOException {
    Row total = newRow();
    total.clear();
    for (CallPath path : paths) {
      if (isStored(path)) {
        Row row = storedOrNeutral(path);
        total.merge(row);
        spare.push(row);
      }
    }
    return total;
  }

  /** A row whose cells are not yet set. */
  private Row newRow() {
    return switch (type.kind()) {
      case LONG_SUM -> new IntegerRow(type, width, asCubeLib);
      case TUPLE -> new TupleRow(width);
      default -> new RealRow(type.kind(), width);
    };
  }

  private boolean isStored(CallPath path) {
    return metric.rows != null && metric.rows.has(path.id());
  }

  private Row storedOrNeutral(CallPath path) throws IOException {
    Row row = spare.isEmpty() ? newRow() : spare.pop();
    if (!isStored(path)) {
      row.clear();
      return row;
    }
    try {
      ByteOrder order =
          Objects.requireNonNull(metric.rows).read(path.id(), from * type.bytes(), bytes);
      row.load(ByteBuffer.wrap(bytes).order(order));
    } catch (IOException e) {
      throw Unreadable.explain(file, e);
    }
    return row;
  }
}
