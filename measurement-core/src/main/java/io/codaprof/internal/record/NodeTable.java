package io.codaprof.internal.record;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of one thread, by id and by (parent, region). A base class of the recorder, so that a
 * lookup follows no further reference. Only the owner adds, and publishes through {@link #size}.
 */
abstract class NodeTable {
  static final int ROOT = 0;

  /** The recorder puts the root in. */
  volatile Node[] nodes = {};

  volatile int size = 1;

  /** Open addressing on (parent, region), at most a quarter full. */
  private Node[] table = new Node[8];

  final @Nullable Node find(int parent, int region) {
    Node[] slots = table;
    Node node = slots[firstSlot(parent, region) & (slots.length - 1)];
    return node != null && node.parent == parent && node.region == region
        ? node
        : slots[slotOf(slots, parent, region)];
  }

  /** Adds a node whose id is the present size. */
  final void append(Node node) {
    int id = node.id;
    int parent = node.parent;
    int region = node.region;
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
        insert(larger, all[i]);
      }
      table = larger;
    }
    insert(table, node);
    node.nextSibling = all[parent].firstCallee;
    all[parent].firstCallee = node;
    all[id] = node;
    size = id + 1;
  }

  /** A leaf below a sink stays out, so that every folded call takes the slow way. */
  private static void insert(Node[] slots, Node node) {
    if (!node.folded || node.isSink()) {
      slots[slotOf(slots, node.parent, node.region)] = node;
    }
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
}
