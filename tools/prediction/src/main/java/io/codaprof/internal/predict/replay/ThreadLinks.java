package io.codaprof.internal.predict.replay;

import io.codaprof.internal.trace.ThreadLink;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.TraceEvent.Contact;
import io.codaprof.internal.trace.TraceEvent.Wait;
import io.codaprof.internal.trace.TraceEvent.WaitKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Deals the steps of a rank's threads to players, one for each thread and each task, and turns
 * their contacts into signals. It must get the contacts in the traced order.
 */
final class ThreadLinks {
  /** The log does not tell when an object is last used, so the least recent are forgotten. */
  private static final int MOST_OF_ALL_RANKS = 1 << 17;

  private static final int FEWEST = 1 << 11;

  /** Points of any threads, and the traced time of the last. */
  private static final class Ends {
    @Nullable Signal all;
    long time = -1;

    void add(Signal end, long at) {
      all = Signal.both(all, end);
      time = at;
    }
  }

  /** The tasks that a thread or task has caused and that have ended, and those of fork-join. */
  private record Offspring(Ends tasks, Ends forked) {
    Offspring() {
      this(new Ends(), new Ends());
    }
  }

  /**
   * A thread or a task that is being read.
   *
   * @param parent that of whoever handed it over
   * @param origin that of the nearest ancestor, or itself, which is no task of a fork-join pool
   */
  private record Strand(
      Player player, long task, Offspring own, Offspring parent, Offspring origin) {}

  /** A task that waits to begin. Only its begin tells its pool. */
  private static final class HandOver {
    final Signal signal;
    final Offspring parent;
    final Offspring origin;
    @Nullable TaskPool common;

    HandOver(Signal signal, Strand from) {
      this.signal = signal;
      parent = from.own;
      origin = from.origin;
    }
  }

  private record Key(@Nullable ThreadLink link, long id) {}

  /** Operations with equal channels match in order, whichever threads make them. */
  private record Channel(Class<?> kind, int context, int peer, int tag) {}

  private record Turn(Signal signal, Player player) {}

  /** What is known of a traced thread while it is read. */
  static final class Source {
    private final String name;
    private final long begin;
    private final Deque<Strand> strands = new ArrayDeque<>(2);
    private boolean started;

    /** A thread that hands over tasks outside of any only helps with them, and is in no pool. */
    private boolean submits;

    private @Nullable TaskPool pool;
    private Arrivals.@Nullable Generation arrival;
    private long arrivedAt;

    private Source(String name, long begin, Player player) {
      this.name = name;
      this.begin = begin;
      Offspring own = new Offspring();
      strands.push(new Strand(player, -1, own, own, own));
    }

    private Player player() {
      return strands.element().player;
    }
  }

  private final RankReplay rank;
  private final TaskPools pools;
  private final Map<Long, HandOver> handOvers;
  private final Map<Key, Signal> points;
  private final Map<Long, Arrivals> objects;
  private final Map<Object, Turn> turns;
  private final Ends allTasks = new Ends();

  /** The latest point that may have ended a wait, and the latest of another thread than its. */
  private @Nullable Cause latest;

  private @Nullable Cause latestOfAnother;

  private record Cause(Signal signal, Source source, long time) {}

  ThreadLinks(RankReplay rank, TaskPools pools) {
    this.rank = rank;
    this.pools = pools;
    int most = Math.max(FEWEST, MOST_OF_ALL_RANKS / rank.log.header().ranks());
    handOvers = recent(most);
    points = recent(most / 4);
    objects = recent(most / 4);
    turns = recent(most / 4);
  }

  Source mainThread() {
    Source main = new Source("", 0, rank.main);
    main.started = true;
    main.submits = true;
    return main;
  }

  Source otherThread(String name, long begin) {
    return new Source(name, begin, rank.newPlayer());
  }

  void add(Source source, TraceEvent step) {
    start(source, null);
    Player player = source.player();
    if (step instanceof TraceEvent.Send send) {
      takeTurn(player, new Channel(send.getClass(), send.context(), send.peer(), send.tag()));
      begin(player, send.request());
    } else if (step instanceof TraceEvent.Receive post) {
      takeTurn(player, new Channel(post.getClass(), post.context(), post.peer(), post.tag()));
      begin(player, post.request());
    } else if (step instanceof TraceEvent.Completion end) {
      awaitTurn(player, turns.remove(end.request()));
    }
    Channel held = heldBy(step);
    if (held != null) {
      awaitTurn(player, turns.get(held));
    }
    player.add(own -> own.play(step));
    if (held != null) {
      turns.put(held, new Turn(signal(player), player));
    }
  }

  void follow(Source source, Contact contact) {
    ThreadLink link = contact.link();
    long id = contact.id();
    boolean begins = link == ThreadLink.THREAD_BEGIN;
    start(source, begins ? points.remove(new Key(ThreadLink.THREAD_START, id)) : null);
    if (link == null) {
      await(source, null, contact);
      return;
    }
    switch (link) {
      case HAND_OVER -> {
        Strand strand = source.strands.element();
        source.submits |= source.strands.size() == 1 && source.pool == null;
        HandOver task = new HandOver(cause(source, contact), strand);
        strand.player.add(own -> own.takePart(task.common));
        handOvers.put(id, task);
      }
      case TASK_BEGIN -> beginTask(source, id);
      case TASK_END -> endTask(source, contact);
      case THREAD_START, THREAD_END -> points.put(new Key(link, id), cause(source, contact));
      case TASK_JOIN -> await(source, points.get(new Key(ThreadLink.TASK_END, id)), contact);
      case THREAD_JOIN -> await(source, points.get(new Key(ThreadLink.THREAD_END, id)), contact);
      case ARRIVE -> {
        Arrivals object = objects.computeIfAbsent(id, key -> new Arrivals());
        source.arrival = object.add(cause(source, contact));
        source.arrivedAt = id;
      }
      case DEPART -> await(source, awaited(source, contact), contact);
      case THREAD_BEGIN -> {}
    }
  }

  /** Ends the main thread, after all tasks that have ended. Null is a log that is cut short. */
  void finish(Source main, @Nullable TraceEvent end) {
    Signal tasks = allTasks.all;
    while (main.strands.size() > 1) {
      main.strands.pop().player.add(Player::exit);
    }
    if (tasks != null) {
      rank.main.add(own -> own.await(tasks, own.timeline.call));
    }
    rank.main.add(own -> own.play(end));
  }

  void close(Source source) {
    source.strands.forEach(strand -> strand.player.add(Player::exit));
  }

  /** A thread that nobody was seen to start begins as long after the latest cause as it did. */
  private void start(Source source, @Nullable Signal starter) {
    if (source.started) {
      return;
    }
    source.started = true;
    Cause before = latest;
    await(source.player(), starter != null || before == null ? starter : before.signal);
    if (starter == null) {
      long nanos = source.begin - (before == null ? 0 : before.time);
      source.player().add(own -> own.timeline.idle(nanos / 1e9));
    }
  }

  /** A task whose hand-over is unknown, as when it repeats, stays a part of its thread. */
  private void beginTask(Source source, long id) {
    HandOver from = handOvers.remove(id);
    if (from == null) {
      return;
    }
    boolean outermost = source.strands.size() == 1;
    if (outermost && !source.submits && source.pool == null) {
      source.pool = pools.of(source.name);
    }
    TaskPool pool =
        source.pool != null && (outermost || source.pool.isForkJoin) ? source.pool : pools.common();
    from.common = pool.name.equals(TaskPools.COMMON) ? pool : null;
    Offspring own = new Offspring();
    Player task = rank.newPlayer();
    source.strands.push(
        new Strand(task, id, own, from.parent, pool.isForkJoin ? from.origin : own));
    await(task, from.signal);
    task.add(player -> player.join(pool));
  }

  private void endTask(Source source, Contact contact) {
    Signal end = cause(source, contact);
    points.put(new Key(ThreadLink.TASK_END, contact.id()), end);
    Strand task = source.strands.element();
    if (task.task != contact.id() || source.strands.size() == 1) {
      return;
    }
    source.strands.pop().player.add(Player::exit);
    allTasks.add(end, contact.time());
    task.parent.tasks.add(end, contact.time());
    if (!task.origin.equals(task.own)) {
      task.origin.tasks.add(end, contact.time());
      task.origin.forked.add(end, contact.time());
    }
    // Whoever ran it goes on only after it, which for a pool's idle thread is no time of any path.
    boolean idles = source.pool != null && source.strands.size() == 1;
    source.player().add(own -> own.await(end, idles ? Timeline.NO_PATH : contact.path()));
  }

  private @Nullable Signal awaited(Source source, Contact contact) {
    Arrivals object = objects.get(contact.id());
    Arrivals.Generation own = source.arrivedAt == contact.id() ? source.arrival : null;
    source.arrival = null;
    WaitKind kind = contact.waited() == null ? WaitKind.ARRIVALS : contact.waited().kind();
    if (object == null) {
      return null;
    } else if (kind == WaitKind.ITEM) {
      return object.takeItem();
    }
    return own != null && kind == WaitKind.ARRIVALS ? object.leaveBarrier(own) : object.all();
  }

  private void await(Source source, @Nullable Signal linked, Contact contact) {
    Wait wait = contact.waited();
    int path = wait != null && wait.kind() == WaitKind.IDLE ? Timeline.NO_PATH : contact.path();
    Offspring offspring = source.strands.element().own;
    Signal needed = linked;
    if (needed == null && wait != null && wait.kind() == WaitKind.UNSEEN) {
      needed = offspring.forked.time >= wait.since() ? offspring.forked.all : null;
    } else if (needed == null && wait != null) {
      needed = guess(source, offspring.tasks, wait, path);
    } else if (needed == null && contact.link() != null) {
      needed = offspring.tasks.all;
    }
    Signal signal = needed;
    if (signal != null) {
      source.player().add(own -> own.await(signal, path));
    }
  }

  /**
   * A wait without a link, such as {@code invokeAll}, needs the waiter's tasks that had ended, and
   * the last thing that another thread did meanwhile. If there is none, its time ran out.
   */
  private @Nullable Signal guess(Source source, Ends tasks, Wait wait, int path) {
    Cause last = latest != null && latest.source == source ? latestOfAnother : latest;
    if (tasks.time >= wait.since()) {
      return tasks.all;
    } else if (last != null && last.time >= wait.since()) {
      return Signal.both(tasks.all, last.signal);
    } else if (path == Timeline.NO_PATH) {
      source.player().add(own -> own.timeline.idle(wait.nanos() / 1e9));
    } else {
      TraceEvent sleep = new TraceEvent.Lapse(TraceEvent.Cause.SLEEP_OR_IO, path, wait.nanos());
      source.player().add(own -> own.play(sleep));
    }
    return tasks.all;
  }

  private Signal cause(Source source, Contact contact) {
    latestOfAnother = latest != null && latest.source != source ? latest : latestOfAnother;
    latest = new Cause(signal(source.player()), source, contact.time());
    return latest.signal;
  }

  /** The channel that the step keeps until it is over. */
  private static @Nullable Channel heldBy(TraceEvent step) {
    if (step instanceof TraceEvent.Probe probe) {
      return new Channel(TraceEvent.Receive.class, probe.context(), probe.peer(), probe.tag());
    }
    return step instanceof TraceEvent.Collective part
        ? new Channel(part.getClass(), part.group().context(), 0, 0)
        : null;
  }

  private void begin(Player player, long request) {
    if (request != TraceEvent.BLOCKING) {
      turns.put(request, new Turn(signal(player), player));
    }
  }

  /** The signal may come first, since nobody else plays before the step that follows it. */
  private void takeTurn(Player player, Channel channel) {
    awaitTurn(player, turns.get(channel));
    turns.put(channel, new Turn(signal(player), player));
  }

  private static void awaitTurn(Player player, @Nullable Turn before) {
    if (before != null && before.player != player) {
      player.add(own -> own.await(before.signal, own.timeline.call));
    }
  }

  private static void await(Player player, @Nullable Signal signal) {
    if (signal != null) {
      player.add(own -> own.await(signal, Timeline.NO_PATH));
    }
  }

  private static Signal signal(Player player) {
    Signal signal = new Signal();
    player.add(own -> own.give(signal));
    return signal;
  }

  private static <K, V> Map<K, V> recent(int most) {
    return new LinkedHashMap<>(16, 0.75f, true) {
      @Override
      protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        return size() > most;
      }
    };
  }
}
