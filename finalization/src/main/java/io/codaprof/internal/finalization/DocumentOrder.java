package io.codaprof.internal.finalization;

import io.codaprof.internal.cube.MetricWriter;
import io.codaprof.internal.systemtree.SystemTree;
import io.codaprof.internal.systemtree.SystemTreeVisitor;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Where the locations, which collation gives in the order of ranks, stand in the system tree.
 * CubeLib's tools renumber locations as they walk the tree, so a file must number them that way.
 */
final class DocumentOrder implements SystemTreeVisitor {
  /** Pairs of a first location and a count, in collation's ids. Adjacent ones are joined. */
  private int[] spans = new int[2];

  private int length;
  private final BitSet mixedNodes = new BitSet();
  private int nodes;
  private boolean afterProcess;

  static DocumentOrder of(SystemTree system) throws IOException {
    DocumentOrder order = new DocumentOrder();
    system.walk(order);
    return order;
  }

  private DocumentOrder() {}

  boolean followsRanks() {
    return length == 2;
  }

  /** Whether the node that a walk enters as this one, from 0, has processes and child nodes. */
  boolean isMixed(int node) {
    return mixedNodes.get(node);
  }

  /** Writes a row that is in the order of ranks. */
  void writeRow(byte[] row, int cellBytes, MetricWriter out) throws IOException {
    for (int i = 0; i < length; i += 2) {
      out.write(row, spans[i] * cellBytes, spans[i + 1] * cellBytes);
    }
  }

  @Override
  public void enterNode(String className, String name) {
    if (afterProcess) {
      mixedNodes.set(nodes - 1);
    }
    afterProcess = false;
    nodes++;
  }

  @Override
  public void process(int rank, int locations, long firstLocationId) {
    afterProcess = true;
    if (length > 0 && spans[length - 2] + spans[length - 1] == firstLocationId) {
      spans[length - 1] += locations;
      return;
    }
    if (length == spans.length) {
      spans = Arrays.copyOf(spans, 2 * length);
    }
    spans[length++] = (int) firstLocationId;
    spans[length++] = locations;
  }

  @Override
  public void leaveNode() {
    afterProcess = false;
  }
}
