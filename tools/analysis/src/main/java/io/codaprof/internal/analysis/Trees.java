package io.codaprof.internal.analysis;

import io.codaprof.analysis.CallPath;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Walks over call trees. They do not recurse, since a file may nest thousands deep. */
public final class Trees {
  private Trees() {}

  /** The roots and everything below them, each call path before its children. */
  public static List<CallPath> preOrder(List<CallPath> roots) {
    List<CallPath> order = new ArrayList<>();
    Deque<CallPath> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      CallPath path = pending.pop();
      order.add(path);
      List<CallPath> children = path.children();
      for (int i = children.size() - 1; i >= 0; i--) {
        pending.push(children.get(i));
      }
    }
    return order;
  }
}
