package io.codaprof.internal.waiting;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.unification.InProcessNetwork;
import io.codaprof.internal.unification.Neighbours;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Ranks with made-up times, whose true waiting is known. Amounts are milliseconds. */
final class SimulatedJob {
  static final int PREPARE = 1;
  static final int SOLVE = 2;
  static final int MORE = 3;
  static final int MESSAGE = 4;
  static final int MEETING = 5;
  private static final List<String> NAMES =
      List.of("prepare", "solve", "more", "MPI_Message", "MPI_Meeting");

  final int size;
  final InstantLog[] logs;

  /** The true seconds, over all ranks, in which a partner was missing. */
  double waitedForMessages;

  double waitedInMeetings;
  long bytesSent;

  private final long[] now;
  private final double[][] seconds;
  private final long transfer;
  private List<ProcessProfile> result;

  SimulatedJob(int size, double transferMillis) {
    this.size = size;
    transfer = (long) (transferMillis * 1e6);
    now = new long[size];
    seconds = new double[size][NAMES.size() + 1];
    logs = new InstantLog[size];
    Arrays.setAll(logs, rank -> new InstantLog(new SharedEpoch(0, 0), 0, time -> false));
  }

  void work(int rank, int node, double millis) {
    advance(rank, node, now[rank] + (long) (millis * 1e6));
  }

  void work(int node, IntToDoubleFunction millis) {
    for (int rank = 0; rank < size; rank++) {
      work(rank, node, millis.applyAsDouble(rank));
    }
  }

  /** A send that returns at once. Returns when it began. */
  long send(int rank, int to) {
    logs[rank].callBegins(now[rank], 0, MESSAGE);
    logs[rank].begins(Operations.sendTo(to));
    logs[rank].partEnds(now[rank], Doing.LOCAL_CALL, 0);
    logs[rank].callEnds(now[rank], false, false);
    return now[rank];
  }

  void receive(int rank, int from, long sent) {
    waitedForMessages += Math.max(0, sent - now[rank]) / 1e9;
    call(rank, MESSAGE, Operations.receiveFrom(from), Doing.RECEIVE, from, sent);
  }

  /** A message that needs both ends, which the receiver takes from any source. */
  void handOver(int from, int to) {
    long both = Math.max(now[from], now[to]);
    waitedForMessages += Math.abs(now[from] - now[to]) / 1e9;
    call(from, MESSAGE, Operations.sendTo(to), Doing.SEND, to, both);
    call(to, MESSAGE, Operations.receiveFrom(Operations.ANY_RANK), Doing.RECEIVE, from, both);
  }

  /** With both neighbours in a ring. */
  void halo() {
    long[] sent = new long[size];
    for (int rank = 0; rank < size; rank++) {
      send(rank, (rank + 1) % size);
      sent[rank] = send(rank, (rank + size - 1) % size);
    }
    for (int rank = 0; rank < size; rank++) {
      for (int peer : new int[] {(rank + 1) % size, (rank + size - 1) % size}) {
        receive(rank, peer, sent[peer]);
      }
    }
  }

  void allreduce() {
    meet(Operations.OF_ALL_RANKS, IntStream.range(0, size).toArray());
  }

  void meet(int operation, int... members) {
    long last = Arrays.stream(members).mapToLong(rank -> now[rank]).max().orElseThrow();
    for (int rank : members) {
      waitedInMeetings += (last - now[rank]) / 1e9;
      call(rank, MEETING, operation, Doing.COLLECTIVE, operation, last);
    }
  }

  private void call(int rank, int node, int operation, Doing doing, int partner, long ready) {
    logs[rank].callBegins(now[rank], 0, node);
    logs[rank].begins(operation);
    advance(rank, node, Math.max(now[rank], ready) + transfer);
    logs[rank].partEnds(now[rank], doing, partner);
    logs[rank].callEnds(now[rank], true, operation == Operations.OF_ALL_RANKS);
  }

  private void advance(int rank, int node, long until) {
    seconds[rank][node] += (until - now[rank]) / 1e9;
    now[rank] = until;
    logs[rank].passed(until, node);
  }

  void finish() throws Exception {
    finish(0);
  }

  /** By the end, the clock of the last rank has gained so much. */
  void finish(long driftNanos) throws Exception {
    allreduce();
    InProcessNetwork network = new InProcessNetwork(size);
    List<FutureTask<ProcessProfile>> ranks = new ArrayList<>();
    for (int each = 0; each < size; each++) {
      int rank = each;
      ClockExchange.Clocks clocks = clocksAhead(rank == size - 1 ? driftNanos : 0, 0);
      Neighbours links = new Neighbours(network.transport(rank), Duration.ofSeconds(30));
      ranks.add(
          new FutureTask<>(
              () -> {
                links.greet();
                return WaitAnalysis.addTo(
                    profile(rank), links, new Recorded(logs[rank], driftNanos == 0), null, clocks);
              }));
      new Thread(ranks.get(rank)).start();
    }
    result = new ArrayList<>();
    for (FutureTask<ProcessProfile> rank : ranks) {
      result.add(rank.get());
    }
    bytesSent = network.bytes();
  }

  /** A host whose clock is ahead of this one's, and whose time of day is wrong. */
  static ClockExchange.Clocks clocksAhead(long offset, long errorOfDay) {
    return new ClockExchange.Clocks() {
      @Override
      long nanos() {
        return System.nanoTime() + offset;
      }

      @Override
      long dayAhead() {
        return errorOfDay - offset;
      }
    };
  }

  private record Recorded(InstantLog log, boolean isOneJvm) implements WaitAnalysis.Recording {
    @Override
    public int pathOf(int node, CallPaths paths) {
      return node;
    }

    @Override
    public double pauseNanosUntil(long time) {
      return 0;
    }
  }

  private ProcessProfile profile(int rank) {
    CallPaths paths = new CallPaths();
    Column time = new Column(MetricDef.TIME.kind(), NAMES.size() + 1);
    for (String name : NAMES) {
      String paradigm = name.startsWith("MPI_") ? RegionDef.PARADIGM_MPI : "user";
      int path = paths.child(0, RegionDef.of(paradigm, name, RegionDef.ROLE_FUNCTION));
      time.setDouble(path, seconds[rank][path]);
    }
    LocationValues values =
        new LocationValues(IntStream.range(0, paths.size()).toArray(), List.of(time));
    return new ProcessProfile(
        List.of(MetricDef.TIME),
        paths,
        List.of(new ProfileLocation("main", ProfileLocation.Kind.INITIAL, 1, Map.of(), values)),
        Map.of());
  }

  double runSeconds() {
    return now[0] / 1e9;
  }

  ProcessProfile result(int rank) {
    return result.get(rank);
  }

  double value(MetricDef metric, int node, int rank) {
    int column = MetricDef.indexOf(result(rank).metrics(), metric.name());
    return result(rank).locations().get(0).values().column(column).getDouble(node);
  }

  double sum(MetricDef metric, int node) {
    return IntStream.range(0, size).mapToDouble(rank -> value(metric, node, rank)).sum();
  }
}
