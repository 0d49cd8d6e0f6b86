package io.codaprof.internal.predict.replay;

import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.chains.Chains;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.predict.machine.Machine;
import io.codaprof.internal.predict.network.Line;
import io.codaprof.internal.predict.network.Network;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceException;
import io.codaprof.internal.trace.TraceReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One run of a trace on one machine. The same two always give the same prediction. */
public final class Replay {
  private static final int EVENTS_PER_REPORT = 1 << 16;
  private static final double NOTABLE_SHARE = 0.05;

  final Machine machine;
  final Network network;
  final Line withinNode;
  final List<RankReplay> ranks = new ArrayList<>();
  final PlayerQueue scheduler = new PlayerQueue();
  final Chains chains;
  private final LongConsumer bytesRead;
  private long played;

  private Replay(Machine machine, Network network, Chains chains, LongConsumer bytesRead) {
    this.machine = machine;
    this.network = network;
    withinNode = machine.wiring().withinNode();
    this.chains = chains;
    this.bytesRead = bytesRead;
  }

  /**
   * Plays all logs to their ends.
   *
   * @param scratch a directory for a temporary file, which takes 24 bytes for each block and
   *     message
   * @throws TraceException if a log is damaged, cut short or refused, or the run would deadlock
   */
  public static Prediction run(Trace trace, Machine machine, Path scratch) throws IOException {
    return run(trace, machine, scratch, Progress.NONE);
  }

  /** Plays all logs to their ends, and reports how much of them is read. */
  public static Prediction run(Trace trace, Machine machine, Path scratch, Progress progress)
      throws IOException {
    List<TraceReader> logs = trace.readers();
    long bytes =
        IntStream.range(0, logs.size())
            .mapToLong(rank -> Trace.fileOf(trace.folder(), rank).toFile().length())
            .sum();
    try (Chains chains = new Chains(scratch)) {
      return new Replay(
              machine,
              machine.wiring().connect(logs.size()),
              chains,
              read -> progress.at(read, bytes))
          .run(logs);
    }
  }

  void countEvent() {
    if (++played % EVENTS_PER_REPORT == 0) {
      bytesRead.accept(ranks.stream().mapToLong(rank -> rank.log.position()).sum());
    }
  }

  private Prediction run(List<TraceReader> logs) throws IOException {
    for (TraceReader log : logs) {
      ranks.add(new RankReplay(this, log));
    }
    giveCores();
    sharePauses();
    ranks.forEach(rank -> scheduler.add(rank.main));
    do {
      scheduler.run(network);
    } while (unblock());
    Timeline.Moment last = ranks.get(0).main.timeline.now();
    for (RankReplay rank : ranks) {
      if (rank.end == null) {
        throw stalled(rank);
      }
      last = rank.main.timeline.clock > last.time() ? rank.main.timeline.now() : last;
    }
    for (RankReplay rank : ranks) {
      rank.main.timeline.stayUntil(last.time(), last, last.time());
    }
    chains.follow(
        last.chain(),
        (owner, path, seconds) -> {
          RankReplay rank = ranks.get(owner / 2);
          (owner % 2 == 0 ? rank.totals : rank.otherThreads).of(path).critical += seconds;
        });
    List<Prediction.Rank> results = ranks.stream().map(RankReplay::result).toList();
    double traced = logs.stream().mapToDouble(TraceReader::tracedSeconds).max().orElseThrow();
    return new Prediction(
        last.time(), played, results, network, traced, assumptions(results, last.time()));
  }

  private void giveCores() {
    boolean asTraced = machine.coresPerRank() == Machine.TRACED_CORES;
    Map<Object, List<RankReplay>> sharing =
        ranks.stream().collect(Collectors.groupingBy(rank -> asTraced ? cpusOf(rank) : rank));
    for (List<RankReplay> group : sharing.values()) {
      int known = asTraced ? group.get(0).log.header().cores() : machine.coresPerRank();
      int count = known == 0 ? Integer.MAX_VALUE : known;
      if (group.size() > count || group.stream().anyMatch(rank -> rank.merge != null)) {
        SharedCores cores = new SharedCores(count, scheduler);
        group.forEach(rank -> rank.cores = cores);
      }
    }
  }

  private static List<String> cpusOf(RankReplay rank) {
    Map<String, String> attributes = rank.log.header().attributes();
    return List.of(
        attributes.getOrDefault(Header.NODE, ""), attributes.getOrDefault(Header.CORES, ""));
  }

  /** Ranks in one JVM paused for the garbage of all. Apart, they pause for that of their node. */
  private void sharePauses() {
    String device = ranks.get(0).log.header().attributes().get(Attributes.DEVICE);
    if ("multicore".equals(device) && machine.coresPerRank() != Machine.TRACED_CORES) {
      Map<Integer, List<RankReplay>> nodes =
          ranks.stream().collect(Collectors.groupingBy(rank -> network.nodeOf(rank.number)));
      for (List<RankReplay> node : nodes.values()) {
        node.forEach(rank -> rank.pauseShare = node.size() / (double) ranks.size());
      }
    }
  }

  private boolean unblock() throws IOException {
    boolean any = false;
    for (RankReplay rank : ranks) {
      any |= rank.unblock();
    }
    return any;
  }

  private List<String> assumptions(List<Prediction.Rank> results, double seconds) {
    double waits =
        results.stream().mapToDouble(rank -> rank.seconds(Amount.CORE_WAITS)).max().orElse(0);
    Optional<String> oneCore =
        Optional.of(
                "Each rank has one core, for which its threads wait up to %s in all."
                        .formatted(NumberText.seconds(waits))
                    + " Set cores_per_rank in the machine file to give them more.")
            .filter(text -> machine.coresPerRank() == 1 && waits > NOTABLE_SHARE * seconds);
    return Stream.of(
            ranks.stream().flatMap(rank -> rank.pools.resized().stream()).findFirst(),
            ranks.stream().flatMap(rank -> rank.pools.tooSmall().stream()).findFirst(),
            oneCore)
        .flatMap(Optional::stream)
        .toList();
  }

  /** A log that is refused or cut short further on can stall the replay before it gets there. */
  private TraceException stalled(RankReplay stuck) throws IOException {
    TraceException deadlock = Stall.deadlock(stuck, ranks);
    for (RankReplay rank : ranks) {
      rank.main.skipToEnd();
    }
    return deadlock;
  }
}
