package io.codaprof.internal.position;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.snapshot.MpiOperation;
import io.codaprof.internal.snapshot.RankList;
import io.codaprof.internal.snapshot.RankPosition;
import io.codaprof.internal.snapshot.ThreadPosition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Where the ranks of an unfinished job stood, grouped by place, and what follows from it. */
public final class JobPosition {
  /** A thread of a rank, or several that stood alike. */
  public record Occupant(int rank, ThreadPosition thread) {}

  /** An open call path, and the threads that were there. */
  public record Place(List<String> path, List<Occupant> occupants) {
    public int[] ranks() {
      return occupants.stream().mapToInt(Occupant::rank).distinct().toArray();
    }

    boolean isInMpi() {
      return path.get(path.size() - 1).startsWith("MPI_");
    }
  }

  /** Ranks that ended alike, or had not. */
  public record Fate(RankPosition.Ending ending, String detail, List<Integer> ranks) {
    /** Such as "rank 1 called System.exit", or empty if the ranks had not ended. */
    public String clause() {
      String who = RankList.phrase(ranks.stream().mapToInt(Integer::intValue).toArray());
      return switch (ending) {
        case UNKNOWN, RUNNING -> "";
        case EXCEPTION -> who + " died of " + detail;
        case MAIN_ENDED -> who + " left main without finishing";
        case EXIT -> who + " called System.exit";
        case SIGNAL -> who + " got " + detail;
        case JVM_ENDED -> who + " ended with the JVM";
      };
    }
  }

  private final SortedMap<Integer, RankState> states = new TreeMap<>();
  private final WaitGraph graph;
  private final List<List<Integer>> deadlocks;
  private final List<List<Integer>> openCycles;

  /** Takes the ranks that have a snapshot, and the number of all. */
  public JobPosition(List<RankState> ranks, int size) {
    ranks.stream()
        .filter(each -> each.position().isKnown())
        .forEach(each -> states.put(each.rank(), each));
    graph = new WaitGraph(states, size);
    WaitCycles cycles = new WaitCycles(states.values(), graph);
    deadlocks = cycles.among(state -> state.position().busyThread().isEmpty());
    openCycles = deadlocks.isEmpty() ? cycles.among(state -> true) : List.of();
  }

  /** It is empty unless the file was recovered from snapshots that hold positions. */
  public static JobPosition of(CubeFile file) {
    List<RankState> ranks =
        file.groups().stream().flatMap(group -> RankState.of(group).stream()).toList();
    String missing = file.attributes().getOrDefault(Attributes.MISSING_RANKS, "");
    String last =
        missing.substring(Math.max(missing.lastIndexOf(','), missing.lastIndexOf('-')) + 1);
    int highest = file.groups().stream().mapToInt(LocationGroup::rank).max().orElse(0);
    highest = Math.max(highest, last.matches("\\d{1,7}") ? Integer.parseInt(last) : 0);
    return new JobPosition(ranks, Math.min(highest, 1 << 24) + 1);
  }

  public Collection<RankState> ranks() {
    return states.values();
  }

  /** Cycles in which each rank waits for the next, and which nothing could have ended. */
  public List<List<Integer>> deadlocks() {
    return deadlocks;
  }

  /** Without a deadlock: the cycles that a thread outside MPI might yet have ended. */
  public List<List<Integer>> openCycles() {
    return openCycles;
  }

  /** Those in MPI first, then by their lowest rank. */
  public List<Place> places() {
    // A call that only a stack has shown is not one that Coda timed, even under the same name.
    Map<List<Object>, Place> places = new LinkedHashMap<>();
    for (RankState state : states.values()) {
      for (ThreadPosition thread : state.position().threads()) {
        if (!thread.path().isEmpty()) {
          places
              .computeIfAbsent(
                  List.of(thread.path(), thread.millis() < 0),
                  key -> new Place(thread.path(), new ArrayList<>()))
              .occupants
              .add(new Occupant(state.rank(), thread));
        }
      }
    }
    return places.values().stream()
        .sorted(Comparator.comparing(place -> !place.isInMpi()))
        .toList();
  }

  /** Causes come before their consequences. */
  public List<Fate> fates() {
    Map<List<Object>, Fate> fates = new LinkedHashMap<>();
    for (RankState state : states.values()) {
      RankPosition position = state.position();
      fates
          .computeIfAbsent(
              List.of(position.ending(), position.detail()),
              key -> new Fate(position.ending(), position.detail(), new ArrayList<>()))
          .ranks
          .add(state.rank());
    }
    return fates.values().stream().sorted(Comparator.comparing(Fate::ending)).toList();
  }

  /** The peer of a message, or the members that a collective lacks. The array is shared. */
  public int[] awaitedBy(Occupant occupant, MpiOperation operation) {
    return graph.need(occupant.rank, occupant.thread, operation).ranks();
  }
}
