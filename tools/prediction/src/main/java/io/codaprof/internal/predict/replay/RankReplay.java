package io.codaprof.internal.predict.replay;

import io.codaprof.internal.predict.machine.Processors;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.trace.MessageMatcher;
import io.codaprof.internal.trace.ThreadSteps;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.TraceException;
import io.codaprof.internal.trace.TraceReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the players of one rank share. */
final class RankReplay {
  record Request(Message message, boolean sending) {}

  final Replay replay;
  final int number;
  final TraceReader log;
  final RankTotals totals = new RankTotals();
  final RankTotals otherThreads = new RankTotals();
  final MessageMatcher<Message> incoming;
  final Map<Long, Request> requests = new HashMap<>();
  final List<Player> probing = new ArrayList<>(0);
  final TaskPools pools;
  final Player main;

  /** The players of other threads and tasks that are in an MPI call, to explain a deadlock. */
  final Set<Player> calling = new LinkedHashSet<>();

  /** Null for a rank of one thread, whose player reads the log itself. */
  final @Nullable ThreadMerge merge;

  /** Null where no work can lack a core. Then the player need not keep to the order of time. */
  @Nullable SharedCores cores;

  /** The part of each collection pause that the rank has on the machine. */
  double pauseShare = 1;

  long workNanos;

  /** The work of other threads that ended after the main thread. */
  double outlastingSeconds;

  TraceEvent.@Nullable End end;

  private final Map<Amount, Double> amounts = new EnumMap<>(Amount.class);
  private double[] speeds = {};

  @SuppressWarnings("NullAway") // The players and the merge only keep the reference.
  RankReplay(Replay replay, TraceReader log) throws TraceException {
    this.replay = replay;
    this.log = log;
    number = log.header().rank();
    incoming = new MessageMatcher<>(envelope -> new Message(envelope, number));
    List<ThreadSteps> others = log.otherThreads();
    pools =
        new TaskPools(others, log.header().availableProcessors(), replay.machine.coresPerRank());
    main = new Player(this, true);
    merge = others.isEmpty() ? null : new ThreadMerge(this, others, pools);
  }

  /** It plays once it has a step. */
  Player newPlayer() {
    return new Player(this, false);
  }

  void count(Amount amount, double seconds) {
    amounts.merge(amount, seconds, amount == Amount.READ_AHEAD ? Math::max : Double::sum);
  }

  /** Lifts a limit of the replay's own that may be why nothing goes on, if there is one. */
  boolean unblock() throws IOException {
    for (TaskPool pool : pools.all()) {
      if (pool.admitNext(main.timeline.now())) {
        return true;
      }
    }
    return merge != null && merge.exceedWindow();
  }

  double speedOf(int path) {
    CallPaths paths = log.paths();
    Processors processors = replay.machine.processors();
    if (path >= speeds.length) {
      speeds = Arrays.copyOf(speeds, Math.max(path + 1, 2 * speeds.length));
    }
    for (int up = path; speeds[path] == 0 && up != CallPaths.ROOT; up = paths.parent(up)) {
      speeds[path] = processors.speedIn(paths.region(up)).orElse(speeds[paths.parent(up)]);
    }
    if (speeds[path] == 0) {
      speeds[path] = processors.speed();
    }
    return speeds[path];
  }

  Prediction.Rank result() {
    TraceEvent.End logged = Objects.requireNonNull(end);
    long others = logged.otherThreadsNanos() + Math.round(outlastingSeconds * 1e9);
    return new Prediction.Rank(
        log.paths(),
        log.pathsLeftOut(),
        totals,
        workNanos,
        new TraceEvent.End(others, logged.blockedNanos(), logged.spinNanos()),
        otherThreads,
        amounts);
  }
}
