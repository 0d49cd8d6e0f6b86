package io.codaprof.internal.recovery;

import io.codaprof.internal.position.JobPosition;
import io.codaprof.internal.position.RankState;
import io.codaprof.internal.snapshot.Snapshot;
import io.codaprof.internal.snapshot.SnapshotDecoder;
import io.codaprof.internal.snapshot.SnapshotStore;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The newest readable snapshot of each rank of one run. */
public final class NewestSnapshots {
  private static final Comparator<Snapshot> AGE =
      Comparator.comparingLong(Snapshot::takenAtMillis).thenComparing(Snapshot::reason);

  private final SortedMap<Integer, Snapshot> byRank = new TreeMap<>();
  private final int ranks;

  public NewestSnapshots(List<Path> directories, String runId, Consumer<String> warnings)
      throws IOException {
    for (Path directory : directories) {
      for (Path file : new SnapshotStore(directory).files(runId)) {
        try {
          add(SnapshotDecoder.read(file), runId);
        } catch (IOException e) {
          String cause = e instanceof FileSystemException ? e.toString() : e.getMessage();
          warnings.accept("cannot use the snapshot " + file + ": " + cause);
        }
      }
    }
    if (byRank.isEmpty()) {
      throw new IOException(
          "no snapshot of the run %s can be read. Copy them again, or repeat the run."
              .formatted(runId));
    }
    ranks = Collections.max(byRank.values(), AGE).ranks();
    for (Snapshot each : snapshots()) {
      if (each.ranks() != ranks) {
        byRank.remove(each.rank());
        warnings.accept(
            "cannot use the snapshot of rank %s: it is from an earlier job of %s ranks with the same run id"
                .formatted(each.rank(), each.ranks()));
      }
    }
  }

  /** The snapshots in the order of their ranks. There is at least one. */
  public List<Snapshot> snapshots() {
    return List.copyOf(byRank.values());
  }

  public JobPosition position() {
    return new JobPosition(byRank.values().stream().map(RankState::of).toList(), ranks);
  }

  /** How many ranks the job has. */
  public int ranks() {
    return ranks;
  }

  /** The ranks without a snapshot, as ranges such as {@code 3,5-7}. */
  public String missingRanks() {
    List<Integer> bounds = new ArrayList<>(byRank.keySet());
    bounds.add(ranks);
    StringJoiner ranges = new StringJoiner(",");
    int first = 0;
    for (int bound : bounds) {
      if (first < bound) {
        ranges.add(first == bound - 1 ? Integer.toString(first) : first + "-" + (bound - 1));
      }
      first = bound + 1;
    }
    return ranges.toString();
  }

  private void add(Snapshot snapshot, String runId) throws IOException {
    if (!snapshot.runId().equals(runId)) {
      throw new IOException("it belongs into a directory named after its run, " + snapshot.runId());
    }
    byRank.merge(snapshot.rank(), snapshot, (a, b) -> AGE.compare(a, b) >= 0 ? a : b);
  }
}
