package io.codaprof.internal.record;

import io.codaprof.internal.profile.Column;
import java.util.Arrays;
import java.util.List;

/**
 * The call tree of one thread on one rank.
 *
 * <p>Only the owner writes. Any thread may read at any time and never holds the owner up: nodes are
 * append-only and published through the volatile {@link #size}, and their values are plain words
 * that {@link TreeReading} reconciles.
 *
 * <p>Any call can throw {@link StackOverflowError}, so each event makes its calls first and then
 * changes the tree with plain stores: it happens whole or not at all.
 */
public class Recorder {
  private static final int ROOT = 0;
  static final int NOT_IN_TREE = -1;

  final Thread owner;
  final long order;
  final long firstEvent = System.nanoTime();

  final ThresholdSamples samples = new ThresholdSamples();
  final Captures captures = new Captures();
  private final Measurement measurement;

  /** The scope of every call inside a collapsed one. */
  private final Node collapsedCall = new Node(this, NOT_IN_TREE, NOT_IN_TREE, NOT_IN_TREE);

  // An id, not a reference: storing a reference costs a garbage collector's barrier.
  private int current = ROOT;

  /** Open addressing on (parent, region), at most a quarter full. */
  private Node[] table = new Node[8];

  volatile Node[] nodes = {new Node(this, ROOT, NOT_IN_TREE, RegionTable.ROOT), collapsedCall};
  volatile int size = 1;

  /** What this tree has taken from the budget. Read by others once the owner has ended. */
  long budgeted;

  /** The regions that are open in the current COLLAPSE or OVERFLOW node, outermost first. */
  private int[] collapsed = {};

  private int collapsedCount;

  Recorder(Measurement measurement, Thread owner, long order) {
    this.measurement = measurement;
    this.owner = owner;
    this.order = order;
  }

  public Thread owner() {
    return owner;
  }

  /** The current call path. Another thread gets one that was current a moment ago. */
  Node currentNode() {
    int id = current;
    return id < size ? nodes[id] : nodes[ROOT];
  }

  /** Whether nothing was charged to this thread. */
  boolean isEmpty() {
    return size == 1 && samples.isEmpty();
  }

  /** The columns that follow the recorded ones, over these nodes. Node -1 has no values. */
  List<Column> moreColumns(int[] nodes) {
    return List.of();
  }

  /** The thread is back on its own call path. Owner only. */
  void endDetour() {}

  /** Opens the region below the current call path. Owner only. */
  public Node enter(int region) {
    int parent = current;
    Node[] slots = table;
    Node node = slots[firstSlot(parent, region) & (slots.length - 1)];
    if (node == null || node.parent != parent || node.region != region) {
      node = slots[slotOf(slots, parent, region)];
      if (node == null) {
        return enterUnknown(region);
      }
    }
    return open(node);
  }

  /** Closes the innermost visit to the region. Owner only. */
  public void exit(int region) {
    Node node = nodes[current];
    if (node.region == region) {
      leave(node);
    } else {
      exitOutOfOrder(region);
    }
  }

  void exit(Node node) {
    if (current == node.id && owner == Thread.currentThread()) {
      leave(node);
    } else {
      exitOutOfOrder(node);
    }
  }

  /** Charges message payload to the current call path. Owner only. */
  public void addBytes(long sent, long received) {
    Node node = nodes[current];
    node.bytesSent += sent;
    node.bytesReceived += received;
  }

  /** Visits a value's leaf below the current call path, without reading the clock. Owner only. */
  public void capture(int region, double number) {
    if (!Double.isFinite(number)) {
      if (captures.refuse(region)) {
        measurement.annotations().warnOfNonFinite(region, number);
      }
      return;
    }
    Node node = table[slotOf(table, current, region)];
    node = node != null ? node : addValue(region);
    captures.add(node.id, number);
    node.visits++;
  }

  /** The limits do not refuse a value, since they bound the call paths that can have one. */
  private Node addValue(int region) {
    long bytes = MemoryBudget.NODE_BYTES + MemoryBudget.EVENT_BYTES + measurement.eventBytes();
    measurement.budget().add(bytes);
    budgeted += bytes;
    measurement.annotations().anyCaptured = true;
    Node node = add(current, region);
    node.lastEvent = firstEvent;
    return node;
  }

  /**
   * Records a visit without callees that ends now and whose length is an estimate. It is cut to
   * what the caller's present visit has room for. Owner only.
   */
  public void addPastVisit(int region, long nanos) {
    Node caller = nodes[current];
    long room = System.nanoTime() - (current == ROOT ? firstEvent : caller.lastEvent);
    Node node = enter(region);
    if (node != collapsedCall) {
      node.beginEarlier(Math.min(nanos, room));
    }
    exit(node);
  }

  /** The ids of the open nodes, outermost first. Owner only. */
  int[] openNodes() {
    Node[] all = nodes;
    int[] path = new int[depth()];
    for (int id = current, i = path.length; id != ROOT; id = all[id].parent) {
      path[--i] = id;
    }
    return path;
  }

  /** The nodes of this call path, as far as the limits on depth and memory allow. Owner only. */
  int[] borrow(boolean otherRoot, int[] regions) {
    int first = otherRoot ? 1 : 0;
    int[] path = new int[Math.min(first + regions.length, measurement.maxDepth())];
    for (int i = 0, parent = ROOT; i < path.length; parent = path[i++]) {
      int region = i < first ? RegionTable.OTHER_ROOT : regions[i - first];
      Node node = table[slotOf(table, parent, region)];
      if (node == null && !payForNode()) {
        return Arrays.copyOf(path, i);
      }
      node = node != null ? node : add(parent, region);
      node.borrowed = true;
      path[i] = node.id;
    }
    return path;
  }

  /**
   * Stops the clocks of the open nodes and starts those of another path. No visit begins or ends.
   *
   * @param lasted takes how long the visit of each open node has lasted
   * @param resumed how long that of each node on the other path had lasted
   */
  void jump(long now, int[] open, long[] lasted, int[] other, long[] resumed) {
    Node[] all = nodes;
    for (int i = open.length - 1; i >= 0; i--) {
      Node node = all[open[i]];
      lasted[i] = now - node.lastEvent;
      node.clock += 2 * now - 1;
      node.lastEvent = now;
    }
    for (int i = 0; i < other.length; i++) {
      Node node = all[other[i]];
      node.lastEvent = now - resumed[i];
      node.clock += 1 - 2 * now;
    }
    current = other.length == 0 ? ROOT : other[other.length - 1];
  }

  /**
   * Replaces the regions that are open in a COLLAPSE or OVERFLOW node, and returns the old ones.
   */
  int[] swapCollapsed(int[] regions) {
    int[] before = Arrays.copyOf(collapsed, collapsedCount);
    collapsed = regions;
    collapsedCount = regions.length;
    return before;
  }

  void report(int region, long windowNanos, boolean hasCallees) {
    VisitTimeListener watcher = measurement.regions().watcherOf(region);
    if (watcher != null) {
      watcher.window(windowNanos, hasCallees);
    }
  }

  Node open(Node node) {
    long now = System.nanoTime();
    node.visits++;
    node.lastEvent = now;
    node.clock += 1 - 2 * now;
    current = node.id;
    return node;
  }

  void leave(Node node) {
    long now = System.nanoTime();
    long duration = now - node.lastEvent;
    node.clock += 2 * now - 1;
    node.lastEvent = now;
    if (duration < node.shortest) {
      node.shortest = duration;
    }
    if (duration > node.longest) {
      node.longest = duration;
    }
    current = node.parent;
  }

  // Siblings with consecutive ids get consecutive slots, so they never collide with each other.
  private static int firstSlot(int parent, int region) {
    return ((parent * 0x9E3779B1) >>> 8) + region;
  }

  /** The slot of the call path, or the free one where it belongs. */
  private static int slotOf(Node[] slots, int parent, int region) {
    int mask = slots.length - 1;
    int step = (((parent + region) * 0x85EBCA6B) >>> 12) | 1;
    for (int slot = firstSlot(parent, region) & mask; ; slot = (slot + step) & mask) {
      Node node = slots[slot];
      if (node == null || (node.parent == parent && node.region == region)) {
        return slot;
      }
    }
  }

  private Node enterUnknown(int region) {
    if (isCollapsed()) {
      reserveStack(collapsedCount < 32 ? 0 : 32);
      growCollapsed();
      if (++collapsedCall.visits % Node.WINDOW == 0) {
        // These calls yield no time of their own, so measuring them is all cost.
        report(region, 0, false);
      }
      collapsed[collapsedCount++] = region;
      return collapsedCall;
    }
    Node sink = table[slotOf(table, current, RegionTable.COLLAPSE)];
    sink = sink != null ? sink : table[slotOf(table, current, RegionTable.OVERFLOW)];
    if (sink == null) {
      if (depth() >= measurement.maxDepth()) {
        sink = add(current, RegionTable.COLLAPSE);
        measurement.misuse().tooDeep(region);
      } else if (payForNode()) {
        return open(add(current, region));
      } else {
        sink = add(current, RegionTable.OVERFLOW);
        measurement.misuse().outOfBudget(region, measurement.budget().limit);
      }
    }
    collapsedCount = 0;
    growCollapsed();
    collapsed[collapsedCount++] = region;
    return open(sink);
  }

  /**
   * Makes runaway recursion overflow the stack in an enter, which then did not happen, and not in
   * the matching exit, which would be lost.
   */
  static int reserveStack(int frames) {
    return frames == 0 ? 0 : reserveStack(frames - 1) + 1;
  }

  private void growCollapsed() {
    if (collapsedCount == collapsed.length) {
      collapsed = Arrays.copyOf(collapsed, Math.max(16, collapsedCount * 2));
    }
  }

  private boolean isCollapsed() {
    int region = nodes[current].region;
    return region == RegionTable.COLLAPSE || region == RegionTable.OVERFLOW;
  }

  private int depth() {
    Node[] all = nodes;
    int depth = 0;
    for (int id = current; id != ROOT; id = all[id].parent) {
      depth++;
    }
    return depth;
  }

  private boolean payForNode() {
    long bytes = MemoryBudget.NODE_BYTES + measurement.eventBytes();
    boolean paid = measurement.budget().tryTake(bytes);
    budgeted += paid ? bytes : 0;
    return paid;
  }

  private Node add(int parent, int region) {
    int id = size;
    Node node = new Node(this, id, parent, region);
    for (int above = parent; above != ROOT && !node.recursive; above = nodes[above].parent) {
      node.recursive = nodes[above].region == region;
    }
    if (id == nodes.length) {
      nodes = Arrays.copyOf(nodes, id * 2);
    }
    Node[] all = nodes;
    if (id * 4 > table.length) {
      Node[] larger = new Node[table.length * 2];
      for (int i = ROOT + 1; i < id; i++) {
        larger[slotOf(larger, all[i].parent, all[i].region)] = all[i];
      }
      table = larger;
    }
    table[slotOf(table, parent, region)] = node;
    node.nextSibling = all[parent].firstCallee;
    all[parent].firstCallee = node;
    all[id] = node;
    size = id + 1;
    return node;
  }

  private void exitOutOfOrder(int region) {
    if (isCollapsed()) {
      for (int i = collapsedCount - 1; i >= 0; i--) {
        if (collapsed[i] == region) {
          for (int inner = collapsedCount - 1; inner > i; inner--) {
            measurement.misuse().leftOpen(collapsed[inner], region);
          }
          if (i == 0) {
            leave(nodes[current]);
          }
          collapsedCount = i;
          return;
        }
      }
    }
    for (int id = current; id != ROOT; id = nodes[id].parent) {
      if (nodes[id].region == region) {
        unwindTo(nodes[id]);
        return;
      }
    }
    measurement.misuse().notOpen(region);
  }

  private void exitOutOfOrder(Node node) {
    if (owner != Thread.currentThread()) {
      measurement.misuse().wrongThread(Math.max(node.region, RegionTable.COLLAPSE), owner);
    } else if (node == collapsedCall) {
      collapsedCount = Math.max(1, collapsedCount - 1);
    } else if (Node.isOpen(node.clock)) {
      unwindTo(node);
    } else {
      measurement.misuse().notOpen(node.region);
    }
  }

  private void unwindTo(Node target) {
    while (current != target.id) {
      Node inner = nodes[current];
      int abandoned = isCollapsed() ? collapsed[0] : inner.region;
      leave(inner);
      measurement.misuse().leftOpen(abandoned, target.region);
    }
    leave(target);
  }
}
