package io.codaprof.internal.traces.export;

import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.LogEnd;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.TraceException;
import io.codaprof.internal.trace.walk.CollectiveInstance;
import io.codaprof.internal.trace.walk.MessageReceive;
import io.codaprof.internal.trace.walk.MessageSend;
import io.codaprof.internal.trace.walk.TraceWalk;
import io.codaprof.internal.trace.walk.TracedCommunicator;
import io.codaprof.internal.trace.walk.TracedThread;
import io.codaprof.internal.traces.export.otf2.Otf2Archive;
import io.codaprof.internal.traces.export.otf2.Otf2Definitions;
import io.codaprof.internal.traces.export.otf2.Otf2Events;
import io.codaprof.internal.traces.export.otf2.Otf2Operation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A whole trace as an OTF2 archive, laid out as Score-P's are. */
public final class Otf2Export extends RegionExport {
  private static final Pattern CREATES_COMMUNICATOR =
      Pattern.compile("MPI_(Comm|Cart|Graph|Intercomm)_");

  private record ParameterName(String key, boolean numeric) {}

  private final Otf2Archive archive;
  private final Otf2Definitions definitions;
  private final List<Otf2Events> threads = new ArrayList<>();
  private final int[] regionOfPath;
  private final Map<ParameterName, Integer> parameters = new HashMap<>();
  private final int world;
  private final int[] communicators;
  private boolean worldIsUsed;

  private Otf2Export(TraceWalk walk, Path directory, Progress progress) throws IOException {
    super(walk, progress);
    archive = new Otf2Archive(directory);
    definitions = archive.definitions();
    Map<RegionDef.Key, Integer> regions = new HashMap<>();
    regionOfPath = new int[walk.paths().size()];
    for (int path = 0; path < regionOfPath.length; path++) {
      RegionDef region = walk.paths().region(path);
      regionOfPath[path] = regions.computeIfAbsent(region.key(), key -> definitions.region(region));
    }
    definitions.ranks(allRanks().mapToLong(rank -> Otf2Archive.location(rank, 0)).toArray());
    world = definitions.communicator("MPI_COMM_WORLD", allRanks().toArray(), Otf2Definitions.NONE);
    communicators = new int[walk.communicators().size()];
    walk.communicators().forEach(each -> communicators[each.id()] = define(each));
  }

  /** Writes into an empty directory. */
  public static void write(TraceWalk walk, Path directory, Progress progress) throws IOException {
    new Otf2Export(walk, directory, progress).run();
  }

  private void run() throws IOException {
    defineSystem();
    walk.run(this);
    List<Header> headers = allRanks().mapToObj(walk::header).filter(Objects::nonNull).toList();
    long start = headers.stream().mapToLong(Header::startedAtMillis).min().orElse(0);
    boolean whole = allRanks().allMatch(rank -> walk.end(rank) == LogEnd.FINALIZED);
    archive.finish(
        start * 1_000_000,
        whole ? "" : "This trace is partial. The names of the ranks tell which lack events.",
        Map.of("OTF2::MPI_COMMUNICATION_COMPLETE", String.valueOf(whole && walk.unmatched() == 0)));
  }

  private void defineSystem() {
    int machine = definitions.systemNode("machine", Otf2Definitions.NONE);
    Map<String, Integer> nodes = new HashMap<>();
    for (int rank = 0; rank < walk.ranks(); rank++) {
      Header header = walk.header(rank);
      Map<String, String> attributes = header == null ? Map.of() : header.attributes();
      String host = attributes.getOrDefault(Header.NODE, "unknown");
      int node = nodes.computeIfAbsent(host, name -> definitions.systemNode(name, machine));
      definitions.process(nameOf(rank), node);
    }
    BitSet withThreads = new BitSet();
    for (TracedThread thread : walk.threads()) {
      // ViTE takes a bare number for an id of its own, and aborts.
      String name = thread.name().matches("\\d*") ? "thread " + thread.name() : thread.name();
      threads.add(archive.thread(thread.rank(), thread.number(), name));
      withThreads.set(thread.rank());
    }
    // A communicator needs a location for each member.
    allRanks().filter(rank -> !withThreads.get(rank)).forEach(r -> archive.thread(r, 0, "no log"));
  }

  private int define(TracedCommunicator communicator) {
    // Its copies have the same members, but the call that makes one uses the original first.
    if (communicator.isWorld() && !worldIsUsed) {
      worldIsUsed = true;
      return world;
    }
    int[] members = IntStream.range(0, communicator.size()).map(communicator::worldRank).toArray();
    return definitions.communicator("Communicator " + communicator.id(), members, world);
  }

  private IntStream allRanks() {
    return IntStream.range(0, walk.ranks());
  }

  @Override
  void open(TracedThread thread, int path, long time) throws IOException {
    Otf2Events events = of(thread);
    events.enter(time, regionOfPath[path]);
    for (Parameter parameter : walk.paths().parameters(path)) {
      int id =
          parameters.computeIfAbsent(
              new ParameterName(parameter.key(), parameter.numeric()),
              name -> definitions.parameter(name.key(), name.numeric()));
      if (parameter.numeric()) {
        events.numberParameter(time, id, Long.parseLong(parameter.value()));
      } else {
        events.textParameter(time, id, definitions.string(parameter.value()));
      }
    }
  }

  @Override
  void close(TracedThread thread, int path, long time) throws IOException {
    of(thread).leave(time, regionOfPath[path]);
  }

  @Override
  public void send(TracedThread thread, MessageSend send, long time) throws IOException {
    int on = communicators[send.communicator().id()];
    int peer = placeOf(send.receiver(), send.communicator());
    of(thread).send(time, on, peer, send.tag(), send.bytes(), send.request());
  }

  @Override
  public void sendEnd(TracedThread thread, MessageSend send, long time) throws IOException {
    if (send.request() != TraceEvent.BLOCKING) {
      of(thread).sendComplete(time, send.request());
    }
  }

  @Override
  public void post(TracedThread thread, MessageReceive receive, long time) throws IOException {
    if (receive.request() != TraceEvent.BLOCKING) {
      of(thread).receivePosted(time, receive.request());
    }
  }

  @Override
  public void receiveEnd(TracedThread thread, MessageReceive receive, long time)
      throws IOException {
    int on = communicators[receive.communicator().id()];
    int peer = placeOf(receive.sender(), receive.communicator());
    of(thread).receive(time, on, peer, receive.tag(), receive.bytes(), receive.request());
  }

  @Override
  public void collectiveBegin(
      TracedThread thread, CollectiveInstance collective, int place, long time) throws IOException {
    of(thread).collectiveBegin(time);
  }

  @Override
  public void collectiveEnd(
      TracedThread thread,
      CollectiveInstance collective,
      int place,
      long sent,
      long received,
      long time)
      throws IOException {
    Otf2Operation operation =
        operationOf(collective.operation(), walk.paths().region(collective.path(place)).name());
    int communicator = communicators[collective.communicator().id()];
    int root = operation.hasRoot() ? collective.root() : Otf2Events.NO_ROOT;
    of(thread).collectiveEnd(time, operation, communicator, root, sent, received);
  }

  @Override
  public void flush(TracedThread thread, long start, long end) throws IOException {
    of(thread).bufferFlush(start, end);
  }

  private static int placeOf(int peer, TracedCommunicator communicator) throws TraceException {
    int place = communicator.placeOf(peer);
    if (place < 0) {
      throw new TraceException(
          "the logs are damaged: a message names rank %s, which is not in its communicator. Trace again."
              .formatted(peer));
    }
    return place;
  }

  /** A log has only the pattern, and some calls share one. */
  private static Otf2Operation operationOf(TraceEvent.Operation pattern, String call) {
    return switch (pattern) {
      case BARRIER ->
          CREATES_COMMUNICATOR.matcher(call).lookingAt()
              ? Otf2Operation.CREATE_HANDLE
              : Otf2Operation.BARRIER;
      case BROADCAST -> Otf2Operation.BCAST;
      case SCATTER -> Otf2Operation.SCATTER;
      case SCATTERV -> Otf2Operation.SCATTERV;
      case GATHER -> Otf2Operation.GATHER;
      case GATHERV -> Otf2Operation.GATHERV;
      case REDUCE -> Otf2Operation.REDUCE;
      case ALLGATHER -> call.endsWith("v") ? Otf2Operation.ALLGATHERV : Otf2Operation.ALLGATHER;
      case ALLTOALL -> call.endsWith("v") ? Otf2Operation.ALLTOALLV : Otf2Operation.ALLTOALL;
      case ALLREDUCE -> Otf2Operation.ALLREDUCE;
      case REDUCE_SCATTER -> Otf2Operation.REDUCE_SCATTER;
      case SCAN -> Otf2Operation.SCAN;
    };
  }

  private Otf2Events of(TracedThread thread) {
    return threads.get(thread.index());
  }
}
