package io.codaprof.internal.mpj.tracing;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.Log;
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
import io.codaprof.internal.trace.ThreadWriter;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.waiting.WaitAnalysis;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The trace of one rank while it is written. It begins with the measurement, and gets its file once
 * the rank knows its number. Thread-safe. Its first failure ends it, and none reaches a caller.
 */
public final class RankTrace implements Tracing {
  private static final String NO_CPU_TIME =
      "the JVM does not tell the CPU time of the thread that called MPI.Init(). Call it on a"
          + " platform thread, with the module java.management and thread CPU time enabled.";

  private static final int TRIAL_EVENTS = 500;

  /** Null once tracing has ended. */
  volatile @Nullable LogWriter log;

  /** The call path of the time that the profile leaves out. */
  volatile int ownWorkPath;

  final boolean readsEvents;

  private final Settings settings;
  private final @Nullable CpuClock cpuClock;
  private final long startMillis = System.currentTimeMillis();
  private final AtomicLong tasks = new AtomicLong();

  /** The threads that the log has not seen end. It is also the lock of the next field. */
  private final List<TraceMeter> threads = new ArrayList<>();

  private int aliveAtLastLook;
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
    if (OwnThread.isHeapSmall() && JvmShared.isFirst("trace warm-up")) {
      try {
        loadClasses();
      } catch (IOException e) {
        // The real log reports its own failures.
      }
    }
  }

  /** Writes a log that nobody keeps, since a class that loads on a full heap is an error. */
  private void loadClasses() throws IOException {
    LogWriter trial = new LogWriter(Long.MAX_VALUE, null);
    try {
      int path = trial.path(CallPaths.ROOT, RegionDef.OWN_WORK, List.of());
      ThreadWriter thread = trial.thread("", CallPaths.ROOT, 0, 0);
      for (int i = 0; i < TRIAL_EVENTS; i++) {
        thread.enter(path, i, 0);
      }
      trial.pause(0, 0, lossMessage(0, new IOException()));
      trial.flush(0);
    } finally {
      trial.abandon();
    }
  }

  /** The first thread of a log is its initial one, so the others join only after that. */
  private void beginLog(MemoryBudget budget, Recorder first, TraceMeter meter) {
    LogWriter next = new LogWriter(settings.get(Setting.TRACE_LIMIT), budget);
    ownWorkPath = next.path(CallPaths.ROOT, RegionDef.OWN_WORK, List.of());
    if (cpuClock == null) {
      next.refuse("it has no CPU time. Trace again without CODA_TRACE_WORK=off.");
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
      warn(identity.rank(), cause);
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

  ThreadWriter newThread(TraceMeter meter, LogWriter in, String name, int path, long now) {
    synchronized (threads) {
      // Doubling keeps the search for ended threads at a constant cost for each new one.
      if (threads.size() >= 2 * aliveAtLastLook + 16) {
        endDeadThreads();
      }
      // MPJ names the initial thread after its rank; the profile calls it main.
      ThreadWriter writer = in.thread(path == CallPaths.ROOT ? "main" : name, path, now, 0);
      threads.add(meter);
      return writer;
    }
  }

  /** Frees the buffers of threads that have ended. */
  public void endDeadThreads() {
    synchronized (threads) {
      // From the back, where the threads of a flood are.
      for (int i = threads.size() - 1; i > 0; i--) {
        if (!threads.get(i).isAlive()) {
          threads.get(i).end(0, false);
          threads.set(i, threads.get(threads.size() - 1));
          threads.remove(threads.size() - 1);
        }
      }
      aliveAtLastLook = threads.size();
    }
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
      if (JvmShared.isFirst("log refused")) {
        Log.warn("the log of rank " + named.rank() + " cannot be replayed: " + reason);
      }
    }
  }

  /** The measurement is about to end, on the calling thread. */
  public void finishes(boolean withMpi) {
    if (withMpi && Objects.requireNonNull(rank).currentIfAny() != initial) {
      refuse(
          "another thread than the one that called MPI.Init() ended the measurement. Call"
              + " MPI.Finalize() and Coda.finish() on that one.");
    } else if (initial != null && ((TraceMeter) initial.meter()).lacksCpuTime()) {
      refuse(NO_CPU_TIME);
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
      synchronized (threads) {
        long now = System.nanoTime();
        for (TraceMeter thread : threads) {
          thread.end(now, frozen);
        }
        threads.clear();
      }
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
    if (!complete || named == null || named.rank() != 0) {
      return null;
    }
    return String.format(
        Locale.ROOT,
        "The logs of the trace are in %s. No thread lost more than %.3f s to flushing.",
        folder,
        mostLostNanos / 1e9);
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
      warn(named.rank(), cause);
    }
  }

  private void warn(int number, Object cause) {
    if (JvmShared.isFirst("log lost")) {
      Log.warn(lossMessage(number, cause));
    }
  }

  private String lossMessage(int number, Object cause) {
    String what = "cannot be written (" + cause + ")";
    String remedy;
    if (cause == LogEnd.SIZE_LIMIT) {
      what = "ends here, at its limit of " + settings.text(Setting.TRACE_LIMIT);
      remedy = "Raise CODA_TRACE_LIMIT, or record less with a filter.";
    } else if (cause instanceof FileAlreadyExistsException) {
      remedy = "Move that file away, or give each run its own CODA_RUN_ID.";
    } else if (cause instanceof IOException) {
      remedy = "Set CODA_EXPERIMENT_DIRECTORY to a place with room that every rank can write.";
    } else {
      remedy = "If the JVM ran out of heap or stack, give it more.";
    }
    return "the log of rank %s %s. The job and its profile go on. %s"
        .formatted(number, what, remedy);
  }
}
