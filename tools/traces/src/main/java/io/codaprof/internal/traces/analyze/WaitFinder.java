package io.codaprof.internal.traces.analyze;

import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.WaitKind;
import io.codaprof.internal.chains.Chains;
import io.codaprof.internal.trace.LogEnd;
import io.codaprof.internal.trace.ThreadLink;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.walk.CollectiveInstance;
import io.codaprof.internal.trace.walk.MessageReceive;
import io.codaprof.internal.trace.walk.MessageSend;
import io.codaprof.internal.trace.walk.TraceVisitor;
import io.codaprof.internal.trace.walk.TraceWalk;
import io.codaprof.internal.trace.walk.TracedThread;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The forward pass: it finds for whom each MPI call waited, and builds the chains. */
final class WaitFinder implements TraceVisitor {
  private static final int ENTERS_PER_REPORT = 1 << 16;

  /** Takes the wait with which a thread's open step begins. */
  interface WaitListener {
    void note(ThreadCourse waiter, ThreadCourse late, long waited) throws IOException;
  }

  private final TraceWalk walk;
  private final Results results;
  private final Chains chains;
  private final WaitListener listener;
  private final Progress progress;
  private final PathRole[] roles;
  private final @Nullable ThreadCourse[] courses;
  private final List<ThreadCourse> initialThreads = new ArrayList<>();
  private final HandOvers handOvers = new HandOvers();
  private long enters;

  WaitFinder(
      TraceWalk walk, Results results, Chains chains, WaitListener listener, Progress progress) {
    this.walk = walk;
    this.results = results;
    this.chains = chains;
    this.listener = listener;
    this.progress = progress;
    courses = new ThreadCourse[walk.threads().size()];
    roles =
        IntStream.range(0, results.paths.size())
            .mapToObj(path -> PathRole.of(results.paths.region(path)))
            .toArray(PathRole[]::new);
  }

  /** Walks the whole trace, and returns the end of its critical path. */
  ThreadCourse.Moment run() throws IOException {
    walk.run(this);
    if (initialThreads.isEmpty()) {
      return new ThreadCourse.Moment(0, Chains.EMPTY);
    }
    if (initialThreads.size() > 1
        && IntStream.range(0, walk.ranks()).allMatch(rank -> walk.end(rank) == LogEnd.FINALIZED)) {
      waitAtFinalize();
    }
    ThreadCourse last = Collections.max(initialThreads, Comparator.comparingLong(it -> it.now));
    return new ThreadCourse.Moment(last.now, last.cut());
  }

  @Override
  public void threadBegin(TracedThread thread, long time) {
    ThreadCourse course = new ThreadCourse(thread, time, results.ofThread(thread.index()), chains);
    courses[thread.index()] = course;
    course.sums.visits[thread.path()]++;
    if (thread.number() == 0) {
      initialThreads.add(course);
    }
  }

  @Override
  public void threadEnd(TracedThread thread, long time) throws IOException {
    ThreadCourse course = advance(thread, time);
    // Its messages may outlive a thread.
    if (!course.communicates) {
      courses[thread.index()] = null;
    }
  }

  @Override
  public void enter(TracedThread thread, int path, long time) throws IOException {
    resume(thread, path, time);
    of(thread).sums.visits[path]++;
    if (++enters % ENTERS_PER_REPORT == 0) {
      progress.at(Math.min(2 * enters, walk.events()), walk.events());
    }
  }

  @Override
  public void resume(TracedThread thread, int path, long time) throws IOException {
    if (roles[thread.path()] == PathRole.MPI) {
      // MPI calls the program back, and may tell only afterwards what it has waited for.
      callOf(thread);
    }
    ThreadCourse course = advance(thread, time);
    if (roles[path] == PathRole.FINALIZE) {
      course.cut();
      course.finalizePath = path;
    }
  }

  @Override
  public void leave(TracedThread thread, int path, long time) throws IOException {
    ThreadCourse course = advance(thread, time);
    if (course.call.depth == thread.depth()) {
      endCall(course, thread.path());
    } else if (roles[path] == PathRole.INIT) {
      course.cut();
      course.syncPoints.start = time;
    }
  }

  @Override
  public void send(TracedThread thread, MessageSend send, long time) throws IOException {
    callOf(thread);
    results.flow.message(thread.rank(), send.receiver());
  }

  @Override
  public void sendEnd(TracedThread thread, MessageSend send, long time) throws IOException {
    MessageReceive receive = send.receive();
    if (receive != null && receive.entered() <= time && send.mode() != TraceEvent.Mode.BUFFERED) {
      callOf(thread)
          .needs(WaitKind.LATE_RECEIVER, receive.thread(), receive.path(), receive.entered());
    }
  }

  @Override
  public void post(TracedThread thread, MessageReceive receive, long time) throws IOException {
    callOf(thread);
  }

  @Override
  public void receiveEnd(TracedThread thread, MessageReceive receive, long time)
      throws IOException {
    probe(thread, receive.send(), time);
  }

  @Override
  public void probe(TracedThread thread, @Nullable MessageSend found, long time)
      throws IOException {
    if (found != null) {
      callOf(thread).needs(WaitKind.LATE_SENDER, found.thread(), found.path(), found.entered());
    }
  }

  @Override
  public void collectiveBegin(TracedThread thread, CollectiveInstance it, int place, long time)
      throws IOException {
    callOf(thread);
  }

  @Override
  public void collectiveEnd(
      TracedThread thread, CollectiveInstance it, int place, long sent, long received, long time)
      throws IOException {
    WaitKind kind = kindOf(it.operation());
    int needed =
        switch (kind) {
          case LATE_BROADCAST -> it.root();
          case EARLY_REDUCE -> place == it.root() ? it.last() : place;
          case EARLY_SCAN -> lastUpTo(it, place);
          default -> it.last();
        };
    CallPartners call = callOf(thread);
    if (it.hasBegun(needed)) {
      call.needs(kind, it.thread(needed), it.path(needed), it.entered(needed));
      call.joins = kind == WaitKind.BARRIER || kind == WaitKind.N_TO_N ? it.communicator() : null;
    }
  }

  @Override
  public void link(TracedThread thread, ThreadLink link, long id, long time) throws IOException {
    ThreadCourse course = of(thread);
    if (!course.isInCall()) {
      handOvers.beforeLink(course, link);
      handOvers.link(advance(thread, time), link, id);
    }
  }

  @Override
  public void flush(TracedThread thread, long start, long end) {
    results.flushNanos += end - start;
  }

  private ThreadCourse of(TracedThread thread) {
    return Objects.requireNonNull(courses[thread.index()]);
  }

  private ThreadCourse advance(TracedThread thread, long time) throws IOException {
    ThreadCourse course = of(thread);
    int path = thread.path();
    // As in the profile, a worker has no time outside its regions.
    boolean betweenTasks = thread.depth() == 0 && thread.number() != 0;
    if (!betweenTasks && time > course.now) {
      course.sums.time[path] += time - course.now;
    }
    course.spend(path, time, betweenTasks ? PathRole.IDLE : roles[path]);
    return course;
  }

  /** The call that the thread is in. Each begins a step, so that others can refer to its begin. */
  private CallPartners callOf(TracedThread thread) throws IOException {
    ThreadCourse course = of(thread);
    if (course.call.depth != thread.depth()) {
      handOvers.beforeEvent(course);
      course.cut();
      course.call.begin(thread.depth());
      course.communicates = true;
    }
    return course.call;
  }

  private void endCall(ThreadCourse course, int path) throws IOException {
    CallPartners call = course.call;
    call.depth = CallPartners.NONE;
    TracedThread partner = call.partner;
    long from = course.history.begin(course.history.open());
    long until = Math.min(call.partnerBegan, course.now);
    long waited = until > from ? Math.min(until - from, course.history.openNanos(path)) : 0;
    if (partner != null && waited > 0) {
      ThreadCourse late = of(partner);
      long forSend = call.sendBegan > from ? Math.min(waited, call.sendBegan - from) : 0;
      results.waited(course, WaitKind.LATE_SENDER, path, from, forSend);
      results.waited(course, call.kind, path, from + forSend, waited - forSend);
      listener.note(course, late, waited);
      course.history.splitOffWait(path, waited, until, late.chainAt(until, call.partnerPath));
      if (call.joins == null) {
        course.syncPoints.met(partner.rank(), until);
        late.syncPoints.met(course.thread.rank(), until);
      }
    }
    if (call.joins != null) {
      course.syncPoints.joined(call.joins, until);
    }
  }

  /** A log ends where its rank begins to wait for the others, so that wait is added. */
  private void waitAtFinalize() throws IOException {
    for (ThreadCourse course : initialThreads) {
      if (course.finalizePath < 0) {
        course.cut();
        course.finalizePath = results.finalizePath;
        course.sums.visits[course.finalizePath]++;
      }
    }
    ThreadCourse last =
        Collections.max(initialThreads, Comparator.comparingLong(WaitFinder::openSince));
    long arrival = openSince(last);
    courses[last.thread.index()] = last;
    for (ThreadCourse course : initialThreads) {
      course.sums.time[course.finalizePath] += Math.max(0, arrival - course.now);
      course.spend(course.finalizePath, arrival, PathRole.FINALIZE);
      course.call.begin(0);
      course.call.needs(WaitKind.FINALIZE, last.thread, last.finalizePath, arrival);
      endCall(course, course.finalizePath);
    }
  }

  private static long openSince(ThreadCourse course) {
    return course.history.begin(course.history.open());
  }

  private static int lastUpTo(CollectiveInstance it, int place) {
    int last = place;
    for (int lower = 0; lower < place; lower++) {
      last = it.hasBegun(lower) && it.entered(lower) > it.entered(last) ? lower : last;
    }
    return last;
  }

  private static WaitKind kindOf(TraceEvent.Operation operation) {
    return switch (operation) {
      case BARRIER -> WaitKind.BARRIER;
      case BROADCAST, SCATTER, SCATTERV -> WaitKind.LATE_BROADCAST;
      case REDUCE, GATHER, GATHERV -> WaitKind.EARLY_REDUCE;
      case SCAN -> WaitKind.EARLY_SCAN;
      default -> WaitKind.N_TO_N;
    };
  }
}
