package io.codaprof.internal.predict.replay;

import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.chains.Chains;
import io.codaprof.internal.predict.machine.Machine;
import io.codaprof.internal.predict.network.Network;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceException;
import io.codaprof.internal.trace.TraceReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** One run of a trace on one machine. The same two always give the same prediction. */
public final class Replay {
  private static final int EVENTS_PER_REPORT = 1 << 16;

  final Machine machine;
  final Network network;
  final List<Player> players = new ArrayList<>();
  final PlayerQueue scheduler = new PlayerQueue();
  private final Chains chains;
  private final LongConsumer bytesRead;
  private long played;

  private Replay(Machine machine, Network network, Chains chains, LongConsumer bytesRead) {
    this.machine = machine;
    this.network = network;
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
      bytesRead.accept(players.stream().mapToLong(player -> player.log.position()).sum());
    }
  }

  private Prediction run(List<TraceReader> logs) throws IOException {
    for (TraceReader log : logs) {
      Timeline timeline = new Timeline(players.size(), log.paths(), machine.processors(), chains);
      players.add(new Player(this, log, timeline));
    }
    players.forEach(scheduler::add);
    scheduler.run(network);
    Timeline.Moment last = players.get(0).timeline.now();
    for (Player player : players) {
      if (player.end == null) {
        throw stalled(player);
      }
      last = player.timeline.clock > last.time() ? player.timeline.now() : last;
    }
    long events = 0;
    List<Prediction.Rank> ranks = new ArrayList<>();
    for (Player player : players) {
      Timeline timeline = player.timeline;
      timeline.stayUntil(last.time(), last, last.time());
      events += player.events;
      ranks.add(
          new Prediction.Rank(
              player.log.paths(),
              timeline.totals,
              timeline.workNanos,
              Objects.requireNonNull(player.end)));
    }
    chains.follow(
        last.chain(),
        (rank, path, seconds) -> ranks.get(rank).ledger().of(path).critical += seconds);
    return new Prediction(last.time(), events, ranks, network);
  }

  /** A log that is refused or cut short further on can stall the replay before it gets there. */
  private TraceException stalled(Player stuck) throws IOException {
    TraceException deadlock = Stall.deadlock(stuck, players);
    for (Player player : players) {
      player.skipToEnd();
    }
    return deadlock;
  }
}
