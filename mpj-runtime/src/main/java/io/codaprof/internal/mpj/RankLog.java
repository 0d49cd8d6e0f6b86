package io.codaprof.internal.mpj;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.Log;
import io.codaprof.internal.finalization.RankIdentity;
import io.codaprof.internal.meter.BlockClock;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.TraceWriter;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The log of one rank while it is written. Any thread may flush, refuse or end it; the rest is for
 * the thread that opened it. Its first failure closes it, and none reaches the caller.
 */
public final class RankLog implements BlockClock.Sink {
  private static final String NO_CPU_TIME =
      "the JVM does not tell the CPU time of the thread that called MPI.Init(). Call it on a"
          + " platform thread, with the module java.management and thread CPU time enabled.";

  private final WeakReference<Thread> thread = new WeakReference<>(Thread.currentThread());
  private final Measurement measurement;
  private final Header header;
  private final Path folder;
  private final TraceWriter writer;
  private final BlockClock clock;
  private volatile boolean open = true;

  private RankLog(Measurement measurement, Header header, Path directory) throws IOException {
    this.measurement = measurement;
    this.header = header;
    folder = Trace.folderOf(directory, header.runId());
    writer = new TraceWriter(directory, header);
    clock = new BlockClock(measurement.recorders(), writer.paths());
  }

  /** Begins the log, or warns and returns null if that fails. */
  static @Nullable RankLog open(Measurement measurement, RankIdentity identity) {
    Header header =
        new Header(
            identity.runId(),
            identity.rank(),
            identity.ranks(),
            System.currentTimeMillis(),
            identity.fileAttributes(measurement.settings()));
    try {
      if (identity.directory().isEmpty()) {
        throw new IOException("the ranks have no experiment directory yet");
      }
      return new RankLog(measurement, header, Path.of(identity.directory()).toAbsolutePath());
    } catch (IOException | RuntimeException e) {
      warnOfLoss(identity.rank(), e);
      return null;
    }
  }

  public Header header() {
    return header;
  }

  public BlockClock clock() {
    return clock;
  }

  public boolean isOnItsThread() {
    return thread.refersTo(Thread.currentThread());
  }

  public boolean isOpen() {
    return open;
  }

  /** Logs the work up to the call that is under way, and the visit to it. */
  public synchronized void call(RegionDef region) {
    try {
      if (!clock.isReadable()) {
        refuse(NO_CPU_TIME);
      } else if (open) {
        writer.write(new TraceEvent.Call(clock.drain(region, this)));
      }
    } catch (IOException | RuntimeException | Error e) {
      fail(e);
    }
  }

  @Override
  public void work(int path, long nanos, long visits) throws IOException {
    writer.write(new TraceEvent.Work(path, nanos, visits));
  }

  public synchronized void write(TraceEvent event) {
    try {
      if (open) {
        writer.write(event);
      }
    } catch (IOException | RuntimeException | Error e) {
      fail(e);
    }
  }

  /** Ends the log as one that cannot be replayed. The reason has cause and remedy. */
  public void refuse(String reason) {
    if (close(new TraceEvent.Refusal(reason)) && JvmShared.isFirst("log refused")) {
      Log.warn("the log of rank " + header.rank() + " cannot be replayed: " + reason);
    }
  }

  /** Ends the log at {@code MPI.Finalize}, and says whether it is complete. */
  boolean end() {
    if (!isOnItsThread()) {
      refuse(
          "another thread than the one that called MPI.Init() ended the measurement. Call"
              + " MPI.Finalize() and Coda.finish() on that one.");
      return false;
    }
    clock.beginCall(false);
    call(RegionDef.FINALIZE);
    clock.stop();
    long otherThreads = BlockClock.settleOtherThreads(measurement.recorders());
    return close(new TraceEvent.End(otherThreads, clock.blockedNanos(), clock.spinNanos()));
  }

  Path folder() {
    return folder;
  }

  /** Hands the log so far to the operating system, so that it outlasts a kill. */
  void flush() {
    if (open) {
      BlockClock.settleOtherThreads(measurement.recorders());
      flushWriter();
    }
  }

  private synchronized void flushWriter() {
    try {
      if (open) {
        writer.flush();
      }
    } catch (IOException | RuntimeException | Error e) {
      fail(e);
    }
  }

  private synchronized boolean close(TraceEvent last) {
    write(last);
    try {
      if (open) {
        writer.close();
        open = false;
        return true;
      }
    } catch (IOException | RuntimeException | Error e) {
      fail(e);
    }
    return false;
  }

  private void fail(Throwable cause) {
    open = false;
    try {
      writer.abandon();
    } catch (IOException again) {
      cause.addSuppressed(again);
    }
    warnOfLoss(header.rank(), cause);
  }

  private static void warnOfLoss(int rank, Throwable cause) {
    if (JvmShared.isFirst("log lost")) {
      String remedy;
      if (cause instanceof FileAlreadyExistsException) {
        remedy = "Move that file away, or give each run its own CODA_RUN_ID.";
      } else if (cause instanceof IOException) {
        remedy = "Set CODA_EXPERIMENT_DIRECTORY to a place with room that every rank can write.";
      } else {
        remedy = "If the JVM ran out of heap or stack, give it more.";
      }
      Log.warn(
          "the log of rank %s cannot be written (%s). The job and its profile go on. %s"
              .formatted(rank, cause, remedy));
    }
  }
}
