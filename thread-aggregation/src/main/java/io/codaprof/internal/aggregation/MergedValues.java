package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The merged values of some threads. It has cells only for the call paths that they visited, and
 * adding a thread takes time only for that thread's call paths.
 */
final class MergedValues {
  private static final int FIRST_CAPACITY = 4;

  private final MetricLayout layout;
  private final Column[] columns;
  private long threads;
  private int size;

  /** The call path of each cell, in the order of arrival. */
  private int[] paths;

  /** Open addressing from call path to cell + 1, at most half full; 0 marks a free slot. */
  private int[] slots;

  MergedValues(MetricLayout layout) {
    this.layout = layout;
    columns = new Column[layout.metrics().size()];
    for (int metric = 0; metric < columns.length; metric++) {
      columns[metric] = new Column(layout.metrics().get(metric).kind(), FIRST_CAPACITY);
    }
    paths = new int[FIRST_CAPACITY];
    slots = new int[FIRST_CAPACITY * 2];
  }

  private MergedValues(MergedValues original) {
    layout = original.layout;
    threads = original.threads;
    size = original.size;
    paths = original.paths.clone();
    slots = original.slots.clone();
    columns = original.columns.clone();
    reallocateColumns();
  }

  MergedValues copy() {
    return new MergedValues(this);
  }

  int cells() {
    return size;
  }

  long threads() {
    return threads;
  }

  void add(LocationValues thread) {
    int[] cells = thread.paths();
    for (int i = 0; i < cells.length; i++) {
      // Threads with the same job have their call paths in the same cells.
      cells[i] = i < size && paths[i] == cells[i] ? i : cellFor(cells[i]);
    }
    layout.fold(columns, cells, thread);
    threads++;
  }

  /** Adds the threads of other merged values with the same layout. */
  void addAll(MergedValues other) {
    int[] cells = new int[other.size];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = cellFor(other.paths[i]);
    }
    for (int metric = 0; metric < columns.length; metric++) {
      columns[metric].mergeAll(cells, other.columns[metric]);
    }
    threads += other.threads;
  }

  /** The values so far, which share nothing with this object. */
  LocationValues values() {
    int[] ascending = Arrays.copyOf(paths, size);
    List<Column> result = new ArrayList<>(columns.length);
    if (isAscending(ascending)) {
      for (Column column : columns) {
        result.add(column.resized(size));
      }
      return new LocationValues(ascending, result);
    }
    Arrays.sort(ascending);
    int[] cells = new int[size];
    for (int i = 0; i < size; i++) {
      cells[i] = slots[slotOf(ascending[i])] - 1;
    }
    for (Column column : columns) {
      int width = column.kind().words();
      long[] words = column.words();
      long[] sorted = new long[size * width];
      for (int word = 0; word < width; word++) {
        for (int i = 0; i < cells.length; i++) {
          sorted[i * width + word] = words[cells[i] * width + word];
        }
      }
      result.add(new Column(column.kind(), sorted));
    }
    return new LocationValues(ascending, result);
  }

  private static boolean isAscending(int[] ids) {
    for (int i = 1; i < ids.length; i++) {
      if (ids[i] < ids[i - 1]) {
        return false;
      }
    }
    return true;
  }

  private int cellFor(int path) {
    int slot = slotOf(path);
    if (slots[slot] == 0) {
      if (size == paths.length) {
        grow();
        slot = slotOf(path);
      }
      paths[size] = path;
      slots[slot] = ++size;
    }
    return slots[slot] - 1;
  }

  private int slotOf(int path) {
    int hash = path * 0x9E3779B1;
    int mask = slots.length - 1;
    int slot = (hash ^ hash >>> 16) & mask;
    while (slots[slot] != 0 && paths[slots[slot] - 1] != path) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    paths = Arrays.copyOf(paths, size * 2);
    reallocateColumns();
    slots = new int[paths.length * 2];
    for (int cell = 0; cell < size; cell++) {
      slots[slotOf(paths[cell])] = cell + 1;
    }
  }

  private void reallocateColumns() {
    for (int metric = 0; metric < columns.length; metric++) {
      columns[metric] = columns[metric].resized(paths.length);
    }
  }
}
