package io.codaprof.internal.bench;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.CommunicatorGroup;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.TraceWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The log of one rank of a made-up program. */
final class SyntheticLog {
  enum Program {
    /** A square of ranks, which exchange with four neighbours and then reduce a number. */
    HALO,
    /** A chain of ranks, whose first is a hundred times faster than the others. */
    PIPELINE
  }

  private static final int CONTEXT = 3;
  private static final int MESSAGE_BYTES = 4096;
  private static final int WORK_NANOS = 100_000;

  private final TraceWriter out;
  private final int rank;
  private final int ranks;
  private final CommunicatorGroup world;
  private final SplittableRandom random;
  private long requests;

  private SyntheticLog(TraceWriter out, Header header) {
    this.out = out;
    rank = header.rank();
    ranks = header.ranks();
    world = new CommunicatorGroup(header, CONTEXT);
    random = new SplittableRandom(rank);
  }

  /** Writes logs of about so many events each. */
  static Trace write(Path directory, Program program, int ranks, int eventsPerRank)
      throws IOException {
    int steps = eventsPerRank / (program == Program.HALO ? 28 : 5);
    IntStream.range(0, ranks)
        .parallel()
        .mapToObj(rank -> new Header("1", rank, ranks, 0, Map.of()))
        .forEach(
            header -> {
              try (TraceWriter out = new TraceWriter(directory, header)) {
                new SyntheticLog(out, header).run(program, steps);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    return Trace.open(directory);
  }

  private void run(Program program, int steps) throws IOException {
    if (program == Program.HALO) {
      halo(steps);
    } else {
      pipeline(steps);
    }
    out.write(call("MPI_Finalize"));
    out.write(new TraceEvent.End(0, 0));
  }

  private void halo(int steps) throws IOException {
    int side = (int) Math.sqrt(ranks);
    int row = rank - rank % side;
    // Opposite neighbours differ in the lowest bit of their index, which is also the tag.
    int[] peers = {
      row + (rank + 1) % side,
      row + (rank + side - 1) % side,
      (rank + side) % ranks,
      (rank + ranks - side) % ranks
    };
    TraceEvent receive = call("MPI_Irecv");
    TraceEvent send = call("MPI_Isend");
    TraceEvent wait = call("MPI_Waitall");
    TraceEvent reduce = call("MPI_Allreduce");
    int stencil = path("stencil");
    for (int step = 0; step < steps; step++) {
      long first = requests + 1;
      for (int i = 0; i < peers.length; i++) {
        out.write(receive);
        out.write(new TraceEvent.Receive(CONTEXT, peers[i], i ^ 1, ++requests));
        out.write(send);
        out.write(message(peers[i], i, ++requests));
      }
      work(stencil, WORK_NANOS);
      out.write(wait);
      for (int i = 0; i < peers.length; i++) {
        out.write(new TraceEvent.Completion(first + 2L * i, peers[i], i ^ 1));
        out.write(new TraceEvent.Completion(first + 2L * i + 1, peers[i], i));
      }
      out.write(reduce);
      out.write(
          new TraceEvent.Collective(TraceEvent.Operation.ALLREDUCE, world, 0, 8, new int[0], 8, 8));
    }
  }

  private void pipeline(int steps) throws IOException {
    TraceEvent receive = call("MPI_Recv");
    TraceEvent send = call("MPI_Send");
    int stage = path("stage");
    for (int step = 0; step < steps; step++) {
      if (rank > 0) {
        out.write(receive);
        out.write(new TraceEvent.Receive(CONTEXT, rank - 1, 1, TraceEvent.BLOCKING));
      }
      work(stage, rank == 0 ? WORK_NANOS / 100 : WORK_NANOS);
      if (rank < ranks - 1) {
        out.write(send);
        out.write(message(rank + 1, 1, TraceEvent.BLOCKING));
      }
    }
  }

  private static TraceEvent message(int peer, int tag, long request) {
    return new TraceEvent.Send(
        CONTEXT, peer, tag, request, MESSAGE_BYTES, TraceEvent.Mode.STANDARD);
  }

  /** Durations vary, so that the logs compress no better than real ones. */
  private void work(int path, int nanos) throws IOException {
    out.write(new TraceEvent.Work(path, nanos + random.nextInt(nanos / 5), 1));
  }

  private int path(String name) {
    return out.paths().child(CallPaths.ROOT, RegionDef.of("user", name, "function"));
  }

  private TraceEvent call(String name) {
    RegionDef region = RegionDef.of(RegionDef.PARADIGM_MPI, name, "point2point");
    return new TraceEvent.Call(out.paths().child(CallPaths.ROOT, region));
  }
}
