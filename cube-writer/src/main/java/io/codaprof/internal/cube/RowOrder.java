package io.codaprof.internal.cube;

import java.util.Arrays;

/** Whether a metric's values contain the callees, which also decides the order of its rows. */
public enum RowOrder {
  /** Values leave out the callees. Rows are in pre-order. */
  EXCLUSIVE,
  /**
   * Values contain the callees. After the root, a node's children are listed together, and then
   * each of them is expanded in turn. This is not breadth-first.
   */
  INCLUSIVE;

  /**
   * The ids of all call paths, in the order of their rows. Siblings are taken in order of id.
   *
   * @param parents the parent of each call path: -1 for the root at 0, else a lower id
   */
  public int[] callPaths(int[] parents) {
    int count = parents.length;
    int[] lastChild = new int[count];
    int[] previousSibling = new int[count];
    Arrays.fill(lastChild, -1);
    for (int id = 0; id < count; id++) {
      checkParent(id, parents[id]);
      if (id > 0) {
        previousSibling[id] = lastChild[parents[id]];
        lastChild[parents[id]] = id;
      }
    }
    // Both arrays start out holding the root.
    int[] order = new int[count];
    int[] stack = new int[count];
    int height = Math.min(count, 1);
    int listed = this == INCLUSIVE ? height : 0;
    while (height > 0) {
      int node = stack[--height];
      int firstPushed = height;
      for (int child = lastChild[node]; child >= 0; child = previousSibling[child]) {
        stack[height++] = child;
      }
      if (this == EXCLUSIVE) {
        order[listed++] = node;
      } else {
        for (int i = height - 1; i >= firstPushed; i--) {
          order[listed++] = stack[i];
        }
      }
    }
    return order;
  }

  static void checkParent(int id, int parent) {
    if (id == 0 ? parent != CubeDefinitions.NO_PARENT : parent < 0 || parent >= id) {
      throw new IllegalArgumentException(
          "call path "
              + id
              + " has parent "
              + parent
              + ": the first must be the only root, with parent -1, and parents must come before their children");
    }
  }
}
