package io.codaprof.internal.predict.calibrate;

import io.codaprof.internal.profile.TimeClass;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.walk.CollectiveInstance;
import io.codaprof.internal.trace.walk.MessageReceive;
import io.codaprof.internal.trace.walk.MessageSend;
import io.codaprof.internal.trace.walk.TraceVisitor;
import io.codaprof.internal.trace.walk.TraceWalk;
import io.codaprof.internal.trace.walk.TracedThread;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Times the messages of a trace that their receivers waited for. */
final class MessageTimer implements TraceVisitor {
  /** A message, until both its calls have returned. Their CPU time is work, and no transfer. */
  private static final class Trip {
    long began;
    long bytes;
    long nanos;
    int sender;
    int receiver;
    int rounds = 1;
    int openCalls = 2;
  }

  /** The present MPI call of a thread. */
  private static final class PresentCall {
    final List<Trip> sent = new ArrayList<>();
    long cpuAtEntry;

    /** Of the messages that it received, the one that was sent last. */
    @Nullable Trip awaited;
  }

  final MessageTimes withinNode = new MessageTimes();
  final MessageTimes betweenNodes = new MessageTimes();

  private final int[] nodes;
  private final PresentCall[] calls;
  private final Map<Long, Trip> underWay = new HashMap<>();
  private final BitSet inMpi = new BitSet();

  /** Takes the node of each rank. */
  MessageTimer(TraceWalk walk, int[] nodes) {
    this.nodes = nodes;
    for (int path = 1; path < walk.paths().size(); path++) {
      inMpi.set(path, TimeClass.of(walk.paths().region(path)) == TimeClass.MPI);
    }
    calls = new PresentCall[walk.threads().size()];
    Arrays.setAll(calls, thread -> new PresentCall());
  }

  @Override
  public void enter(TracedThread thread, int path, long time) {
    if (inMpi.get(path)) {
      calls[thread.index()].cpuAtEntry = thread.cpu();
    }
  }

  @Override
  public void leave(TracedThread thread, int path, long time) {
    if (inMpi.get(path)) {
      PresentCall call = calls[thread.index()];
      long cpu = thread.cpu() - call.cpuAtEntry;
      call.sent.forEach(trip -> callReturned(trip, cpu));
      call.sent.clear();
      // A message that was sent before the receiver waited may have lain there for long.
      if (call.awaited != null && thread.entered() <= call.awaited.began) {
        callReturned(call.awaited, cpu);
      }
      call.awaited = null;
    }
  }

  @Override
  public void send(TracedThread thread, MessageSend send, long time) {
    Trip trip = new Trip();
    trip.began = send.entered();
    trip.bytes = send.bytes();
    trip.sender = thread.rank();
    underWay.put(send.id(), trip);
    if (inMpi.get(thread.path())) {
      calls[thread.index()].sent.add(trip);
    }
  }

  @Override
  public void receiveEnd(TracedThread thread, MessageReceive receive, long time) {
    MessageSend send = receive.send();
    Trip trip = send == null ? null : underWay.remove(send.id());
    if (trip != null) {
      arrived(trip, thread, time);
    }
  }

  /** A small collective of all with all takes one latency for each round after the last came. */
  @Override
  public void collectiveEnd(
      TracedThread thread,
      CollectiveInstance collective,
      int place,
      long sent,
      long received,
      long time) {
    TraceEvent.Operation operation = collective.operation();
    if ((operation == TraceEvent.Operation.BARRIER || operation == TraceEvent.Operation.ALLREDUCE)
        && sent <= MessageTimes.SMALL_BYTES
        && place != collective.last()) {
      Trip trip = new Trip();
      trip.began = collective.entered(collective.last());
      trip.sender = collective.communicator().worldRank(collective.last());
      trip.rounds =
          Integer.SIZE - Integer.numberOfLeadingZeros(collective.communicator().size() - 1);
      trip.openCalls = 1;
      arrived(trip, thread, time);
    }
  }

  private void arrived(Trip trip, TracedThread thread, long time) {
    trip.receiver = thread.rank();
    trip.nanos += time - trip.began;
    PresentCall call = calls[thread.index()];
    if (call.awaited == null || trip.began > call.awaited.began) {
      call.awaited = trip;
    }
  }

  private void callReturned(Trip trip, long cpu) {
    trip.nanos -= cpu;
    if (--trip.openCalls == 0) {
      (nodes[trip.sender] == nodes[trip.receiver] ? withinNode : betweenNodes)
          .add(trip.bytes, Math.max(0, trip.nanos) / 1e9 / trip.rounds);
    }
  }
}
