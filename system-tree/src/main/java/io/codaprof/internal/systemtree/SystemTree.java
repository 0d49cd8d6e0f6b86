package io.codaprof.internal.systemtree;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a set of ranks ran, and how many locations each has. Immutable, and safe for any thread.
 *
 * <p>The ranks may have gaps. What a walk shows depends only on the processes in the tree, never on
 * the order in which they were merged.
 */
public final class SystemTree {
  /** The longest path. It keeps recursion far from the end of a thread's stack. */
  public static final int MAX_DEPTH = 256;

  /** The root that a walk adds when the ranks do not share the first level of their paths. */
  public static final Level COMMON_ROOT = new Level("system", "system");

  /** The machines, with no process beside them. */
  private final Contents top;

  private volatile @Nullable RankIndex rankIndex;

  private SystemTree(Contents top) {
    this.top = top;
  }

  /** The tree of one process with at least one location. The path has at least one level. */
  public static SystemTree ofProcess(List<Level> pathFromMachineToNode, int rank, int locations) {
    int depth = pathFromMachineToNode.size();
    if (depth < 1 || depth > MAX_DEPTH) {
      throw new IllegalArgumentException(
          "The system path of rank " + rank + " has " + depth + " levels; give 1 to " + MAX_DEPTH);
    }
    if (rank < 0 || rank > ProcessRun.MAX_RANK) {
      throw new IllegalArgumentException(
          "Rank " + rank + " is not between 0 and " + ProcessRun.MAX_RANK);
    }
    if (locations < 1) {
      throw new IllegalArgumentException(
          "Rank " + rank + " has " + locations + " locations; a process needs at least one");
    }
    Contents contents = new Contents(List.of(new ProcessRun(rank, 1, 0, locations)), List.of());
    for (int i = depth - 1; i >= 0; i--) {
      NodeName name = NodeName.of(pathFromMachineToNode.get(i));
      contents = new Contents(List.of(), List.of(new NodeRun(name, 1, Shift.NONE, contents)));
    }
    return new SystemTree(contents);
  }

  /** Reads what {@link #encode} wrote, and checks all of it. */
  public static SystemTree decode(byte[] bytes) throws MalformedSystemTreeException {
    return new SystemTree(TreeDecoder.decode(bytes));
  }

  /** The Protocol Buffers message of {@code system_tree.proto}. */
  public byte[] encode() {
    return TreeEncoder.encode(top);
  }

  /**
   * A tree with the processes of this and the other.
   *
   * @throws IllegalArgumentException if a rank is in both
   */
  public SystemTree merge(SystemTree other) {
    // A reduction joins separate ranges of ranks, which needs no closer look.
    if (top.lowestRank <= other.top.highestRank && other.top.lowestRank <= top.highestRank) {
      long shared = new RankIndex(Progressions.of(List.of(top, other.top))).repeatedRank();
      if (shared >= 0) {
        throw new IllegalArgumentException(
            "Rank " + shared + " is in both system trees; merge each rank of one run only once");
      }
    }
    return new SystemTree(Merger.merge(top, other.top));
  }

  /** How many runs of nodes and of processes are stored. Threads are a count in the latter. */
  public int recordCount() {
    return top.recordCount;
  }

  public int processCount() {
    return (int) top.processCount;
  }

  public long locationCount() {
    return top.locationCount;
  }

  /** The number of locations on lower ranks, which is the id of this rank's first location. */
  public long firstLocationId(int rank) {
    RankIndex index = rankIndex;
    if (index == null) {
      index = new RankIndex(Progressions.of(List.of(top)));
      rankIndex = index;
    }
    return index.locationsBelow(rank);
  }

  /** Streams every node and process in document order, without expanding the tree in memory. */
  public void walk(SystemTreeVisitor visitor) throws IOException {
    walk(root(), visitor);
  }

  private void walk(NodeRun run, SystemTreeVisitor visitor) throws IOException {
    for (int node = 0; node < run.count(); node++) {
      Level level = run.name().plus(node).level();
      visitor.enterNode(level.className(), level.name());
      Contents contents = run.contentsOf(node);
      for (ProcessRun processes : contents.processes) {
        for (int process = 0; process < processes.count(); process++) {
          int rank = (int) processes.rank(process);
          visitor.process(rank, processes.locations(), firstLocationId(rank));
        }
      }
      for (NodeRun children : contents.children) {
        walk(children, visitor);
      }
      visitor.leaveNode();
    }
  }

  /** How many nodes, processes and locations the depth-first index numbers. */
  public long elementCount() {
    return root().elementCount();
  }

  /**
   * The element with this depth-first index. The root is 0; a process precedes its locations.
   *
   * @throws IndexOutOfBoundsException unless the index is from 0 to below {@link #elementCount}
   */
  public Element elementAt(long index) {
    return DepthFirstIndex.elementAt(root(), index);
  }

  /** The depth-first index of an element, or -1 if the tree does not have it. */
  public long indexOf(Element element) {
    return DepthFirstIndex.indexOf(root(), element);
  }

  private NodeRun root() {
    NodeRun first = top.children.get(0);
    return top.children.size() == 1 && first.count() == 1
        ? first
        : new NodeRun(NodeName.of(COMMON_ROOT), 1, Shift.NONE, top);
  }
}
