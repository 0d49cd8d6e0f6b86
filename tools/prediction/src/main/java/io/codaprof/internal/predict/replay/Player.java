package io.codaprof.internal.predict.replay;

import io.codaprof.internal.predict.network.Line;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.TraceException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Plays one thread or task, for as long as the times that it needs are known. */
final class Player extends Alarm {
  /** What {@link ThreadLinks} gives it to do. */
  interface Step {
    void playOn(Player player) throws IOException;
  }

  final RankReplay rank;
  final Timeline timeline;
  final Messaging messaging;
  final long number;
  private final PlayerQueue scheduler;
  private final boolean isMain;
  private final Deque<Step> steps = new ArrayDeque<>(4);
  private @Nullable TaskPool pool;
  private @Nullable TaskPool helped;
  private @Nullable Signal awaited;
  private int awaitedIn;

  /** Whether it waits for a signal, a core or a pool's thread, which will resume it. */
  private boolean suspended;

  /** Whether it has played all steps that are read so far. */
  private boolean starved;

  private boolean over;

  /** How many of its messages have yet to be received. At the limit it pauses. */
  int backlog;

  int backlogLimit = PlayerQueue.BATCH;

  @SuppressWarnings("NullAway") // Messaging only keeps the reference.
  Player(RankReplay rank, boolean isMain) {
    this.rank = rank;
    this.isMain = isMain;
    scheduler = rank.replay.scheduler;
    number = scheduler.nextNumber();
    starved = !isMain;
    timeline =
        new Timeline(
            2 * rank.number + (isMain ? 0 : 1),
            isMain ? rank.totals : rank.otherThreads,
            rank.replay.chains);
    messaging = new Messaging(this);
  }

  void add(Step step) {
    steps.add(step);
    if (rank.merge != null) {
      rank.merge.buffered++;
    }
    if (starved) {
      starved = false;
      scheduler.add(this);
    }
  }

  /** Plays until it ends, is blocked or has run too far ahead. */
  void play() throws IOException {
    if (awaited != null) {
      endWait(awaited);
    }
    while (!over && !suspended && !starved && messaging.finishOperations()) {
      if (rank.cores != null && timeline.clock > scheduler.now) {
        scheduler.set(this, timeline.clock);
        return;
      } else if (backlog >= backlogLimit && rank.cores == null) {
        scheduler.pause(this);
        return;
      } else if (!messaging.playRound()) {
        playNext();
      }
    }
  }

  private void playNext() throws IOException {
    ThreadMerge merge = rank.merge;
    if (merge == null) {
      play(rank.log.next());
      return;
    }
    merge.fill();
    Step step = steps.poll();
    starved = step == null;
    if (step != null) {
      merge.buffered--;
      step.playOn(this);
    }
  }

  /** Reads the rest of the main thread, only for the error that its end may be. */
  void skipToEnd() throws IOException {
    if (rank.merge != null && !rank.merge.skipToEnd()) {
      throw Stall.cutShort(this);
    }
    while (rank.merge == null && !over) {
      TraceEvent event = rank.log.next();
      if (event == null
          || event instanceof TraceEvent.Call
          || event instanceof TraceEvent.End
          || event instanceof TraceEvent.Refusal) {
        play(event);
      }
    }
  }

  void play(@Nullable TraceEvent event) throws IOException {
    rank.replay.countEvent();
    catchUp();
    if (event instanceof TraceEvent.Work work) {
      rank.workNanos += work.nanos();
      timeline.totals.of(work.path()).visits += work.visits();
      work(work.path(), work.nanos() / 1e9 / rank.speedOf(work.path()));
    } else if (event instanceof TraceEvent.Call call) {
      stopHelping();
      timeline.enter(call.path());
    } else if (event instanceof TraceEvent.Handling handling) {
      handle(handling);
    } else if (event instanceof TraceEvent.Lapse lapse) {
      pass(lapse);
    } else if (event instanceof TraceEvent.End last) {
      rank.end = last;
      over = true;
    } else if (event instanceof TraceEvent.Refusal refusal) {
      throw new TraceException("rank " + rank.number + " cannot be replayed: " + refusal.reason());
    } else if (event == null) {
      throw Stall.cutShort(this);
    } else {
      messaging.begin(event);
    }
  }

  void give(Signal signal) throws IOException {
    catchUp();
    signal.give(timeline.now());
  }

  void await(Signal signal, int path) {
    Timeline.Moment given = signal.moment();
    if (given != null) {
      timeline.waitUntil(given, path);
      return;
    }
    stopHelping();
    awaited = signal;
    awaitedIn = path;
    suspended = true;
    signal.wakeLater(this);
    if (pool != null && pool.isForkJoin) {
      pool.release(timeline.now());
    }
  }

  private void endWait(Signal given) {
    awaited = null;
    await(given, awaitedIn);
    if (pool != null && pool.isForkJoin) {
      pool.readmit();
    }
  }

  void join(TaskPool own) {
    pool = own;
    suspended = !own.admit(this);
  }

  /** The common pool leaves a core to its caller, who has it until it first waits. */
  void takePart(@Nullable TaskPool common) {
    if (common != null && common != pool && helped == null) {
      helped = common;
      common.readmit();
    }
  }

  private void stopHelping() {
    if (helped != null) {
      helped.release(timeline.now());
      helped = null;
    }
  }

  void exit() {
    stopHelping();
    over = true;
    if (pool != null) {
      pool.release(timeline.now());
    }
  }

  void resume() {
    suspended = false;
    scheduler.add(this);
  }

  @Override
  void ring() {
    scheduler.add(this);
  }

  /** The cores have served this much work by now. */
  void worked(int path, double seconds) throws IOException {
    double began = timeline.clock;
    double took = scheduler.now - began;
    rank.count(Amount.CORE_WAITS, Math.max(0, took - seconds));
    if (rank.end != null && took > 0) {
      double late = scheduler.now - Math.max(began, rank.main.timeline.clock);
      rank.outlastingSeconds += seconds * late / took;
    }
    timeline.spendUntil(path, scheduler.now);
    resume();
  }

  private void work(int path, double seconds) throws IOException {
    if (rank.cores == null) {
      timeline.spend(path, seconds);
    } else if (seconds > 0) {
      suspended = true;
      rank.cores.begin(this, path, seconds);
    }
  }

  /** The machine's figures already hold what a plain message within a node costs the CPU. */
  private void handle(TraceEvent.Handling handling) throws IOException {
    Line plain = rank.replay.withinNode;
    double covered =
        handling.messages() * (rank.replay.machine.overhead() + plain.latency())
            + handling.bytes() / plain.bandwidth();
    double seconds = (handling.nanos() / 1e9 - covered) / rank.speedOf(timeline.call);
    if (seconds > 0) {
      rank.count(Amount.CALL_WORK, seconds);
      timeline.totals.of(timeline.call).callWork += seconds;
      work(timeline.call, seconds);
    }
  }

  private void pass(TraceEvent.Lapse lapse) throws IOException {
    Amount amount =
        switch (lapse.cause()) {
          case SLEEP_OR_IO -> Amount.SLEEP_AND_IO;
          case COLLECTION -> Amount.COLLECTIONS;
          case LOCK -> Amount.LOCK_WAITS;
          case SPINNING_CALL -> Amount.SPINNING_CALLS;
          case OWN_WORK -> Amount.OWN_WORK;
        };
    double seconds = lapse.nanos() / 1e9 * (amount == Amount.COLLECTIONS ? rank.pauseShare : 1);
    rank.count(amount, seconds);
    if (amount == Amount.SLEEP_AND_IO) {
      stopHelping();
    }
    if (amount == Amount.SLEEP_AND_IO || amount == Amount.COLLECTIONS) {
      timeline.spend(lapse.path(), seconds);
    }
  }

  /** A step that was read too late cannot be played in the past. */
  private void catchUp() throws IOException {
    if (rank.cores != null && timeline.clock < scheduler.now) {
      rank.count(Amount.READ_AHEAD, scheduler.now - timeline.clock);
      if (isMain) {
        timeline.spend(timeline.call, scheduler.now - timeline.clock);
      } else {
        timeline.idle(scheduler.now - timeline.clock);
      }
      timeline.clock = scheduler.now;
    }
  }
}
