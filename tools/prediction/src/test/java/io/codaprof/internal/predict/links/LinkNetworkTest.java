package io.codaprof.internal.predict.links;

import static io.codaprof.internal.trace.TraceEvent.BLOCKING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.codaprof.internal.predict.Script;
import io.codaprof.internal.predict.links.Utilisation.Load;
import io.codaprof.internal.predict.machine.MachineFile;
import io.codaprof.internal.predict.replay.Prediction;
import io.codaprof.internal.predict.replay.RankTotals;
import io.codaprof.internal.predict.replay.Replay;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.TraceEvent.Mode;
import io.codaprof.internal.trace.TraceEvent.Operation;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

class LinkNetworkTest {
  private static final double LATENCY = 3e-4;
  private static final int BYTES = 100_000;

  /** How long so many bytes occupy a link. */
  private static final double PASSAGE = 0.1;

  private static final Offset<Double> EXACTLY = within(1e-9);
  private static final String ROW = "topology = 'mesh';dimensions = [4]";
  private static final String TREE = "topology = 'fat-tree';arity = 4";
  private static final String ADAPTIVE = ";routing = 'adaptive'";

  @TempDir Path directory;
  private String general = "eager_limit = 'unlimited'";

  @Test
  void aMessagePaysTheLatencyOfEachLinkAndItsSizeOnce() throws IOException {
    assertThat(flows("topology = 'mesh';dimensions = [4, 3]", 0, 11).seconds())
        .isCloseTo(7 * LATENCY + PASSAGE, EXACTLY);
    assertThat(flows(TREE, 0, 3).seconds()).isCloseTo(2 * LATENCY + PASSAGE, EXACTLY);
    assertThat(flows(TREE + ";levels = 3", 0, 16).seconds())
        .isCloseTo(6 * LATENCY + PASSAGE, EXACTLY);
  }

  @Test
  void pingPong() throws IOException {
    general = "eager_limit = 2500";
    for (int bytes : new int[] {0, 2500, 2501}) {
      Consumer<Script> program =
          own -> {
            for (int i = 0; i < 100; i++) {
              pass(own, i % 2, 1 - i % 2, bytes);
            }
          };
      double oneWay = (bytes > 2500 ? 3 : 1) * 3 * LATENCY + PASSAGE * bytes / BYTES;
      assertThat(replay(ROW, 2, program).seconds()).isCloseTo(100 * oneWay, EXACTLY);
    }
  }

  @Test
  void aTreeBroadcastTakesOneMessageALevel() throws IOException {
    Prediction result =
        replay(
            "topology = 'fat-tree';arity = 8;levels = 1",
            8,
            own -> own.collective(Operation.BROADCAST, own.world, 0, BYTES));
    assertThat(result.seconds()).isCloseTo(3 * (2 * LATENCY + PASSAGE), EXACTLY);
  }

  @Test
  void twoFlowsOnOneLinkGetHalfEach() throws IOException {
    Prediction result = flows(ROW, 0, 2, 1, 3);

    assertThat(result.seconds()).isCloseTo(3 * LATENCY + 2 * PASSAGE, EXACTLY);
    assertThat(receiving(result, 2)).isCloseTo(2 * PASSAGE, withinPercentage(1));
    assertThat(receiving(result, 3)).isCloseTo(2 * PASSAGE, withinPercentage(1));
    Load busiest = usage(result).busiest(1).get(0);
    assertThat(busiest.name()).isEqualTo("(1) -> (2)");
    assertThat(busiest.bytes()).isEqualTo(2 * BYTES);
    assertThat(busiest.busySeconds()).isCloseTo(2 * PASSAGE, EXACTLY);
  }

  @Test
  void theLinksOfANodeAreSharedToo() throws IOException {
    general += ";ranks_per_node = 2";
    Prediction outgoing = flows(TREE, 0, 2, 1, 4);
    assertThat(receiving(outgoing, 2)).isCloseTo(2 * PASSAGE, withinPercentage(1));
    assertThat(receiving(outgoing, 4)).isCloseTo(2 * PASSAGE, withinPercentage(1));
    assertThat(flows(TREE, 2, 0, 4, 1).seconds()).isCloseTo(2 * LATENCY + 2 * PASSAGE, EXACTLY);
  }

  @Test
  void disjointAndOppositeFlowsDoNotMeet() throws IOException {
    assertThat(flows(ROW, 0, 1, 2, 3).seconds()).isCloseTo(3 * LATENCY + PASSAGE, EXACTLY);
    assertThat(flows(ROW, 0, 2, 3, 1).seconds()).isCloseTo(4 * LATENCY + PASSAGE, EXACTLY);
  }

  @Test
  void aTorusWrapsAround() throws IOException {
    assertThat(flows(ROW, 0, 3).seconds()).isCloseTo(5 * LATENCY + PASSAGE, EXACTLY);
    assertThat(flows(ROW.replace("mesh", "torus"), 0, 3).seconds())
        .isCloseTo(3 * LATENCY + PASSAGE, EXACTLY);
  }

  @Test
  void adaptiveRoutingAvoidsAHotLink() throws IOException {
    int[] overOneUplink = {0, 4, 1, 8, 2, 12};
    assertThat(flows(TREE, overOneUplink).seconds()).isGreaterThan(3 * PASSAGE);
    assertThat(flows(TREE + ADAPTIVE, overOneUplink).seconds()).isLessThan(1.05 * PASSAGE);
    String mesh = "topology = 'mesh';dimensions = [3, 2]";
    assertThat(flows(mesh, 0, 5, 1, 2).seconds()).isGreaterThan(2 * PASSAGE);
    assertThat(flows(mesh + ADAPTIVE, 0, 5, 1, 2).seconds()).isLessThan(1.05 * PASSAGE);
  }

  @Test
  void taperingHalvesTheBandwidthBetweenSubtrees() throws IOException {
    int[] shift = {0, 4, 1, 5, 2, 6, 3, 7};
    assertThat(flows(TREE, shift).seconds()).isCloseTo(4 * LATENCY + PASSAGE, EXACTLY);
    assertThat(flows(TREE + ";uplinks = 2", shift).seconds())
        .isCloseTo(4 * LATENCY + 2 * PASSAGE, EXACTLY);
  }

  @Test
  void placementDecidesWhatCrossesTheNetwork() throws IOException {
    general += ";ranks_per_node = 2";
    Utilisation inBlocks = usage(flows(ROW, 0, 1, 2, 3));
    assertThat(inBlocks.busiest(9)).isEmpty();
    assertThat(inBlocks.plot("m")).contains("No byte went");
    general += ";placement = 'round-robin'";
    assertThat(usage(flows(ROW, 0, 1, 2, 3)).busiest(9))
        .allMatch(load -> load.bytes() == 2 * BYTES)
        .extracting(Load::name)
        .containsExactlyInAnyOrder("node 0 -> (0)", "(0) -> (1)", "(1) -> node 1");
  }

  @Test
  void thePlotShowsWhenALinkWasBusy() throws Exception {
    Utilisation usage =
        usage(
            replay(
                ROW,
                2,
                own -> {
                  pass(own, 0, 1, BYTES);
                  own.work("rest", 3 * PASSAGE);
                }));

    double[] shares = usage.overTime(0);
    int quarter = shares.length / 4;
    assertThat(shares.length).isBetween(64, 128);
    assertThat(Arrays.stream(shares, 0, quarter - 1)).allMatch(share -> share > 0.999);
    assertThat(Arrays.stream(shares, quarter + 1, shares.length)).allMatch(share -> share == 0);
    String text =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(usage.plot("<a> & b"))))
            .getDocumentElement()
            .getTextContent();
    assertThat(text).contains("<a> & b", "node 0 -> (0)", "24.9%", "3 links in use (11 more");
  }

  @Test
  void aTransferIntoThePastIsRefused() throws IOException {
    assertThatThrownBy(() -> flows(ROW, 0, 1).network().transfer(0, 1, 1, 0, null))
        .isInstanceOf(IllegalStateException.class);
  }

  /** As the network refuses transfers into the past, this also checks the order of its steps. */
  @Test
  void randomProgramsConserveBytesAndTime() throws IOException {
    List<String> networks =
        List.of("topology = 'mesh';dimensions = [3, 2]", "topology = 'torus';dimensions = 6", TREE);
    for (int seed = 0; seed < 24; seed++) {
      general = "eager_limit = 2000;overhead = 1e-5;ranks_per_node = " + (1 + seed / 12);
      String network = networks.get(seed % 3) + (seed % 2 == 0 ? ADAPTIVE : "");
      int chosen = seed;
      Consumer<Script> program = own -> randomProgram(own, new Random(chosen));
      Prediction result = replay(network, 6, program);

      double critical = 0;
      for (Prediction.Rank rank : result.ranks()) {
        List<RankTotals.Entry> all = IntStream.range(0, 16).mapToObj(rank.ledger()::of).toList();
        critical += all.stream().mapToDouble(entry -> entry.critical).sum();
        assertThat(all.stream().mapToDouble(entry -> entry.time).sum())
            .isCloseTo(result.seconds(), EXACTLY);
      }
      assertThat(critical).isCloseTo(result.seconds(), EXACTLY);
      checkConservation(result);
      assertThat(usage(replay(network, 6, program)).busiest(99))
          .isEqualTo(usage(result).busiest(99));
    }
  }

  /** What a node sends and does not receive enters the network there, and no switch keeps any. */
  private static void checkConservation(Prediction result) {
    Map<String, Long> balance = new HashMap<>();
    for (int rank = 0; rank < result.ranks().size(); rank++) {
      for (int path = 0; path < 16; path++) {
        RankTotals.Entry entry = result.ranks().get(rank).ledger().of(path);
        String node = "node " + result.network().nodeOf(rank);
        balance.merge(node, entry.bytesSent - entry.bytesReceived, Long::sum);
      }
    }
    Utilisation usage = usage(result);
    List<Load> loads = usage.busiest(Integer.MAX_VALUE);
    for (int place = 0; place < loads.size(); place++) {
      Load load = loads.get(place);
      String[] ends = load.name().split(" -> ", -1);
      balance.merge(ends[0], -load.bytes(), Long::sum);
      balance.merge(ends[1], load.bytes(), Long::sum);
      assertThat(Arrays.stream(usage.overTime(place)).average().orElseThrow())
          .isCloseTo(load.share(), within(1.0 / 64));
    }
    assertThat(balance.values()).containsOnly(0L);
  }

  /** All ranks draw the same steps and play their parts, so it cannot deadlock. */
  private static void randomProgram(Script own, Random random) {
    for (int step = 1; step <= 60; step++) {
      int from = random.nextInt(6);
      int to = (from + 1 + random.nextInt(5)) % 6;
      int bytes = random.nextInt(5000);
      switch (random.nextInt(6)) {
        case 0 -> own.work("solve", random.nextDouble() * (own.rank == from ? 0.1 : 0));
        case 1 -> own.collective(Operation.ALLTOALL, own.world, 0, bytes);
        case 2 -> IntStream.range(0, 150).forEach(i -> burst(own, from, to, bytes));
        case 3 -> {
          int right = (own.rank + 1 + from) % 6;
          own.call("MPI_Isend", new TraceEvent.Send(3, right, 0, step, bytes, Mode.STANDARD));
          own.receive(Math.floorMod(own.rank - 1 - from, 6));
          own.call("MPI_Wait", new TraceEvent.Completion(step, right, 0));
        }
        default -> {
          if (own.rank == to && bytes % 2 == 0) {
            own.call("MPI_Probe", new TraceEvent.Probe(3, from, 0));
          }
          pass(own, from, to, bytes);
        }
      }
    }
  }

  private static void burst(Script own, int from, int to, int bytes) {
    if (own.rank == from) {
      own.call("MPI_Bsend", new TraceEvent.Send(3, to, 0, BLOCKING, bytes, Mode.BUFFERED));
    } else if (own.rank == to) {
      own.receive(from);
    }
  }

  private static void pass(Script own, int from, int to, int bytes) {
    if (own.rank == from) {
      own.send(to, bytes);
    } else if (own.rank == to) {
      own.receive(from);
    }
  }

  /** One message for each pair of a sender and a receiver. */
  private Prediction flows(String network, int... pairs) throws IOException {
    return replay(
        network,
        Arrays.stream(pairs).max().orElseThrow() + 1,
        own -> {
          for (int i = 0; i < pairs.length; i += 2) {
            pass(own, pairs[i], pairs[i + 1], BYTES);
          }
        });
  }

  private Prediction replay(String network, int ranks, Consumer<Script> program)
      throws IOException {
    String lines =
        "format = 1;%s;[network];latency = %s;bandwidth = '1 MB/s';packet_size = 1000;%s"
            .formatted(general, LATENCY, network);
    Path file = Files.writeString(directory.resolve("m.toml"), lines.replace(';', '\n'));

    return Replay.run(
        Script.trace(directory, ranks, program),
        MachineFile.read(file).withLinkHistory(),
        directory);
  }

  private static double receiving(Prediction result, int rank) {
    Prediction.Rank receiver = result.ranks().get(rank);
    RegionDef call = RegionDef.of(RegionDef.PARADIGM_MPI, "MPI_Recv", "point2point");
    return receiver.ledger().of(receiver.paths().child(CallPaths.ROOT, call)).time;
  }

  private static Utilisation usage(Prediction result) {
    return Utilisation.of(result.network(), result.seconds()).orElseThrow();
  }
}
