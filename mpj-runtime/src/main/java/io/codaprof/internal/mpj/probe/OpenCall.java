package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.DontInline;
import io.codaprof.internal.WeakIdentityMap;
import io.codaprof.internal.mpj.PendingCall;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.snapshot.MpiOperation;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One MPI call that is under way. MPJ's methods call each other: only a thread's outermost visit is
 * a region, and those inside it report their messages in its name.
 */
final class OpenCall {
  private static final class Stack {
    @Nullable OpenCall top;

    // Of the last call. A thread that has just woken misses the cache in each table that it asks.
    @Nullable ProbeState rank;
    @Nullable Recorder recorder;

    ProbeState rankOf(Class<?> mpi) {
      if (rank == null || rank.mpi != mpi) {
        recorder = null;
        rank = ProbeState.of(mpi);
      }
      return rank;
    }

    /** Where the heap was too full to make one, the next call asks again. */
    Recorder recorderOn(ProbeState last) {
      if (recorder == null) {
        recorder = last.recorders().currentIfAny();
      }
      return recorder != null ? recorder : last.recorders().current();
    }
  }

  // Not withInitial: a lambda is slow to link in a cold JVM.
  private static final ThreadLocal<Stack> STACKS =
      new ThreadLocal<>() {
        @Override
        protected Stack initialValue() {
          Stack stack = new Stack();
          BY_THREAD.put(Thread.currentThread(), new WeakReference<>(stack));
          return stack;
        }
      };

  /** Lets other threads find a thread's calls. Weak, so that an ended thread's tree can go. */
  private static final WeakIdentityMap<WeakReference<Stack>> BY_THREAD = new WeakIdentityMap<>();

  private static final int MOST_AWAITED = 64;

  /** Spares the device's hooks their lookups. Plain: it is set before MPJ gets the buffer. */
  private static boolean anyMeter;

  private final Stack stack;
  private final @Nullable OpenCall outer;
  private final ProbeState rank;
  private final Recorder recorder;
  private final MpiListener[] listeners;
  private final MpiCall call;
  private final MpiCall outermost;
  private final @Nullable Object subject;
  private @Nullable Node region;
  private @Nullable InstantProbe instants;
  private @Nullable Transfer transfer;
  private @Nullable Collective collective;
  private @Nullable BufferMeter meter;
  private @Nullable Object @Nullable [] requests;
  private int probedPeer = Integer.MIN_VALUE;
  private int probedTag;
  private boolean closed;

  private OpenCall(Stack stack, ProbeState rank, MpiCall call, @Nullable Object subject) {
    this.stack = stack;
    this.outer = stack.top;
    this.rank = rank;
    this.recorder = outer == null ? stack.recorderOn(rank) : outer.recorder;
    this.listeners = outer == null ? rank.listeners() : outer.listeners;
    this.call = call;
    this.outermost = outer == null ? call : outer.outermost;
    this.subject = subject;
    this.instants = outer == null ? null : outer.instants;
  }

  /** Null for a call that MPJ or Coda makes for its own purposes. */
  static @Nullable OpenCall open(MpiCall call, Class<?> mpi, @Nullable Object subject) {
    Stack stack = STACKS.get();
    if (call == MpiCall.FINALIZE) {
      // A visit that a stack overflow left open must not cost the run its profile.
      stack.top = null;
    }
    OpenCall outer = stack.top;
    ProbeState rank = outer == null ? stack.rankOf(mpi) : outer.rank;
    // Buffer_detach completes the application's buffered sends.
    boolean wanted =
        outer == null
            ? !rank.isFinishing()
            : outer.outermost.pointToPoint || outer.outermost == MpiCall.BUFFER_DETACH;
    if (!wanted) {
      return null;
    }
    OpenCall visit = new OpenCall(stack, rank, call, subject);
    stack.top = visit;
    return visit;
  }

  static boolean anyMeter() {
    return anyMeter;
  }

  /** The meter for the buffers that the calling thread now hands to the device, if any. */
  static @Nullable BufferMeter activeMeter() {
    OpenCall top = anyMeter ? STACKS.get().top : null;
    return top == null ? null : top.meter;
  }

  @DontInline
  void begin() {
    if (outer != null) {
      return;
    }
    try {
      // Finalization records its own region, which must end before the profile is taken.
      if (call != MpiCall.FINALIZE) {
        region = recorder.enter(rank.regionOf(call));
        instants = rank.instantsFor(call);
        if (instants != null) {
          instants.entered(call, region);
        }
      }
      if (call.isCollective() && subject != null) {
        collectiveBegins();
      }
    } finally {
      if (call == MpiCall.FINALIZE) {
        rank.finish();
      } else if (call == MpiCall.ABORT) {
        rank.aborting();
      }
    }
  }

  @DontInline
  private void collectiveBegins() {
    Communicator communicator = communicator();
    communicator.collectives++;
    if (instants != null) {
      instants.collectiveBegins(call, communicator);
    }
  }

  void message(int count, Views.Datatype type, int peer, int tag) {
    Communicator communicator = communicator();
    transfer = new Transfer(call, communicator, count, type, peer, tag);
    meterWith(transfer.meter);
    if (instants != null) {
      instants.messageBegins(communicator, call.kind == MpiCall.Kind.SEND, peer);
    }
    if (peer == MpiListener.ANY_SOURCE && call.kind == MpiCall.Kind.RECEIVE) {
      rank.markAnySource(outermost);
    }
    if (tag == MpiListener.ANY_TAG && call.kind == MpiCall.Kind.RECEIVE) {
      rank.receivesAnyTag();
    }
  }

  void probing(int peer, int tag) {
    probedTag = tag;
    probedPeer = peer;
    // Makes the communicator known, since other threads only look.
    communicator();
  }

  void awaitingAny(@Nullable Object @Nullable [] given) {
    requests = given;
  }

  /**
   * The call that a thread is in on this rank, for any other thread to ask. The owner writes with
   * plain stores, each done before its probe returns. So a call that has lasted is seen whole.
   */
  static @Nullable PendingCall pendingOn(Thread thread, ProbeState rank) {
    WeakReference<Stack> known = BY_THREAD.get(thread);
    Stack stack = known == null ? null : known.get();
    VarHandle.acquireFence();
    OpenCall visit = stack == null ? null : stack.top;
    if (visit == null || visit.rank != rank) {
      return null;
    }
    List<MpiOperation> awaited = visit.awaited();
    while (visit.outer != null) {
      visit = visit.outer;
      awaited = awaited.isEmpty() ? visit.awaited() : awaited;
    }
    Node node = visit.region;
    long since = node != null && node.id > 0 ? node.lastEvent() : System.nanoTime();
    VarHandle.acquireFence();
    boolean spins = rank.alwaysSpins() || visit.call == MpiCall.PROBE || visit.call.awaitsAny();
    return visit.closed ? null : new PendingCall(visit.call.region().name(), since, spins, awaited);
  }

  /**
   * What this visit itself waits for. MPJ's {@code Waitall} is a {@code Wait} for each request in
   * turn.
   */
  private List<MpiOperation> awaited() {
    @Nullable Object[] any = requests;
    if (any != null) {
      List<MpiOperation> operations = new ArrayList<>();
      for (int i = 0; i < any.length && operations.size() <= MOST_AWAITED; i++) {
        MpiOperation operation = operationOf(any[i]);
        if (operation != null) {
          operations.add(operation);
        }
      }
      return operations.size() <= MOST_AWAITED ? operations : List.of();
    }
    MpiOperation operation = call == MpiCall.WAIT ? operationOf(subject) : ownOperation();
    return operation == null ? List.of() : List.of(operation);
  }

  private static @Nullable MpiOperation operationOf(@Nullable Object request) {
    return request instanceof Views.Carrier carrier
            && carrier.codaState() instanceof Transfer pending
        ? pending.operation()
        : null;
  }

  private @Nullable MpiOperation ownOperation() {
    Transfer message = transfer;
    if (message != null) {
      return message.operation();
    }
    if (!(subject instanceof Views.Comm comm && comm.codaState() instanceof Communicator known)) {
      return null;
    }
    WorldView view = known.inWorld();
    Collective arguments = collective;
    if (view != null && call == MpiCall.PROBE) {
      return view.message(false, probedPeer, probedTag);
    }
    return view != null && call.isCollective()
        ? view.collective(
            call, arguments == null ? MpiListener.NO_ROOT : arguments.root(), known.collectives)
        : null;
  }

  void collective(@Nullable Object[] arguments) {
    collective = new Collective(call, arguments);
    meterWith(collective.meterIfOpaque());
  }

  private void meterWith(@Nullable BufferMeter opaque) {
    meter = opaque;
    if (opaque != null && !anyMeter) {
      anyMeter = true;
    }
  }

  void succeeded(@Nullable Object result) {
    switch (call.kind) {
      case INIT -> rank.initialized();
      case SEND, RECEIVE -> transferred(result);
      case START -> carrier().codaState(transfer);
      case COMPLETE -> requestEnded(result);
      case PROBE -> probed(result);
      case COLLECTIVE, MEETING -> reportCollective(result);
      case PLAIN, FINALIZE -> {}
    }
  }

  @DontInline
  private void requestEnded(@Nullable Object result) {
    if (result != null && carrier().codaState() instanceof Transfer pending) {
      carrier().codaState(null);
      rank.openRequests.remove(pending);
      completed(pending, result);
    }
  }

  @DontInline
  private void probed(@Nullable Object result) {
    if (result instanceof Views.Status status) {
      if (instants != null) {
        instants.messageEnds(outermost, outer != null, communicator(), false, status.codaSource());
      }
      for (MpiListener listener : listeners) {
        listener.probed(outermost, communicator(), status.codaSource(), status.codaTag());
      }
    }
  }

  @DontInline
  private void transferred(@Nullable Object result) {
    if (transfer == null) {
      return;
    }
    if (result instanceof Views.Carrier request) {
      // A persistent request takes over from the one that its Start has just made.
      if (outer != null && outer.call == MpiCall.START) {
        outer.transfer = transfer;
      } else {
        request.codaState(transfer);
      }
      rank.openRequests.add(transfer);
      transfer.started(recorder, outermost, listeners, rank.newRequest());
    } else {
      completed(transfer, result);
    }
  }

  private void completed(Transfer message, @Nullable Object status) {
    if (instants != null) {
      message.tell(instants, outermost, outer != null, status);
    }
    message.completed(recorder, outermost, listeners, status);
  }

  @DontInline
  private void reportCollective(@Nullable Object result) {
    if (result instanceof Views.Comm child) {
      rank.made(communicator(), child);
    }
    Communicator communicator =
        call == MpiCall.INTERCOMM_CREATE && result instanceof Views.Comm made
            ? rank.communicator(made)
            : communicator();
    long sent = 0;
    long received = 0;
    if (meter != null) {
      sent = meter.sent();
      received = meter.received();
    } else if (collective != null) {
      sent = collective.sent(communicator.rank(), communicator.size());
      received = collective.received(communicator.rank(), communicator.size());
    }
    if (collective != null) {
      MessageCounter.collective(recorder, outermost, communicator, sent, received, collective);
    }
    int root = collective == null ? MpiListener.NO_ROOT : collective.root();
    for (MpiListener listener : listeners) {
      listener.collective(outermost, communicator, root, sent, received, collective);
    }
  }

  void close() {
    if (closed) {
      return;
    }
    closed = true;
    stack.top = outer;
    if (region != null) {
      region.close();
      if (instants != null) {
        instants.left(region);
      }
    }
  }

  private Views.Carrier carrier() {
    return (Views.Carrier) Objects.requireNonNull(subject);
  }

  private Communicator communicator() {
    return rank.communicator((Views.Comm) Objects.requireNonNull(subject));
  }
}
