package io.codaprof.internal.predict.replay;

import io.codaprof.internal.trace.ThreadLink;
import io.codaprof.internal.trace.ThreadSteps;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.TraceEvent.Contact;
import io.codaprof.internal.trace.TraceException;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Reads the threads of one rank in the traced order of their contacts, a bounded number of steps
 * ahead of the replay. A step can only wait for one that was read before it, so no link, missing or
 * late, makes a cycle.
 */
final class ThreadMerge {
  private static final int STEPS_OF_ALL_RANKS = 1 << 18;
  private static final int FEWEST_STEPS = 1 << 11;

  /** A thread, stopped at a contact or before its start. The main thread has no steps here. */
  private record Stop(
      long time,
      int precedence,
      long number,
      @Nullable ThreadSteps steps,
      ThreadLinks.Source source,
      @Nullable Contact contact) {}

  private final RankReplay rank;
  private final List<ThreadSteps> others;
  private final ThreadLinks links;
  private final int window;
  private final PriorityQueue<Stop> stops =
      new PriorityQueue<>(
          Comparator.comparingLong(Stop::time)
              .thenComparingInt(Stop::precedence)
              .thenComparingLong(Stop::number));
  private int opened;
  private long stopped;
  private boolean complete;

  /** The steps that are read and not yet played. */
  int buffered;

  ThreadMerge(RankReplay rank, List<ThreadSteps> others, TaskPools pools) {
    this.rank = rank;
    this.others = others;
    links = new ThreadLinks(rank, pools);
    window = Math.max(FEWEST_STEPS, STEPS_OF_ALL_RANKS / rank.log.header().ranks());
    stops.add(new Stop(0, -1, stopped++, null, links.mainThread(), null));
  }

  void fill() throws TraceException {
    while (buffered < window && !stops.isEmpty()) {
      advance();
    }
  }

  /** Reads on although the window is full, and returns whether there was more. */
  boolean exceedWindow() throws TraceException {
    boolean more = !stops.isEmpty();
    for (int i = 0; i < FEWEST_STEPS && !stops.isEmpty(); i++) {
      advance();
    }
    return more;
  }

  /** Reads the rest of the main thread, and returns whether it comes to its end. */
  boolean skipToEnd() throws TraceException {
    for (TraceEvent step; !complete && (step = rank.log.next()) != null; ) {
      complete = step instanceof TraceEvent.End;
    }
    return complete;
  }

  private void advance() throws TraceException {
    while (opened < others.size() && others.get(opened).begin() <= stops.element().time) {
      ThreadSteps thread = others.get(opened++);
      ThreadLinks.Source source = links.otherThread(thread.name(), thread.begin());
      stops.add(new Stop(thread.begin(), 0, stopped++, thread, source, null));
    }
    Stop stop = stops.remove();
    ThreadSteps steps = stop.steps;
    if (stop.contact != null) {
      links.follow(stop.source, stop.contact);
    }
    while (true) {
      TraceEvent step = steps == null ? rank.log.next() : steps.next();
      if (step instanceof Contact next) {
        stops.add(new Stop(next.time(), precedence(next), stopped++, steps, stop.source, next));
        return;
      } else if (steps == null && (step == null || step instanceof TraceEvent.End)) {
        complete = step != null;
        links.finish(stop.source, step);
        stops.forEach(cut -> links.close(cut.source));
        stops.clear();
        return;
      } else if (step == null) {
        links.close(stop.source);
        return;
      }
      links.add(stop.source, step);
    }
  }

  /** At equal times, causes come before what may follow from them. */
  private static int precedence(Contact contact) {
    ThreadLink link = contact.link();
    if (link == ThreadLink.TASK_BEGIN || link == ThreadLink.THREAD_BEGIN) {
      return 2;
    }
    return link == null || link.isConsequence() ? 1 : 0;
  }
}
