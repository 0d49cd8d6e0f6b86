package io.codaprof.internal.bench;

import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.systemtree.SystemTree;
import io.codaprof.internal.unification.Binomial;
import io.codaprof.internal.unification.Reduction;
import io.codaprof.internal.unification.SystemTreeReduction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The system tree of up to a million simulated ranks, through the real merge and wire code. */
final class TreeScale implements Reduction<TreeScale.Partial> {
  private static final int PER_NODE = 48;
  private static final int TARGET_BYTES = 1024;
  private static final SystemTreeReduction REAL = new SystemTreeReduction();

  /** A rank's tree so far, the rounds that it took, and the messages that the rank received. */
  record Partial(SystemTree tree, int rounds, List<byte[]> received) {}

  private int largest;
  private int sendersRounds;

  private TreeScale() {}

  static void run(Checkout checkout, boolean quick) throws IOException, InterruptedException {
    LiveHeap.fork(TreeScale.class, checkout.scratch().resolve("hello.cubex"), quick ? 3 : 5);
  }

  /** {@code FILE STEPS}; each step has 16 times the ranks. */
  public static void main(String[] args) throws IOException {
    Path file = Path.of(args[0]);
    double[] sizes =
        IntStream.rangeClosed(1, Integer.parseInt(args[1]))
            .mapToDouble(step -> 1 << (4 * step))
            .toArray();
    Plot time = new Plot("Hello-world finalization: the root's time", "Simulated ranks", "ms");
    Plot memory = new Plot("Hello-world finalization: the root's memory", "Simulated ranks", "KiB");
    System.out.println(
        "| Definitions | Simulated ranks | Rounds | Largest tree | Target | Time | Live memory |");
    System.out.println("|---|---|---|---|---|---|---|");
    for (String kind : List.of("Coda, block", "Coda, round-robin", "One record per element")) {
      List<HelloWorld.Cost> costs = new ArrayList<>();
      measure(kind, file, 4096, new StringBuilder());
      for (double size : sizes) {
        StringBuilder wire = new StringBuilder();
        HelloWorld.Cost cost = measure(kind, file, (int) size, wire);
        costs.add(cost);
        System.out.printf(
            "| %s | %,.0f | %s | %,.1f ms | %,.1f KiB |%n",
            kind, size, wire, cost.millis(), cost.kib());
      }
      time.series(kind, sizes, costs.stream().mapToDouble(HelloWorld.Cost::millis).toArray());
      memory.series(kind, sizes, costs.stream().mapToDouble(HelloWorld.Cost::kib).toArray());
    }
    time.save("system-tree-time.svg");
    memory.save("system-tree-memory.svg");
  }

  static List<Level> place(int rank, int ranks, boolean roundRobin) {
    int node = roundRobin ? rank % ((ranks + PER_NODE - 1) / PER_NODE) : rank / PER_NODE;
    return List.of(new Level("machine", "cluster"), new Level("node", "node" + node));
  }

  private static HelloWorld.Cost measure(String kind, Path file, int ranks, StringBuilder wire)
      throws IOException {
    if (!kind.startsWith("Coda")) {
      byte[] gathered = ElementRecords.gather(ranks);
      wire.append("- | %,d B | -".formatted(gathered.length));
      return HelloWorld.measure(file, ranks, () -> new ElementRecords(gathered));
    }
    boolean roundRobin = kind.endsWith("round-robin");
    TreeScale counter = new TreeScale();
    Partial root =
        Binomial.reduce(
            ranks,
            rank -> new Partial(own(rank, ranks, roundRobin), 0, new ArrayList<>()),
            counter);
    if (root.tree().processCount() != ranks) {
      throw new IllegalStateException("the reduction lost ranks");
    }
    boolean met =
        root.rounds() == Math.ceil(Math.log(ranks) / Math.log(2) - 1e-9)
            && counter.largest < TARGET_BYTES;
    wire.append("%d | %d B | %s".formatted(root.rounds(), counter.largest, met ? "met" : "missed"));
    return HelloWorld.measure(
        file,
        ranks,
        () -> {
          SystemTree tree = own(0, ranks, roundRobin);
          for (byte[] message : root.received()) {
            tree = REAL.merge(tree, REAL.decode(message));
          }
          return tree::walk;
        });
  }

  private static SystemTree own(int rank, int ranks, boolean roundRobin) {
    return SystemTree.ofProcess(place(rank, ranks, roundRobin), rank, 1);
  }

  @Override
  public byte[] encode(Partial value) {
    byte[] message = REAL.encode(value.tree());
    largest = Math.max(largest, message.length);
    sendersRounds = value.rounds();
    return message;
  }

  @Override
  public Partial decode(byte[] message) throws IOException {
    return new Partial(REAL.decode(message), sendersRounds, List.of(message));
  }

  @Override
  public Partial merge(Partial lower, Partial higher) throws IOException {
    SystemTree merged = REAL.merge(lower.tree(), higher.tree());
    largest = Math.max(largest, REAL.encode(merged).length);
    lower.received().addAll(higher.received());
    return new Partial(merged, Math.max(lower.rounds(), higher.rounds()) + 1, lower.received());
  }
}
