package io.codaprof.internal.trace;

import io.codaprof.internal.EarlierResult;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.record.MemoryBudget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes the log of one rank in format 2. Thread-safe. Threads fill buffers of their own, which the
 * one in {@link #serve} compresses and writes; without that one, they do so themselves.
 */
public final class LogWriter {
  private static final long FLUSH_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  /** What an ended thread counts for in the backlog. */
  private static final int ENDED_THREAD_BYTES = 1 << 10;

  final Backlog backlog;
  private final NewDefinitions definitions = new NewDefinitions();

  /** Its lock is held while writing, so the program's threads do not take it. */
  private final BlockOutput out;

  private final Set<ThreadWriter> threads = new LinkedHashSet<>();
  private int threadCount;
  private @Nullable ThreadWriter pauses;
  private volatile boolean served;
  private volatile long mostLostNanos;
  private volatile @Nullable LogEnd end;
  private volatile @Nullable IOException failure;

  /** Begins a new file, in the place that {@link Trace#open} looks at. */
  public LogWriter(Path experimentDirectory, Header header, long limitBytes) throws IOException {
    this(limitBytes, null);
    moveTo(experimentDirectory, header);
  }

  /** Begins a log that gets its header and its place later. Its buffers count in the budget. */
  public LogWriter(long limitBytes, @Nullable MemoryBudget budget) {
    backlog = new Backlog(budget);
    out = new BlockOutput(limitBytes);
  }

  /** Puts the log so far under this header, in the place that {@link Trace#open} looks at. */
  public void moveTo(Path experimentDirectory, Header header) throws IOException {
    Path folder =
        EarlierResult.createFolder(
            experimentDirectory, Trace.folderOf(experimentDirectory, header.runId()));
    synchronized (out) {
      out.moveTo(Trace.fileOf(folder, header.rank()), header);
    }
  }

  /** The most time that one thread has waited for the log to be written. */
  public long mostLostNanos() {
    return mostLostNanos;
  }

  synchronized void noteLost(long nanosOfThread) {
    mostLostNanos = Math.max(mostLostNanos, nanosOfThread);
  }

  /** The id of a call path in this log. It takes a lock, so keep the result. */
  public int path(int parent, RegionDef region, List<Parameter> parameters) {
    return definitions.path(parent, region, parameters);
  }

  /** A new id for the group. */
  public int group(CommunicatorGroup group) {
    return definitions.group(group);
  }

  /**
   * Begins a thread. The first is the initial one.
   *
   * @param path its position outside all regions
   */
  public ThreadWriter thread(String name, int path, long time, long cpu) {
    long waited = makeRoom();
    ThreadWriter thread;
    synchronized (this) {
      thread = new ThreadWriter(this, threadCount, time, cpu);
      if (isOpen()) {
        definitions.add(Fields.THREAD, name, path, time, cpu);
        threadCount++;
        threads.add(thread);
      }
    }
    if (waited > 0) {
      thread.flushed(time, waited);
    }
    return thread;
  }

  /** At this time of the rank's clock, the common clock was ahead by the offset. */
  public void clock(long time, long offset) {
    definitions.add(Fields.CLOCK, "", time, offset);
  }

  /** A collection pause. They come in the order of their starts. */
  public synchronized void pause(long start, long stop, String cause) {
    if (pauses == null) {
      pauses = new ThreadWriter(this, BlockHead.PAUSES, start, 0);
      threads.add(pauses);
    }
    pauses.pause(start, stop - Math.max(start, pauses.time()), definitions.cause(cause));
  }

  /** Marks the log as one that cannot be replayed. The reason is whole sentences, with a remedy. */
  public void refuse(String reason) {
    definitions.add(Fields.REFUSAL, reason);
  }

  /** Whether events still reach the file. */
  public boolean isOpen() {
    return end == null;
  }

  /** Writes full buffers as they come, and all others twice a second, until the log ends. */
  public LogEnd serve(LongSupplier clock) throws IOException {
    served = true;
    try {
      for (long due = System.nanoTime() + FLUSH_NANOS; isOpen(); backlog.awaitWork(due)) {
        boolean isDue = System.nanoTime() - due >= 0;
        if (isDue && out.hasPlace()) {
          flush(clock.getAsLong());
        } else if (backlog.isWorthWriting()) {
          write(false, 0);
        }
        due = isDue ? System.nanoTime() + FLUSH_NANOS : due;
      }
    } finally {
      served = false;
    }
    return result();
  }

  /** Hands all events so far to the operating system, and notes that the rank still runs. */
  public void flush(long time) throws IOException {
    write(true, time);
    throwFailure();
  }

  /** Ends all threads and the log, unless it has ended. Returns how it did end. */
  public LogEnd end(long time) throws IOException {
    if (isOpen()) {
      synchronized (out) {
        for (ThreadWriter thread : liveThreads()) {
          thread.end(time, 0);
        }
        write(true, time);
        try {
          close(LogEnd.FINALIZED);
        } catch (IOException e) {
          fail(e);
        }
      }
    }
    return result();
  }

  /** Closes the file without another write. */
  public void abandon() {
    if (markEnded(LogEnd.CUT_SHORT)) {
      try {
        out.abandon();
      } catch (IOException e) {
        failure = failure == null ? e : failure;
      }
    }
  }

  synchronized void endThread(ThreadWriter thread, ThreadWriter.Ending ending) {
    if (thread.ending == null) {
      backlog.add(ENDED_THREAD_BYTES);
      thread.ending = ending;
    }
  }

  /** Keeps the backlog bounded, and returns how long the calling thread had to wait for that. */
  long makeRoom() {
    if (!served) {
      if (backlog.isWorthWriting()) {
        write(false, 0);
      }
      return 0;
    }
    long waited = backlog.awaitRoom();
    if (waited < 0) {
      fail(new IOException("the file system took no data for 10 seconds"));
    }
    return waited;
  }

  /** Writes the full buffers and those of ended threads, or all, which are complete to the time. */
  private void write(boolean all, long time) {
    synchronized (out) {
      if (!isOpen()) {
        return;
      }
      try {
        List<ThreadWriter> ended = new ArrayList<>();
        for (ThreadWriter thread : liveThreads()) {
          boolean over = thread.ending != null;
          writeEvents(thread, all || over);
          if (over) {
            ended.add(thread);
          }
        }
        ended.forEach(this::forget);
        if (all) {
          definitions.add(Fields.FLUSH, "", time);
        }
        out.definitions(definitions);
        out.flush();
        if (out.isFull()) {
          close(LogEnd.SIZE_LIMIT);
        }
      } catch (IOException e) {
        out.giveBackRoom();
        fail(e);
      } catch (RuntimeException | Error e) {
        fail(new IOException(e.toString(), e));
      }
    }
  }

  private void writeEvents(ThreadWriter thread, boolean unfinished) throws IOException {
    // A bound, so that a thread that fills buffers as fast as they go does not starve the others.
    EventBuffer newest = thread.oldest;
    for (EventBuffer next = newest.next; next != null; next = next.next) {
      newest = next;
    }
    while (thread.oldest != newest) {
      EventBuffer full = thread.oldest;
      writeFilled(thread);
      thread.oldest = Objects.requireNonNull(full.next);
      thread.taken = 0;
      backlog.recycle(full);
    }
    if (unfinished) {
      writeFilled(thread);
    }
  }

  private void writeFilled(ThreadWriter thread) throws IOException {
    int filled = thread.oldest.filled.get();
    if (filled > thread.taken) {
      out.definitions(definitions);
      out.events(thread.id, thread.written, thread.oldest.bytes, thread.taken, filled);
      thread.taken = filled;
    }
  }

  private synchronized void forget(ThreadWriter thread) {
    ThreadWriter.Ending last = Objects.requireNonNull(thread.ending);
    if (thread.id != BlockHead.PAUSES) {
      definitions.add(
          Fields.THREAD_END, "", thread.id, last.time(), Math.max(last.cpu(), thread.written.cpu));
    }
    threads.remove(thread);
    backlog.grow(ThreadWriter.FIRST_BYTES - thread.oldest.bytes.length);
    backlog.remove(ENDED_THREAD_BYTES);
  }

  private synchronized List<ThreadWriter> liveThreads() {
    return new ArrayList<>(threads);
  }

  private void close(LogEnd cause) throws IOException {
    if (isOpen()) {
      out.end(cause == LogEnd.SIZE_LIMIT);
      markEnded(cause);
    }
  }

  private synchronized boolean markEnded(LogEnd cause) {
    boolean first = isOpen();
    if (first) {
      end = cause;
      threads.clear();
      backlog.close();
    }
    return first;
  }

  private void fail(IOException cause) {
    if (isOpen()) {
      failure = cause;
      abandon();
    }
  }

  private void throwFailure() throws IOException {
    IOException cause = failure;
    if (cause != null) {
      throw cause;
    }
  }

  private LogEnd result() throws IOException {
    throwFailure();
    return Objects.requireNonNull(end);
  }
}
