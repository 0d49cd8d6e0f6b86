package io.codaprof.internal.mpj;

import io.codaprof.internal.HeapReserve;
import io.codaprof.internal.JvmShared;
import io.codaprof.internal.Log;
import io.codaprof.internal.OwnThread;
import io.codaprof.internal.finalization.SnapshotSaver;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicBoolean;

/** Saves what a rank has measured when its JVM ends. It never communicates: others may be gone. */
final class ExitHook implements Runnable {
  /** Made ahead, like the stream, since a full heap has no room for a message. */
  private static final byte[] NO_MEMORY =
      ("[coda] error: the JVM is ending. The measurement could not be saved: the JVM ran out of"
              + " memory; give it more with -Xmx.\n")
          .getBytes(StandardCharsets.US_ASCII);

  private static final OutputStream STDERR = new FileOutputStream(FileDescriptor.err);
  private static final AtomicBoolean SAID_NO_MEMORY =
      JvmShared.share("no memory at exit", new AtomicBoolean());

  private final MpjRank rank;
  private final SnapshotSaver saver;

  ExitHook(MpjRank rank, SnapshotSaver saver) {
    this.rank = rank;
    this.saver = saver;
  }

  @Override
  public void run() {
    rank.beginExit();
    HeapReserve.release();
    try {
      saveInTime();
    } catch (OutOfMemoryError e) {
      sayNoMemory();
    }
  }

  private static void sayNoMemory() {
    try {
      // Not getAndSet, whose first call allocates.
      if (!SAID_NO_MEMORY.get()) {
        SAID_NO_MEMORY.set(true);
        STDERR.write(NO_MEMORY);
      }
    } catch (IOException closed) {
      // There is nobody left to tell.
    }
  }

  private void saveInTime() {
    if (rank.hasFinished() && !rank.hasStartedAgain() && !saver.needsSnapshot()) {
      return;
    }
    TraceUpkeep trace = rank.traceUpkeep();
    if (trace != null) {
      OwnThread.within(MpjRank.GRACE, "coda-log", trace::flush);
    }
    if (!OwnThread.within(saver.timeLimit(), "coda-snapshot", this::save)
        && JvmShared.isFirst("slow exit")) {
      // The lock that is stuck may be that of stderr.
      OwnThread.within(
          MpjRank.GRACE,
          "coda-message",
          () -> Log.error("the JVM is ending. " + saver.timeoutMessage()));
    }
  }

  private void save() {
    try {
      RankFinalization last = rank.ending();
      if (rank.hasStartedAgain()) {
        rank.newSaver().afterSecondInit(rank.identity().afterSecondInit());
      } else if (rank.hasFinished() && saver.needsSnapshot()) {
        // By now the application may have given back the memory or disk space that was lacking.
        saver.atExit("Coda has tried to save once more, as the JVM ends.", rank.identity(), null);
      } else if (last != null) {
        if (last.frozen() == null || !rank.finishesSoon()) {
          saver.atExit("the JVM ended during Coda's finalization.", rank.identity(), last.frozen());
        }
      } else if (!rank.hasFinished() && rank.measurement().recorders().anyRecorded()) {
        saveUnfinished();
      }
    } catch (OutOfMemoryError e) {
      sayNoMemory();
    } catch (ReflectiveOperationException | InterruptedException | RuntimeException | Error e) {
      Log.error("the JVM is ending. The measurement could not be saved: " + e + ".");
    }
  }

  private void saveUnfinished() throws ReflectiveOperationException {
    if (rank.hasMpiStarted()) {
      String what =
          rank.isEndedByAgent()
              ? "the JVM ended before MPI.Finalize()."
              : "the JVM ended without Coda.finish(), which every rank must call before"
                  + " MPI.Finalize().";
      saver.atExit(what, rank.identity(), null);
    } else if (!rank.isMpiStarting()) {
      rank.finishWithoutMpi();
    } else if (JvmShared.isFirst("exit during Init")) {
      Log.error("the JVM ended during MPI.Init(), so no profile was written.");
    }
  }
}
