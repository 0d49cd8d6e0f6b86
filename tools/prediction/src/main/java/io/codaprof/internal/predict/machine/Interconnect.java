package io.codaprof.internal.predict.machine;

import io.codaprof.internal.predict.links.FatTree;
import io.codaprof.internal.predict.links.Grid;
import io.codaprof.internal.predict.links.LinkNetwork;
import io.codaprof.internal.predict.links.Topology;
import io.codaprof.internal.predict.network.Line;
import io.codaprof.internal.predict.network.Network;
import io.codaprof.internal.predict.network.SimpleNetwork;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The nodes and the network that a machine file describes. */
final class Interconnect implements Machine.Wiring {
  private static final int MOST_NODES = 1 << 24;
  private static final String TOPOLOGY = "network.topology";
  private static final String DIMENSIONS = "network.dimensions";
  private static final String ARITY = "network.arity";
  private static final String LEVELS = "network.levels";
  private static final String UPLINKS = "network.uplinks";
  private static final String ROUTING = "network.routing";
  private static final String PACKET_SIZE = "network.packet_size";

  private final MachineEntries entries;
  private final String kind;
  private final @Nullable Topology topology;
  private final int nodes;
  private final int ranksPerNode;
  private final boolean inBlocks;
  private final boolean adaptive;
  private final long packetSize;
  private final Line withinNode;
  private final Line betweenNodes;

  Interconnect(MachineEntries entries) throws MachineException {
    this.entries = entries;
    kind = entries.choice(TOPOLOGY, "simple", "mesh", "torus", "fat-tree");
    onlyFor(List.of("mesh", "torus"), DIMENSIONS);
    onlyFor(List.of("fat-tree"), ARITY, LEVELS, UPLINKS);
    onlyFor(List.of("mesh", "torus", "fat-tree"), ROUTING, PACKET_SIZE);
    topology = kind.equals("simple") ? null : kind.equals("fat-tree") ? fatTree() : grid();
    int wired = topology == null ? MOST_NODES : topology.nodes();
    nodes = entries.count("nodes", 1, wired, wired);
    ranksPerNode = entries.count("ranks_per_node", 1, Integer.MAX_VALUE, 1);
    inBlocks = entries.choice("placement", "block", "round-robin").equals("block");
    adaptive = entries.choice(ROUTING, "static", "adaptive").equals("adaptive");
    packetSize = Math.round(entries.quantity(PACKET_SIZE, Quantity.SIZE, 32 << 10));
    if (packetSize < 64) {
      throw entries.invalid(PACKET_SIZE, "a size of at least 64 bytes");
    }
    withinNode = line("node", Line.USUAL_WITHIN_NODE);
    betweenNodes =
        line("network", topology == null ? Line.USUAL_BETWEEN_NODES : new Line(0.2e-6, 12.5e9));
  }

  @Override
  public Network connect(int ranks) throws MachineException {
    int needed = (ranks - 1) / ranksPerNode + 1;
    if (needed > nodes) {
      String limit = entries.has("nodes") ? "nodes" : entries.has(ARITY) ? ARITY : DIMENSIONS;
      throw entries.error(
          limit,
          "the machine is too small: the run has %s ranks, and there is room for %s (%s per node)."
                  .formatted(ranks, nodes * ranksPerNode, ranksPerNode)
              + " Raise %s or ranks_per_node.".formatted(limit));
    }
    int dealtTo = entries.has("nodes") ? nodes : needed;
    IntUnaryOperator placement = inBlocks ? rank -> rank / ranksPerNode : rank -> rank % dealtTo;
    return topology == null
        ? new SimpleNetwork(placement, withinNode, betweenNodes)
        : new LinkNetwork(placement, withinNode, topology, betweenNodes, adaptive, packetSize);
  }

  @Override
  public Line withinNode() {
    return withinNode;
  }

  private Line line(String table, Line usual) throws MachineException {
    return new Line(
        entries.quantity(table + ".latency", Quantity.TIME, usual.latency()),
        entries.quantity(table + ".bandwidth", Quantity.RATE, usual.bandwidth()));
  }

  private Topology grid() throws MachineException {
    require(DIMENSIONS, "dimensions = [8, 8]");
    Object typed = entries.value(DIMENSIONS, "");
    List<?> sides =
        typed instanceof List<?> list ? list : List.of(typed.toString().split("[xX×,]", -1));
    double[] sizes = sides.stream().mapToDouble(Quantity.FACTOR::parse).toArray();
    if (sizes.length == 0 || !Arrays.stream(sizes).allMatch(size -> size == Math.rint(size))) {
      throw entries.invalid(DIMENSIONS, "the nodes along each side, such as [8, 8, 4]");
    }
    checkSize(DIMENSIONS, Arrays.stream(sizes).reduce(1, (a, b) -> a * b));
    return new Grid(kind.equals("torus"), Arrays.stream(sizes).mapToInt(n -> (int) n).toArray());
  }

  private Topology fatTree() throws MachineException {
    require(ARITY, "arity = 16");
    int arity = entries.count(ARITY, 2, MOST_NODES, 2);
    int levels = entries.count(LEVELS, 1, 24, 2);
    checkSize(ARITY, Math.pow(arity, levels));
    return new FatTree(arity, levels, entries.count(UPLINKS, 1, arity, arity));
  }

  private void checkSize(String key, double count) throws MachineException {
    if (count > MOST_NODES) {
      throw entries.error(key, "the network has over " + MOST_NODES + " nodes. Make it smaller.");
    }
  }

  private void require(String key, String example) throws MachineException {
    if (!entries.has(key)) {
      throw entries.error(TOPOLOGY, "a " + kind + " needs a size. Add a line such as " + example);
    }
  }

  private void onlyFor(List<String> kinds, String... keys) throws MachineException {
    for (String key : keys) {
      if (entries.has(key) && !kinds.contains(kind)) {
        throw entries.error(
            key,
            "%s does not apply to a %s network. Remove it, or set topology to \"%s\"."
                .formatted(key, kind, String.join("\" or \"", kinds)));
      }
    }
  }
}
