package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.Privileged;
import io.codaprof.internal.mpj.MpiActivity;
import io.codaprof.internal.mpj.MpiLibrary;
import io.codaprof.internal.mpj.MpjRank;
import io.codaprof.internal.mpj.PendingCall;
import io.codaprof.internal.mpj.RankRecording;
import io.codaprof.internal.mpj.TraceUpkeep;
import io.codaprof.internal.mpj.tracing.RankTrace;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.rank.RankLifecycle;
import io.codaprof.internal.rank.Ranks;
import io.codaprof.internal.record.Recorders;
import io.codaprof.internal.snapshot.MpiOperation;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What the MPI probes keep for one rank. Thread-safe. */
public final class ProbeState implements MpiActivity {
  private static final int MOST_COMMUNICATORS = 64;

  /** The first ones, such as the world, stay listed when there are too many. */
  private static final int LASTING_COMMUNICATORS = 16;

  private static final ClassValue<ProbeState> BY_MPI =
      new ClassValue<>() {
        @Override
        protected ProbeState computeValue(Class<?> mpi) {
          return new ProbeState(mpi);
        }
      };

  final OpenRequests openRequests = new OpenRequests();
  final Class<?> mpi;

  private final List<WeakReference<Communicator>> listed = new ArrayList<>();
  private final RankLifecycle rank;
  private final Measurement measurement;
  private final AtomicLong requests = new AtomicLong(MpiListener.NO_REQUEST);

  /** Whether calls are only timed, so that nothing is known of messages. */
  private final boolean foreign;

  private volatile boolean nativeDevice;
  private int communicators;
  private volatile MpiListener[] listeners = {};
  private volatile @Nullable InstantProbe instants;

  /** The region of each call, or 0 before its first use. Threads that race store the same id. */
  private final int[] regions = new int[MpiCall.values().length];

  /** Which calls' regions say that they received from any source. Racing threads mark twice. */
  private final boolean[] anySource = new boolean[regions.length];

  private ProbeState(Class<?> mpi) {
    this.mpi = mpi;
    rank = Ranks.of(mpi.getClassLoader());
    foreign = !MpiLibrary.of(mpi.getClassLoader()).isMpjExpress();
    measurement = rank.measurement();
    if (!foreign) {
      measurement.recorders().context.countsMessages = true;
    }
    if (rank instanceof MpjRank own) {
      own.probedBy(this);
    }
  }

  /** The rank that has this class as its {@code mpi.MPI}. Not for use inside a transformer. */
  public static ProbeState of(Class<?> mpi) {
    return BY_MPI.get(mpi);
  }

  /** Tells the listener of every call that begins from now on. */
  public synchronized void addListener(MpiListener listener) {
    MpiListener[] more = Arrays.copyOf(listeners, listeners.length + 1);
    more[more.length - 1] = listener;
    listeners = more;
  }

  MpiListener[] listeners() {
    return listeners;
  }

  /** Null unless the calling thread keeps instants. */
  @Nullable InstantProbe instantsFor(MpiCall call) {
    InstantProbe probe = instants;
    return probe == null ? null : probe.forThisThread(call);
  }

  Recorders recorders() {
    return measurement.recorders();
  }

  int regionOf(MpiCall call) {
    int region = regions[call.index()];
    if (region == 0) {
      region = measurement.regions().define(call.region());
      regions[call.index()] = region;
    }
    return region;
  }

  /** Notes in the profile that this call, which is under way, receives from any source. */
  void markAnySource(MpiCall call) {
    int index = call.index();
    if (!anySource[index] && regions[index] != 0) {
      anySource[index] = true;
      measurement.regions().mark(regions[index], Attributes.ANY_SOURCE, "true");
    }
  }

  void receivesAnyTag() {
    TraceUpkeep trace = nativeDevice && rank instanceof MpjRank own ? own.traceUpkeep() : null;
    if (trace != null) {
      trace.receivesAnyTag();
    }
  }

  long newRequest() {
    return requests.incrementAndGet();
  }

  Communicator communicator(Views.Comm comm) {
    return comm.codaState() instanceof Communicator known
        ? known
        : register(comm, NativeMembers.UNSEEN_CONTEXT);
  }

  /** Notes that the latest collective of one communicator has made another. */
  void made(Communicator parent, Views.Comm child) {
    if (parent.onNativeDevice != null) {
      register(child, parent.onNativeDevice.contextMadeBy(parent.collectives));
    }
  }

  private synchronized Communicator register(Views.Comm comm, int nativeContext) {
    if (comm.codaState() instanceof Communicator known) {
      return known;
    }
    Communicator communicator =
        new Communicator(
            communicators++,
            comm,
            mpi,
            nativeDevice ? NativeMembers.of(comm, mpi, nativeContext) : null);
    comm.codaState(communicator);
    if (listed.size() == MOST_COMMUNICATORS) {
      listed.remove(LASTING_COMMUNICATORS);
    }
    listed.add(new WeakReference<>(communicator));
    return communicator;
  }

  @Override
  public @Nullable PendingCall callOf(Thread thread) {
    return OpenCall.pendingOn(thread, this);
  }

  @Override
  public boolean listRequests(List<MpiOperation> operations) {
    return !foreign && openRequests.list(operations);
  }

  @Override
  public synchronized boolean countCollectives(Map<Integer, Long> begun) {
    int found = 0;
    for (WeakReference<Communicator> each : listed) {
      Communicator communicator = each.get();
      try {
        if (communicator != null) {
          // Not merge: its lambda would load a class, perhaps while the program has filled the
          // heap.
          int context = communicator.sendContext();
          begun.put(context, begun.getOrDefault(context, 0L) + communicator.collectives);
          found++;
        }
      } catch (ReflectiveOperationException | RuntimeException hidden) {
        // It counts as one that is not listed.
      }
    }
    return !foreign && found == communicators;
  }

  /**
   * Whether the calling thread writes the profile or a snapshot, so that its calls are Coda's own.
   */
  boolean isFinishing() {
    return rank instanceof MpjRank own && own.ownsThisThread();
  }

  void initialized() {
    measurement.recorders().makeCurrentInitial();
    if (rank instanceof MpjRank own) {
      nativeDevice = own.isOnNativeDevice();
      RankTrace trace =
          new Privileged<@Nullable RankTrace>() {
            @Override
            public @Nullable RankTrace run() {
              own.initialized();
              RankRecording recording = own.beginInstants();
              if (recording != null) {
                instants = new InstantProbe(recording);
              }
              TraceUpkeep upkeep = own.traceUpkeep();
              return upkeep == null ? null : upkeep.nameAfterInit();
            }
          }.call();
      if (trace != null) {
        addListener(new Tracer(trace));
      }
    }
  }

  /** Whether every blocking call keeps its core busy while it waits. */
  boolean alwaysSpins() {
    return nativeDevice;
  }

  /** MPJ's {@code Abort} does nothing, on any device. */
  void aborting() {
    if (foreign && rank instanceof MpjRank own) {
      own.beforeAbort();
    }
  }

  void finish() {
    rank.finishPrivileged();
  }
}
