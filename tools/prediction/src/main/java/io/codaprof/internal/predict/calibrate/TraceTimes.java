package io.codaprof.internal.predict.calibrate;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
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

/** What the clock times of a trace say about the span that a replay covers. */
final class TraceTimes implements TraceVisitor {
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

  // Seconds by rank.
  final double[] collections;
  final double[] ownWork;

  private final int[] nodes;
  private final long[] starts;
  private final long[] ends;
  private final PresentCall[] calls;
  private final Map<Long, Trip> underWay = new HashMap<>();
  private final CallPaths paths;
  private final BitSet inMpi = new BitSet();
  private final BitSet inInit = new BitSet();
  private final BitSet inFinalize = new BitSet();
  private final BitSet inCoda = new BitSet();

  /** Takes the node of each rank. */
  TraceTimes(TraceWalk walk, int[] nodes) {
    this.nodes = nodes;
    paths = walk.paths();
    for (int path = 1; path < paths.size(); path++) {
      RegionDef region = paths.region(path);
      inMpi.set(path, TimeClass.of(region) == TimeClass.MPI);
      inInit.set(path, inMpi.get(path) && region.name().equals("MPI_Init"));
      inFinalize.set(path, region.key().equals(RegionDef.FINALIZE.key()));
      inCoda.set(path, region.key().equals(RegionDef.OWN_WORK.key()));
    }
    collections = new double[nodes.length];
    ownWork = new double[nodes.length];
    starts = new long[nodes.length];
    ends = new long[nodes.length];
    Arrays.fill(starts, inInit.isEmpty() ? 0 : Long.MAX_VALUE);
    Arrays.fill(ends, Long.MAX_VALUE);
    calls = new PresentCall[walk.threads().size()];
    Arrays.setAll(calls, thread -> new PresentCall());
  }

  /** From the first return of {@code MPI.Init} to the last arrival at {@code MPI.Finalize}. */
  double seconds() {
    return (Arrays.stream(ends).max().orElse(0) - Arrays.stream(starts).min().orElse(0)) / 1e9;
  }

  @Override
  public void enter(TracedThread thread, int path, long time) {
    if (inMpi.get(path)) {
      calls[thread.index()].cpuAtEntry = thread.cpu();
    }
    if (inFinalize.get(path)) {
      ends[thread.rank()] = Math.min(ends[thread.rank()], time);
    }
  }

  @Override
  public void threadEnd(TracedThread thread, long time) {
    if (thread.number() == 0) {
      ends[thread.rank()] = Math.min(ends[thread.rank()], time);
    }
  }

  @Override
  public void leave(TracedThread thread, int path, long time) {
    if (inCoda.get(path)) {
      flush(thread, thread.entered(), time);
    } else if (inInit.get(path)) {
      starts[thread.rank()] = Math.min(starts[thread.rank()], time);
    } else if (inMpi.get(path)) {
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

  @Override
  public void pause(int rank, long start, long end, String cause) {
    collections[rank] += secondsInSpan(rank, start, end);
  }

  @Override
  public void flush(TracedThread thread, long start, long end) {
    if (thread.number() == 0) {
      ownWork[thread.rank()] += secondsInSpan(thread.rank(), start, end);
    }
  }

  private double secondsInSpan(int rank, long start, long end) {
    long from = Math.max(start, starts[rank]);
    long until = Math.min(end, ends[rank]);
    return until > from ? (until - from) / 1e9 : 0;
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
