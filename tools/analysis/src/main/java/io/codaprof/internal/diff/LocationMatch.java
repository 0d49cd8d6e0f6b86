package io.codaprof.internal.diff;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.Processes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * The columns in which two files are compared, and the column for which each location counts.
 *
 * @param sums the process that each column sums; empty if the columns are the second file's threads
 * @param basis what is compared, in running text
 */
public record LocationMatch(
    int columns, List<Sum> sums, ToIntFunction<Location> column, String basis) {
  /** A column for all threads of a rank, or of all ranks. */
  public record Sum(String name, int rank) {}

  private record ThreadKey(int rank, String name) {
    static ThreadKey of(Location location) {
      return new ThreadKey(location.group().rank(), location.name());
    }
  }

  /** By thread if the files have the same threads, else by rank if they have the same ranks. */
  public static LocationMatch finest(CubeFile a, CubeFile b) {
    // Two sums under one number need not hold the same ranks.
    if (Processes.hasSums(a) || Processes.hasSums(b)) {
      return total("all ranks", "the sum over all threads, since some ranks are summed");
    }
    Map<ThreadKey, Integer> ids = threadIds(b);
    if (ids.size() == a.locations().size()
        && ids.size() == b.locations().size()
        && ids.keySet().equals(threadIds(a).keySet())) {
      return new LocationMatch(
          ids.size(),
          List.of(),
          location -> Objects.requireNonNull(ids.get(ThreadKey.of(location))),
          "thread by thread");
    }
    int[] ranks = ranks(a);
    return Arrays.equals(ranks, ranks(b))
        ? byRank(ranks)
        : total("all ranks", "the sum over all threads, since the ranks differ");
  }

  static LocationMatch byRank(int[] sorted) {
    return new LocationMatch(
        sorted.length,
        IntStream.of(sorted).mapToObj(rank -> new Sum("rank " + rank, rank)).toList(),
        location -> Arrays.binarySearch(sorted, location.group().rank()),
        "rank by rank, each the sum over its threads");
  }

  static LocationMatch total(String name, String basis) {
    return new LocationMatch(1, List.of(new Sum(name, 0)), location -> 0, basis);
  }

  /** For each of the file's locations by id, its column. */
  public int[] columnsOf(CubeFile file) {
    return file.locations().stream().mapToInt(column).toArray();
  }

  private static Map<ThreadKey, Integer> threadIds(CubeFile file) {
    Map<ThreadKey, Integer> ids = new HashMap<>();
    file.locations().forEach(location -> ids.put(ThreadKey.of(location), location.id()));
    return ids;
  }

  private static int[] ranks(CubeFile file) {
    return file.groups().stream().mapToInt(LocationGroup::rank).distinct().sorted().toArray();
  }
}
