package io.codaprof.internal.mpj;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.Log;
import io.codaprof.internal.ThreadRef;
import io.codaprof.internal.finalization.RankIdentity;
import io.codaprof.internal.mpj.tracing.RankTrace;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.waiting.ClockExchange;
import io.codaprof.internal.waiting.Doing;
import io.codaprof.internal.waiting.InstantLog;
import io.codaprof.internal.waiting.Operations;
import io.codaprof.internal.waiting.SharedEpoch;
import io.codaprof.internal.waiting.WaitAnalysis;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The instants of the thread that has called {@code MPI.Init}, from there to finalization. */
public final class RankRecording implements WaitAnalysis.Recording {
  /** All ranks leave {@code Init} at about the same time. */
  private static final Duration LONGEST_EXCHANGE = Duration.ofSeconds(10);

  private final Measurement measurement;
  private final Recorder recorder;
  private final long thread = ThreadRef.currentId();
  private final InstantLog log;
  private final boolean oneJvm;

  private RankRecording(Measurement measurement, SharedEpoch epoch, boolean oneJvm) {
    this.measurement = measurement;
    this.oneJvm = oneJvm;
    recorder = measurement.recorders().current();
    log = new InstantLog(epoch, System.nanoTime(), measurement.recorders().context.pauses);
    recorder.tellOfInstants(log);
  }

  /** Null if the rank keeps no instants. Settings may differ, so it answers its peers anyway. */
  static @Nullable RankRecording begin(
      Measurement measurement, Binding mpj, RankIdentity identity, @Nullable RankTrace trace)
      throws ReflectiveOperationException {
    if (identity.ranks() == 1 || !mpj.library.isMpjExpress()) {
      return null;
    }
    boolean wanted = !measurement.settings().get(Setting.SAMPLING).interval().isZero();
    boolean oneJvm = mpj.device().equals("multicore");
    try {
      SharedEpoch epoch =
          oneJvm
              ? new SharedEpoch(JvmShared.share("epoch of instants", System.nanoTime()), 0)
              : ClockExchange.atStart(MpjTransport.open(mpj, Channel.CLOCK_TAG), LONGEST_EXCHANGE);
      if (trace != null && !oneJvm) {
        trace.clockIsAhead(epoch.offset());
      }
      return wanted ? new RankRecording(measurement, epoch, oneJvm) : null;
    } catch (IOException e) {
      Log.warn(
          "rank "
              + identity.rank()
              + " could not compare its clock with the others ("
              + e.getMessage()
              + "), so the profile will not tell waiting from transfer."
              + " Check that all ranks run with the agent.");
      return null;
    }
  }

  /** Whether the calling thread is the one whose instants these are. */
  public boolean isOfThisThread() {
    return ThreadRef.currentId() == thread;
  }

  public Recorder recorder() {
    return recorder;
  }

  /** The wait for the other ranks at the end counts as a barrier. */
  void arrives(int caller, int node) {
    log.callBegins(System.nanoTime(), caller, node);
    log.begins(Operations.OF_ALL_RANKS);
  }

  void allHaveArrived() {
    long now = System.nanoTime();
    log.partEnds(now, Doing.BARRIER, Operations.OF_ALL_RANKS);
    log.callEnds(now, true, true);
    recorder.tellOfInstants(null);
  }

  @Override
  public InstantLog log() {
    return log;
  }

  @Override
  public boolean isOneJvm() {
    return oneJvm;
  }

  @Override
  public int pathOf(int node, CallPaths paths) {
    return recorder.pathOf(node, paths);
  }

  @Override
  public double pauseNanosUntil(long time) {
    return measurement.estimator().pauseNanosUntil(time);
  }
}
