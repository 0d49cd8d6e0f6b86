package io.codaprof.internal.mpj;

import io.codaprof.internal.MainFailures;
import io.codaprof.internal.OwnThread;
import io.codaprof.internal.ProgramThreads;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.Recorders;
import io.codaprof.internal.snapshot.MpiOperation;
import io.codaprof.internal.snapshot.RankPosition;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds out where a rank stands and why it ends, from any thread and without pausing it. */
final class RankLocator implements Supplier<RankPosition> {
  private final MpjRank rank;
  private volatile @Nullable MpiActivity activity;
  private volatile WeakReference<Thread> main = new WeakReference<>(null);
  private volatile WeakReference<ThreadGroup> group = new WeakReference<>(null);
  private volatile boolean hasMain;
  private volatile AtomicReference<@Nullable String> failure = new AtomicReference<>();

  private record Cause(RankPosition.Ending ending, String detail) {}

  RankLocator(MpjRank rank) {
    this.rank = rank;
  }

  void watch(MpiActivity probes) {
    activity = probes;
  }

  /** Names the thread that is expected to finalize. */
  void follow(Thread thread) {
    main = new WeakReference<>(thread);
    group = new WeakReference<>(thread.getThreadGroup());
    failure = MainFailures.of(thread);
    hasMain = true;
  }

  /** Takes no lock and allocates nothing. */
  boolean hasMainEnded() {
    Thread thread = main.get();
    return hasMain && (thread == null || !thread.isAlive());
  }

  @Override
  public RankPosition get() {
    try {
      return locate();
    } catch (RuntimeException | Error e) {
      // The measurement is worth saving without it.
      return RankPosition.UNKNOWN;
    }
  }

  private RankPosition locate() {
    MpiActivity probes = activity;
    ThreadSurvey survey = new ThreadSurvey(rank.measurement().regions(), probes != null);
    Recorders recorders = rank.measurement().recorders();
    List<Recorder> recorded = recorders.unfolded();
    recorded.add(0, recorders.initial());
    Set<Thread> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Recorder recorder : recorded) {
      Thread thread = recorder.owner().get();
      if (thread != null
          && thread.isAlive()
          && !(thread instanceof OwnThread)
          && seen.add(thread)) {
        survey.add(thread, recorder.currentNode(), callOf(thread, probes));
      }
    }
    ThreadGroup own = group.get();
    List<Thread> live = ProgramThreads.all();
    for (Thread thread : live) {
      if (own != null
          && own.parentOf(thread.getThreadGroup())
          && !(thread instanceof OwnThread)
          && !thread.getName().equals("DestroyJavaVM")
          && seen.add(thread)) {
        survey.add(thread, null, callOf(thread, probes));
      }
    }
    List<MpiOperation> requests = new ArrayList<>();
    Map<Integer, Long> collectives = new TreeMap<>();
    boolean allRequests = probes != null && probes.listRequests(requests);
    boolean allCollectives = probes != null && probes.countCollectives(collectives);
    Cause cause = cause(live, seen);
    return new RankPosition(
        cause.ending,
        cause.detail,
        survey.places(),
        survey.omitted(),
        survey.busy(),
        requests,
        allRequests,
        collectives,
        allCollectives);
  }

  private @Nullable PendingCall callOf(Thread thread, @Nullable MpiActivity probes) {
    RankFinalization last = rank.ending();
    if (last != null && rank.isFinishingOn(thread)) {
      return new PendingCall(
          RegionDef.FINALIZE.name(),
          last.beganAt(),
          true,
          last.frozen() == null ? List.of(MpiOperation.FINALIZATION) : List.of());
    }
    return probes == null ? null : probes.callOf(thread);
  }

  private Cause cause(List<Thread> live, Set<Thread> own) {
    String exception = failure.get();
    if (exception != null) {
      return new Cause(RankPosition.Ending.EXCEPTION, exception);
    }
    if (hasMainEnded() && (own.isEmpty() || !rank.isExiting())) {
      return new Cause(RankPosition.Ending.MAIN_ENDED, "");
    }
    if (!rank.isExiting()) {
      return new Cause(RankPosition.Ending.RUNNING, "");
    }
    for (Thread thread : live) {
      // Only the thread that ends the JVM waits for the hooks. Others that try are blocked.
      if (LiveThreads.stateOf(thread) != Thread.State.BLOCKED) {
        StackTraceElement[] stack = LiveThreads.stackOf(thread);
        if (LiveThreads.has(stack, "java.lang.Terminator$1", "handle")) {
          return new Cause(RankPosition.Ending.SIGNAL, thread.getName().replace(" handler", ""));
        }
        if (own.contains(thread) && LiveThreads.has(stack, "java.lang.Runtime", "exit")) {
          return new Cause(RankPosition.Ending.EXIT, "");
        }
      }
    }
    return new Cause(
        hasMainEnded() ? RankPosition.Ending.MAIN_ENDED : RankPosition.Ending.JVM_ENDED, "");
  }
}
