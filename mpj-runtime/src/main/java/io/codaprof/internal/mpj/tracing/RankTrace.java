package io.codaprof.internal.mpj.tracing;

import io.codaprof.internal.OwnThread;
import io.codaprof.internal.finalization.RankIdentity;
import io.codaprof.internal.meter.Tracing;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.record.MemoryBudget;
import io.codaprof.internal.record.Meter;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.Recorders;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.LogEnd;
import io.codaprof.internal.trace.LogWriter;
import io.codaprof.internal.trace.ThreadLink;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.waiting.WaitAnalysis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The trace of one rank while it is written. It begins with the measurement, and gets its file once
 * the rank knows its number. Thread-safe. Its first failure ends it, and none reaches a caller.
 */
public final class RankTrace implements Tracing {
  /** Null once tracing has ended. */
  volatile @Nullable LogWriter log;

  /** The call path of the time that the profile leaves out. */
  volatile int ownWorkPath;

  final boolean readsEvents;

  /** Also the lock under which the log is replaced, named or stopped. */
  final LoggedThreads threads = new LoggedThreads();

  private final Settings settings;
  private final TraceMessages messages;
  private final @Nullable CpuClock cpuClock;
  private final long startMillis = System.currentTimeMillis();
  private final AtomicLong tasks = new AtomicLong();

  private volatile @Nullable Recorders rank;
  private volatile @Nullable Recorder initial;
  private volatile @Nullable Header header;
  private volatile @Nullable Path folder;

  /** Why the log ended before it had a file, which is told when the rank has a number. */
  private volatile @Nullable Object earlyEnd;

  private volatile @Nullable LogWriter stopped;
  private volatile boolean complete;
  private volatile long mostLostNanos;

  private RankTrace(Settings settings) {
    this.settings = settings;
    messages = new TraceMessages(settings);
    readsEvents = !settings.get(Setting.METRICS).isEmpty();
    cpuClock = settings.get(Setting.TRACE_WORK) ? CpuClock.calibrated() : null;
    // Initialized now, since a class that fails to on a full stack stays unusable.
    ThreadLink.values();
  }

  /** Returns the interface, so that verifying a caller does not load this class. */
  public static Tracing create(Settings settings) {
    return new RankTrace(settings);
  }

  @Override
  public Meter around(Meter untraced, Recorders recorders, Recorder recorder) {
    TraceMeter meter = new TraceMeter(this, untraced, recorder, recorders.context.regions);
    if (rank == null) {
      rank = recorders;
      beginLog(recorders.context.budget, recorder, meter);
      new OwnThread("coda-trace", this::prepare).startUp();
    }
    return meter;
  }

  private void prepare() {
    new CollectionPauses(this).start();
    TraceWarmUp.runIfHeapIsSmall(messages);
  }

  /** The first thread of a log is its initial one, so the others join only after that. */
  private void beginLog(MemoryBudget budget, Recorder first, TraceMeter meter) {
    LogWriter next = new LogWriter(settings.get(Setting.TRACE_LIMIT), budget);
    ownWorkPath = next.path(CallPaths.ROOT, RegionDef.OWN_WORK, List.of());
    if (cpuClock == null) {
      next.refuse(TraceMessages.WORK_IS_OFF);
    }
    synchronized (threads) {
      threads.clear();
      initial = first;
      log = next;
      meter.joinAsInitial();
    }
    new OwnThread("coda-trace", () -> serve(next)).start();
  }

  private void serve(LogWriter served) {
    try {
      if (served.serve(System::nanoTime) == LogEnd.SIZE_LIMIT) {
        stop(served, LogEnd.SIZE_LIMIT);
      }
    } catch (IOException | RuntimeException | Error e) {
      stop(served, e);
    }
  }

  /** Called on the thread that has become the rank's initial one in {@code MPI.Init}. */
  public void initialized(Recorder current) {
    LogWriter old = log;
    if (old != null && current != initial && current.meter() instanceof TraceMeter meter) {
      // The profile turns this thread's tree into the main one, which a log cannot do afterwards.
      beginLog(Objects.requireNonNull(rank).context.budget, current, meter);
      old.abandon();
    }
  }

  /** Gives the log its file, or another one, and says whether tracing goes on. */
  public boolean name(RankIdentity identity) {
    Header known = header;
    Map<String, String> attributes = identity.fileAttributes(settings);
    List<Level> place = identity.systemPath(settings);
    attributes.put(Header.NODE, place.get(place.size() - 1).name());
    UsableCores.addTo(attributes);
    Header next =
        new Header(identity.runId(), identity.rank(), identity.ranks(), startMillis, attributes);
    LogWriter own;
    Object cause;
    synchronized (threads) {
      header = next;
      cause = known == null ? earlyEnd : null;
      own = cause == LogEnd.SIZE_LIMIT ? stopped : log;
    }
    try {
      if (identity.directory().isEmpty()) {
        throw new IOException("the ranks have no experiment directory yet");
      }
      Path directory = Path.of(identity.directory()).toAbsolutePath();
      folder = Trace.folderOf(directory, identity.runId());
      if (own != null) {
        own.moveTo(directory, next);
      }
    } catch (IOException | RuntimeException e) {
      stop(own, e);
    }
    if (cause != null) {
      messages.warnOfLoss(identity.rank(), cause);
    }
    return log != null;
  }

  /** Null before the log has a file. */
  public @Nullable Header header() {
    return header;
  }

  /** Null once tracing has ended. */
  public @Nullable LogWriter log() {
    return log;
  }

  /** The meter of the calling thread. */
  public TraceMeter meter() {
    return (TraceMeter) Objects.requireNonNull(rank).current().meter();
  }

  boolean isInitial(Recorder recorder) {
    return recorder == initial;
  }

  @Nullable ThreadWork newWork() {
    return cpuClock == null ? null : new ThreadWork(cpuClock);
  }

  long newTask() {
    return tasks.incrementAndGet();
  }

  /** Frees the buffers of threads that have ended. */
  public void endDeadThreads() {
    threads.endDead();
  }

  /** Notes how far this rank's clock is now ahead of rank 0's. */
  public void clockIsAhead(long nanos) {
    LogWriter own = log;
    if (own != null) {
      own.clock(System.nanoTime(), -nanos);
    }
  }

  /** Marks the log as one that cannot be replayed. The reason has cause and remedy. */
  public void refuse(String reason) {
    LogWriter own = log;
    Header named = header;
    if (own != null && named != null) {
      own.refuse(reason);
      messages.warnOfRefusal(named.rank(), reason);
    }
  }

  /** The measurement is about to end, on the calling thread. */
  public void finishes(boolean withMpi) {
    if (withMpi && Objects.requireNonNull(rank).currentIfAny() != initial) {
      refuse(TraceMessages.ENDED_ON_OTHER_THREAD);
    } else if (initial != null && ((TraceMeter) initial.meter()).lacksCpuTime()) {
      refuse(TraceMessages.NO_CPU_TIME);
    }
  }

  /** Hands the log so far to the operating system, so that it outlasts the JVM. */
  public void flush() {
    LogWriter own = log;
    try {
      if (own != null) {
        own.flush(System.nanoTime());
      }
    } catch (IOException | RuntimeException | Error e) {
      stop(own, e);
    }
  }

  /**
   * Ends the threads' events.
   *
   * @param frozen whether the profile has just been taken
   */
  public void endThreads(boolean frozen) {
    try {
      threads.endAll(frozen);
    } catch (RuntimeException | Error e) {
      stop(log, e);
    }
  }

  /** The rank's part in the last comparison of clocks, which ends the log. */
  public WaitAnalysis.Traced atEnd(boolean oneClock) {
    return new WaitAnalysis.Traced() {
      @Override
      public boolean needsClock() {
        return !oneClock;
      }

      @Override
      public long lostNanos() {
        return lostNanosSoFar();
      }

      @Override
      public void ends(@Nullable Long clockAhead, long mostLost) {
        mostLostNanos = mostLost;
        if (clockAhead != null) {
          clockIsAhead(clockAhead);
        }
        end();
      }
    };
  }

  private long lostNanosSoFar() {
    LogWriter own = log;
    return own == null ? mostLostNanos : own.mostLostNanos();
  }

  /** Ends the log, unless it has ended. */
  public void end() {
    endThreads(false);
    LogWriter own = log;
    try {
      if (own != null && header != null) {
        LogEnd end = own.end(System.nanoTime());
        complete = end == LogEnd.FINALIZED;
        if (end == LogEnd.SIZE_LIMIT) {
          stop(own, end);
        }
        log = complete ? null : log;
      }
    } catch (IOException | RuntimeException | Error e) {
      stop(own, e);
    }
  }

  /** Ends tracing before the log has a file. */
  public void discard() {
    LogWriter own = log;
    log = null;
    if (own != null) {
      own.abandon();
    }
  }

  /** The line for the job's summary, on rank 0 if its log is complete. */
  public @Nullable String summary() {
    Header named = header;
    return complete && named != null && named.rank() == 0
        ? messages.summary(folder, mostLostNanos)
        : null;
  }

  private void stop(@Nullable LogWriter failed, Object cause) {
    Header named;
    synchronized (threads) {
      named = header;
      if (failed == null || failed != log) {
        return;
      }
      mostLostNanos = Math.max(mostLostNanos, failed.mostLostNanos());
      earlyEnd = cause;
      stopped = failed;
      log = null;
      threads.clear();
    }
    failed.abandon();
    if (named != null) {
      messages.warnOfLoss(named.rank(), cause);
    }
  }
}
