package io.codaprof.internal.bench;

import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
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

  private static final int MESSAGE_BYTES = 4096;
  private static final int WORK_NANOS = 100_000;

  private final SyntheticThread out;
  private final int rank;
  private final int ranks;
  private final SplittableRandom random;

  private SyntheticLog(SyntheticThread out) {
    this.out = out;
    rank = out.rank();
    ranks = out.ranks();
    random = new SplittableRandom(rank);
  }

  /** Writes logs of about so many steps of a replay each. */
  static Trace write(Path directory, Program program, int ranks, int eventsPerRank)
      throws IOException {
    int steps = eventsPerRank / (program == Program.HALO ? 28 : 5);
    IntStream.range(0, ranks)
        .parallel()
        .mapToObj(rank -> new Header("1", rank, ranks, 0, Map.of()))
        .forEach(
            header -> {
              try {
                SyntheticThread.write(
                    directory, header, out -> new SyntheticLog(out).run(program, steps));
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    return Trace.open(directory);
  }

  private void run(Program program, int steps) {
    if (program == Program.HALO) {
      halo(steps);
    } else {
      pipeline(steps);
    }
  }

  private void halo(int steps) {
    int side = (int) Math.sqrt(ranks);
    int row = rank - rank % side;
    // Opposite neighbours differ in the lowest bit of their index, which is also the tag.
    int[] peers = {
      row + (rank + 1) % side,
      row + (rank + side - 1) % side,
      (rank + side) % ranks,
      (rank + ranks - side) % ranks
    };
    long[] requests = new long[2 * peers.length];
    for (int step = 0; step < steps; step++) {
      for (int i = 0; i < peers.length; i++) {
        requests[2 * i] = out.irecv(peers[i], i ^ 1, MESSAGE_BYTES);
        requests[2 * i + 1] = out.isend(peers[i], i, MESSAGE_BYTES);
      }
      work("stencil", WORK_NANOS);
      out.await(0, requests).collective(TraceEvent.Operation.ALLREDUCE, 0, 8, 0);
    }
  }

  private void pipeline(int steps) {
    for (int step = 0; step < steps; step++) {
      if (rank > 0) {
        out.receive(rank - 1, 1, MESSAGE_BYTES, 0);
      }
      work("stage", rank == 0 ? WORK_NANOS / 100 : WORK_NANOS);
      if (rank < ranks - 1) {
        out.send(rank + 1, 1, MESSAGE_BYTES, 0);
      }
    }
  }

  /** Durations vary, so that the logs compress no better than real ones. */
  private void work(String region, int nanos) {
    out.work(region, nanos + random.nextInt(nanos / 5));
  }
}
