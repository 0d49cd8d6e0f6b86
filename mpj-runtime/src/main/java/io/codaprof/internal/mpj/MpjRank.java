package io.codaprof.internal.mpj;

import io.codaprof.internal.HeapReserve;
import io.codaprof.internal.JvmShared;
import io.codaprof.internal.Log;
import io.codaprof.internal.OwnThread;
import io.codaprof.internal.finalization.DirectoryAgreement;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.finalization.RankIdentity;
import io.codaprof.internal.finalization.RunMarker;
import io.codaprof.internal.finalization.SnapshotSaver;
import io.codaprof.internal.mpj.tracing.RankTrace;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.rank.RankLifecycle;
import io.codaprof.internal.rank.Ranks;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.unification.Failure;
import io.codaprof.internal.unification.InProcessNetwork;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides when and with whom a rank's measurement ends. */
public final class MpjRank implements RankLifecycle, Supplier<ProcessProfile> {
  /** Limits the agreement on a directory. All ranks leave {@code Init} at about the same time. */
  private static final Duration LONGEST_AGREEMENT = Duration.ofSeconds(30);

  /** The time that other ranks of this JVM get to end their work before it exits. */
  static final Duration GRACE = Duration.ofSeconds(2);

  private final Measurement measurement;
  private final Settings settings;
  private final SnapshotSaver saver;
  private final RankLocator locator = new RankLocator(this);
  private final RankMonitor monitor;
  private final AtomicBoolean finishBegun = new AtomicBoolean();
  private final CountDownLatch finished = new CountDownLatch(1);
  private final @Nullable RankTrace trace;
  private final @Nullable TraceUpkeep traceUpkeep;
  private final AtomicReference<@Nullable RankIdentity> inJob = new AtomicReference<>();
  private volatile @Nullable Binding mpj;
  private volatile @Nullable RankFinalization ending;
  private volatile @Nullable Thread finishing;
  private volatile RankIdentity alone;
  private volatile @Nullable RankRecording recording;
  private volatile boolean clocksCompared;
  private volatile boolean endsAtFinalize;
  private volatile boolean agreed;
  private volatile boolean startedAgain;
  private volatile boolean exiting;

  MpjRank(Measurement measurement, @Nullable Binding mpj) {
    this.measurement = measurement;
    this.settings = measurement.settings();
    this.mpj = mpj;
    trace = (RankTrace) measurement.tracing();
    String runId = settings.get(Setting.RUN_ID);
    this.alone =
        new RankIdentity(
            runId.isEmpty() ? ExperimentDirectory.newRunId() : runId,
            settings.get(Setting.EXPERIMENT_DIRECTORY),
            0,
            1,
            "none",
            Launch.commandLine(settings));
    this.saver = newSaver();
    this.traceUpkeep = trace == null ? null : new TraceUpkeep(this, trace);
    this.monitor = new RankMonitor(this, saver, locator);
  }

  /** Prepares for the end while the application starts. */
  void start() {
    if (Launch.runsMain(Thread.currentThread())) {
      locator.follow(Thread.currentThread());
    }
    if (!Launch.byCoda() && !settings.get(Setting.EXPERIMENT_DIRECTORY).isEmpty()) {
      beginInDirectory();
    }
    new OwnThread("coda-monitor", monitor).startUp();
    try {
      Runtime.getRuntime().addShutdownHook(new OwnThread("coda-exit", new ExitHook(this, saver)));
    } catch (IllegalStateException e) {
      Log.warn("measurement began while the JVM was ending, so it may never be written.");
    }
  }

  private void beginInDirectory() {
    try {
      String runId = hasMpiStarted() ? identity().runId() : settings.get(Setting.RUN_ID);
      ExperimentDirectory.begin(
          settings.get(Setting.EXPERIMENT_DIRECTORY), runId, !hasMpiStarted());
    } catch (ReflectiveOperationException hidden) {
      // A rank that cannot tell its number fails at the end, and says so then.
    }
  }

  SnapshotSaver newSaver() {
    return new SnapshotSaver(settings, this, locator);
  }

  @Override
  public Measurement measurement() {
    return measurement;
  }

  /** Freezes the profile for a snapshot. A method reference would be slow to link at start-up. */
  @Override
  public ProcessProfile get() {
    return measurement.freeze();
  }

  @Override
  public void bind(ClassLoader loader) {
    mpj = Binding.of(loader);
  }

  /**
   * Says that the agent watches MPI, and calls {@link #finish} on entry to {@code MPI.Finalize}.
   */
  public void probedBy(MpiActivity probes) {
    locator.watch(probes);
    endsAtFinalize = true;
  }

  /** Whether the calling thread does Coda's work, and not the application's. */
  public boolean ownsThisThread() {
    Thread current = Thread.currentThread();
    return finishing == current || current instanceof OwnThread;
  }

  /** The agent calls it on every rank when {@code MPI.Init} has succeeded. */
  public void initialized() {
    Binding own = mpj;
    locator.follow(Thread.currentThread());
    try {
      if (own != null) {
        own.initialized();
        tellOfLibrary(own);
      }
      if (finishBegun.get()) {
        if (!startedAgain && identity().rank() == 0) {
          Log.warn("MPI.Init() came after the profile was written; what follows is not in it.");
        }
        startedAgain = true;
      } else if (own != null && !agreed && !Launch.byCoda()) {
        agreed = true;
        agreeOnDirectory(own, identity());
        if (identity().rank() == 0) {
          RunMarker.name(Path.of(identity().directory()), identity().runId());
        }
      }
    } catch (ReflectiveOperationException hidden) {
      // Without its device at hand, Coda names the directory at the end, as it does without agent.
    }
  }

  private void tellOfLibrary(Binding own) throws ReflectiveOperationException {
    String notice = own.library.notice(Ranks.hasAgent());
    if (notice != null && identity().rank() == 0 && JvmShared.isFirst("other MPI library")) {
      Log.warn(notice);
    }
  }

  /** Whether the rank runs on MPJ's native device. */
  public boolean isOnNativeDevice() {
    return mpj instanceof Mpj own && own.isNative();
  }

  /** Saves a snapshot, since a real {@code Abort} ends the JVM without its shutdown hooks. */
  public void beforeAbort() {
    OwnThread.within(
        saver.timeLimit(),
        "coda-snapshot",
        () -> {
          try {
            saver.afterMainEnded("rank " + identity().rank() + " calls MPI_Abort.", identity());
          } catch (ReflectiveOperationException hidden) {
            // A rank that cannot tell its number has no snapshots.
          }
        });
  }

  /** Begins to keep instants on the thread that has called {@code Init}, if there are to be any. */
  public @Nullable RankRecording beginInstants() {
    Binding own = mpj;
    if (own == null || finishBegun.get() || clocksCompared) {
      return null;
    }
    clocksCompared = true;
    try {
      if (trace != null) {
        trace.initialized(measurement.recorders().current());
      }
      recording = RankRecording.begin(measurement, own, identity(), trace);
    } catch (ReflectiveOperationException hidden) {
      // Without a private channel there is no common clock.
    }
    return recording;
  }

  /** Null unless the rank is traced. */
  public @Nullable TraceUpkeep traceUpkeep() {
    return traceUpkeep;
  }

  /** Makes the directory of a program that has not called {@code Init}, as a job of one. */
  RankIdentity aloneInDirectory() {
    try {
      String directory = ExperimentDirectory.create(alone.directory()).path().toString();
      alone = alone.inRun(alone.runId(), directory);
    } catch (IOException e) {
      // The trace says that it has no directory, and the profile why.
    }
    return alone;
  }

  private void agreeOnDirectory(Binding own, RankIdentity known)
      throws ReflectiveOperationException {
    MpjTransport transport = MpjTransport.open(own, Channel.START_TAG);
    try {
      inJob.set(new DirectoryAgreement(transport, LONGEST_AGREEMENT).agree(known));
    } catch (DirectoryAgreement.Refused e) {
      finishBegun.set(true);
      finished.countDown();
      saver.discard();
      if (trace != null) {
        trace.discard();
      }
      JobAbort.endJobTogether(known.rank() == 0 ? e.getMessage() : null, GRACE);
    }
  }

  @Override
  public void finish() {
    if (finishBegun.getAndSet(true)) {
      return;
    }
    // A pending interrupt would close the file under the writer and turn every pause into a spin.
    boolean interrupted = Thread.interrupted();
    finishing = Thread.currentThread();
    // Even telling the others of a failure takes memory.
    HeapReserve.release();
    try {
      if (traceUpkeep != null) {
        traceUpkeep.beforeFinalization();
      }
      Binding own = mpj;
      ThreadGroup group = own != null && isMpiRunning() ? own.threadGroup() : null;
      if (group == null || group.equals(Thread.currentThread().getThreadGroup())) {
        finishHere(true);
      } else {
        OwnThread inRanksGroup = new OwnThread(group, "coda-finish", () -> finishHere(false));
        inRanksGroup.start();
        inRanksGroup.await(Long.MAX_VALUE);
      }
    } catch (RuntimeException | Error e) {
      fail(e);
    } finally {
      finishing = null;
      ending = null;
      finished.countDown();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void finishHere(boolean onApplicationThread) {
    try {
      Binding own = mpj;
      if (settings.get(Setting.TRACE) && !Ranks.hasAgent() && identity().rank() == 0) {
        Log.warn(
            "CODA_TRACE needs the agent, so nothing was logged. Add -javaagent:coda.jar, or leave"
                + " out --no-agent.");
      }
      RankFinalization last =
          new RankFinalization(measurement, identity(), saver, lastCall(), trace);
      ending = last;
      if (own == null || !hasMpiStarted()) {
        last.run(new InProcessNetwork(1).transport(0));
      } else if (isMpiRunning()) {
        tellOfLibrary(own);
        if (onApplicationThread) {
          last.recordWait(recording);
        }
        last.run(MpjTransport.open(own, Channel.FINALIZATION_TAG));
      } else {
        saver.afterFailure(
            "Coda.finish() came after MPI.Finalize(), too late for a profile. Swap the two.",
            identity(),
            null);
      }
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      fail(e instanceof ReflectiveOperationException wrapped ? Binding.failure(wrapped) : e);
      if (mpj != null) {
        RankFinalization.withdraw(ending, mpj, settings, e);
      }
    }
    if (traceUpkeep != null) {
      traceUpkeep.afterFinalization();
    }
  }

  private void fail(Throwable cause) {
    try {
      RankIdentity identity = identity();
      saver.afterFailure(Failure.describe("rank " + identity.rank(), cause), identity, null);
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      try {
        Log.error("no profile was written: " + cause);
      } catch (OutOfMemoryError stillFull) {
        // The application must still get to its own end.
      }
    }
  }

  /** Whether a snapshot may still be of use. */
  boolean isOpen() {
    return !hasFinished() && !exiting;
  }

  /** The finalization that is under way. */
  @Nullable RankFinalization ending() {
    return ending;
  }

  /** Null if the program sees no MPI library. */
  @Nullable Binding binding() {
    return mpj;
  }

  boolean hasFinishBegun() {
    return finishBegun.get();
  }

  boolean isMpiRunning() {
    Binding own = mpj;
    return own != null && own.state() == Binding.State.RUNNING;
  }

  boolean hasMpiStarted() {
    Binding own = mpj;
    return own != null && own.state() != Binding.State.NOT_STARTED;
  }

  /** The identity, or null if the program may yet call {@code Init} and learn its rank. */
  @Nullable RankIdentity identityIfKnown() throws ReflectiveOperationException {
    return mpj == null || hasMpiStarted() ? identity() : null;
  }

  RankIdentity identity() throws ReflectiveOperationException {
    Binding own = mpj;
    if (own == null || !hasMpiStarted()) {
      return alone;
    }
    if (inJob.get() == null) {
      inJob.compareAndSet(null, own.identity(settings));
    }
    return Objects.requireNonNull(inJob.get());
  }

  private String lastCall() {
    return endsAtFinalize ? "MPI.Finalize()" : "Coda.finish()";
  }

  boolean isMpiStarting() {
    return mpj != null && Binding.isStarting();
  }

  boolean isEndedByAgent() {
    return endsAtFinalize;
  }

  /** Whether {@code MPI.Init} came again after the profile was written. */
  boolean hasStartedAgain() {
    return startedAgain;
  }

  boolean hasFinished() {
    return finished.getCount() == 0;
  }

  /** Waits a little for the finalization that is under way, and says whether it has ended. */
  boolean finishesSoon() throws InterruptedException {
    return finished.await(GRACE.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Writes the profile of a program that never called {@code Init}, unless that has begun. */
  void finishWithoutMpi() {
    if (!finishBegun.getAndSet(true)) {
      if (traceUpkeep != null) {
        traceUpkeep.nameIfAlone();
      }
      finishHere(false);
    }
  }

  boolean isFinishingOn(Thread thread) {
    return finishing == thread;
  }

  boolean isExiting() {
    return exiting;
  }

  /** Stops the checkpoints, since the exit saves the last snapshot. */
  void beginExit() {
    exiting = true;
  }
}
