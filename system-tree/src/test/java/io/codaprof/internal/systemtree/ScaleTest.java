package io.codaprof.internal.systemtree;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScaleTest {
  private static final int THREADS = 4;

  @ParameterizedTest
  @CsvSource({"false, 48, 7, 0", "true, 48, 0, 0"})
  void aMillionRanksStayUnderOneKibibyte(boolean roundRobin, int perNode, int digits, int perRack)
      throws IOException {
    new Machine(1 << 20, roundRobin, perNode, digits, perRack).reduceAndCheck();
  }

  @ParameterizedTest
  @CsvSource({
    "false, 0, 0",
    "false, 4, 0",
    "true, 0, 0",
    "true, 4, 0",
    "false, 4, 6",
    "true, 0, 6"
  })
  void smallerMachinesStayUnderOneKibibyte(boolean roundRobin, int digits, int perRack)
      throws IOException {
    for (int ranks : new int[] {16, 17, 96, 1000, 4096, 12_345}) {
      for (int perNode : new int[] {1, 2, 7, 48, 128}) {
        new Machine(ranks, roundRobin, perNode, digits, perRack).reduceAndCheck();
      }
    }
  }

  @Test
  void aFullMachineIsThreeRecords() throws IOException {
    assertThat(new Machine(48 * 100, false, 48, 4, 0).reduceAndCheck().recordCount()).isEqualTo(3);
    assertThat(new Machine(48 * 100, true, 48, 0, 0).reduceAndCheck().recordCount()).isEqualTo(3);
    assertThat(new Machine(48 * 100, false, 48, 0, 5).reduceAndCheck().recordCount()).isEqualTo(4);
  }

  @Test
  void thousandsOfUnlikeRoundRobinNodesGetTheRightIds() throws IOException {
    Random random = new Random(7);
    int nodes = 2000;
    List<Placed> system = new ArrayList<>();
    for (int node = 0; node < nodes; node++) {
      int threads = 1 + random.nextInt(2);
      for (int round = 5 + random.nextInt(7); round >= 0; round--) {
        system.add(Placed.on(round * nodes + node, threads, "n" + node));
      }
    }
    SystemTree tree = SystemTree.decode(Placed.merged(system).encode());

    assertThat(tree.recordCount()).isGreaterThan(3000);
    Expansion.of(tree).assertMatches(system);
  }

  /** Consecutively numbered hosts. Unless the counts divide, some nodes are not full. */
  private static final class Machine implements SystemTreeVisitor {
    private final int ranks;
    private final boolean roundRobin;
    private final int perNode;
    private final List<List<Level>> paths = new ArrayList<>();
    private int largestMessage;
    private String visitedName = "";
    private int correctProcesses;

    Machine(int ranks, boolean roundRobin, int perNode, int digits, int perRack) {
      this.ranks = ranks;
      this.roundRobin = roundRobin;
      this.perNode = perNode;
      for (int node = 0; node * perNode < ranks; node++) {
        String number = Integer.toString(node + 1);
        String name = "node" + "0".repeat(Math.max(0, digits - number.length())) + number;
        paths.add(
            perRack == 0
                ? Placed.on(0, 1, name).path()
                : Placed.on(0, 1, "rack" + node / perRack, name).path());
      }
    }

    SystemTree reduceAndCheck() throws IOException {
      SystemTree tree = reduce(0, Integer.highestOneBit(2 * ranks - 1));
      assertThat(largestMessage).as("%d ranks, %d a node", ranks, perNode).isLessThan(1024);
      tree.walk(this);
      assertThat(correctProcesses).isEqualTo(ranks);
      assertThat(tree.locationCount()).isEqualTo((long) THREADS * ranks);
      Element last = tree.elementAt(tree.elementCount() - 1);
      assertThat(last)
          .isEqualTo(new Element(paths.get(paths.size() - 1), last.rank(), THREADS - 1));
      return tree;
    }

    /**
     * A binomial tree, with every partial result measured. For speed, tiny ones are not decoded.
     */
    private SystemTree reduce(int first, int span) throws IOException {
      SystemTree tree = SystemTree.ofProcess(pathOf(first), first, THREADS);
      for (int step = 1; step < span && first + step < ranks; step *= 2) {
        largestMessage = Math.max(largestMessage, tree.encode().length);
        tree = tree.merge(reduce(first + step, step));
      }
      byte[] message = tree.encode();
      largestMessage = Math.max(largestMessage, message.length);
      return span < 16 ? tree : SystemTree.decode(message);
    }

    private List<Level> pathOf(int rank) {
      return paths.get(roundRobin ? rank % paths.size() : rank / perNode);
    }

    @Override
    public void enterNode(String className, String name) {
      visitedName = name;
    }

    @Override
    public void process(int rank, int locations, long firstLocationId) {
      List<Level> path = pathOf(rank);
      if (path.get(path.size() - 1).name().equals(visitedName)
          && locations == THREADS
          && firstLocationId == (long) THREADS * rank) {
        correctProcesses++;
      }
    }

    @Override
    public void leaveNode() {}
  }
}
