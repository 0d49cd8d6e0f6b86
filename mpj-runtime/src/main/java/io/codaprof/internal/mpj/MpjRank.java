package io.codaprof.internal.mpj;

import io.codaprof.internal.Log;
import io.codaprof.internal.finalization.Finalization;
import io.codaprof.internal.record.Measurement;
import io.codaprof.internal.record.Rank;
import io.codaprof.internal.unification.InProcessNetwork;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Decides when and with whom a rank's measurement ends. */
public final class MpjRank implements Rank {
  private static final String ALONE = "none";

  private final Measurement measurement;
  private final AtomicBoolean ended = new AtomicBoolean();
  private volatile @Nullable Mpj mpj;
  private volatile @Nullable Thread finishing;
  private volatile boolean endsAtFinalize;

  MpjRank(Measurement measurement, @Nullable Mpj mpj) {
    this.measurement = measurement;
    this.mpj = mpj;
  }

  /** Prepares for the end while the application starts. */
  void start() {
    Thread warmUp = new Thread(Finalization::warmUp, "coda-warm-up");
    warmUp.setDaemon(true);
    warmUp.start();
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(this::atExit, "coda-exit"));
    } catch (IllegalStateException e) {
      Log.warn("measurement began while the JVM was ending, so it may never be written.");
    }
  }

  @Override
  public Measurement measurement() {
    return measurement;
  }

  @Override
  public void bind(ClassLoader loader) {
    mpj = new Mpj(loader);
  }

  @Override
  public void finish() {
    if (ended.getAndSet(true)) {
      return;
    }
    // A pending interrupt would close the file under the writer and turn every pause into a spin.
    boolean interrupted = Thread.interrupted();
    finishing = Thread.currentThread();
    try {
      Mpj own = mpj;
      if (own == null || own.state() == Mpj.State.NOT_STARTED) {
        finishAlone();
      } else if (own.state() == Mpj.State.RUNNING) {
        new Ending(measurement, own.device(), lastCall()).together(MpjTransport.open(own));
      } else {
        Log.error("Coda.finish() came after MPI.Finalize(), too late for a profile. Swap the two.");
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      Log.error("no profile was written: " + e);
    } finally {
      finishing = null;
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Says that the agent calls {@link #finish} on entry to {@code MPI.Finalize}. */
  public void endsAtFinalize() {
    endsAtFinalize = true;
  }

  /** Whether the calling thread is inside {@link #finish}. */
  public boolean isFinishingOnThisThread() {
    return finishing == Thread.currentThread();
  }

  /** Says, once for the job, that MPI has started again although the profile is written. */
  public void warnIfEnded() {
    Mpj own = mpj;
    try {
      if (ended.get() && own != null && own.rank() == 0 && measurement.warnings().isFirst(this)) {
        Log.warn("MPI.Init() came after the profile was written; what follows is not in it.");
      }
    } catch (ReflectiveOperationException e) {
      Log.warn(Mpj.failure(e).toString());
    }
  }

  private String lastCall() {
    return endsAtFinalize ? "MPI.Finalize()" : "Coda.finish()";
  }

  private void finishAlone() {
    new Ending(measurement, ALONE, lastCall()).alone(new InProcessNetwork(1).transport(0));
  }

  /** Never communicates: the other ranks may be anywhere, or gone. */
  private void atExit() {
    if (ended.getAndSet(true) || !measurement.recorders().anyRecorded()) {
      return;
    }
    Mpj own = mpj;
    if (own == null || own.state() == Mpj.State.NOT_STARTED) {
      finishAlone();
    } else if (endsAtFinalize) {
      Log.error("this rank ended before MPI.Finalize(), so no profile was written.");
    } else {
      Log.error(
          "this rank ended without Coda.finish(), so no profile was written. Call it on every rank"
              + " before MPI.Finalize().");
    }
  }
}
