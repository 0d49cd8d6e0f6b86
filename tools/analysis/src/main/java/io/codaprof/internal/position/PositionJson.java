package io.codaprof.internal.position;

import io.codaprof.internal.snapshot.MpiOperation;
import io.codaprof.internal.snapshot.RankList;
import io.codaprof.internal.snapshot.RankPosition;
import io.codaprof.internal.snapshot.ThreadPosition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job's position as the lists and maps of a JSON report. */
public final class PositionJson {
  private PositionJson() {}

  /** Null if no rank has a position. */
  public static @Nullable Map<String, Object> of(JobPosition job) {
    if (job.ranks().isEmpty()) {
      return null;
    }
    IdentityHashMap<int[], String> ranges = new IdentityHashMap<>();
    List<Map<String, Object>> places = new ArrayList<>();
    for (JobPosition.Place place : job.places()) {
      places.add(
          object(
              "path",
              place.path(),
              "ranks",
              RankList.ranges(place.ranks()),
              "threads",
              place.occupants().stream().map(each -> thread(job, each, ranges)).toList()));
    }
    return object(
        "deadlocks",
        job.deadlocks(),
        "open_cycles",
        job.openCycles(),
        "ranks",
        job.ranks().stream().map(PositionJson::rank).toList(),
        "places",
        places);
  }

  private static Map<String, Object> rank(RankState state) {
    RankPosition position = state.position();
    return object(
        "rank",
        state.rank(),
        "snapshot_time",
        Instant.ofEpochMilli(state.takenAtMillis()),
        "ending",
        keyword(position.ending()),
        "detail",
        position.detail(),
        "busy_thread",
        position.busyThread(),
        "omitted_threads",
        position.omittedThreads());
  }

  private static Map<String, Object> thread(
      JobPosition job, JobPosition.Occupant occupant, IdentityHashMap<int[], String> ranges) {
    ThreadPosition thread = occupant.thread();
    List<Map<String, Object>> awaited = new ArrayList<>();
    for (MpiOperation operation : thread.awaited()) {
      awaited.add(
          object(
              "kind",
              keyword(operation.kind()),
              "peer",
              operation.peer(),
              "tag",
              operation.tag(),
              "communicator",
              operation.world() ? "MPI_COMM_WORLD" : "context " + operation.context(),
              "members",
              operation.members(),
              "waits_for",
              ranges.computeIfAbsent(job.awaitedBy(occupant, operation), RankList::encode)));
    }
    return object(
        "rank",
        occupant.rank(),
        "name",
        thread.name(),
        "count",
        thread.count(),
        "seconds",
        thread.millis() < 0 ? Double.NaN : thread.millis() / 1000.0,
        "awaited",
        awaited);
  }

  private static String keyword(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static Map<String, Object> object(Object... keysAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put(keysAndValues[i].toString(), keysAndValues[i + 1]);
    }
    return object;
  }
}
