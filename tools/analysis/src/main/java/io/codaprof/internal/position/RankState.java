package io.codaprof.internal.position;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.snapshot.RankPosition;
import io.codaprof.internal.snapshot.Snapshot;
import io.codaprof.internal.systemtree.Level;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One rank at its last snapshot.
 *
 * @param node the same for ranks that share a clock
 */
public record RankState(int rank, long takenAtMillis, String node, RankPosition position) {
  /** Loads Gson only for a profile that has positions. */
  private static final class Codec {
    static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

    private Codec() {}
  }

  public static RankState of(Snapshot snapshot) {
    List<Level> path = snapshot.systemPath();
    return new RankState(
        snapshot.rank(),
        snapshot.takenAtMillis(),
        path.get(path.size() - 1).name(),
        snapshot.position());
  }

  /** Empty unless the process has a position that can be read. */
  static Optional<RankState> of(LocationGroup process) {
    String position = process.attributes().get(Attributes.POSITION);
    String time = process.attributes().get(Attributes.SNAPSHOT_TIME);
    if (position == null || time == null) {
      return Optional.empty();
    }
    try {
      return Optional.ofNullable(Codec.JSON.fromJson(position, RankPosition.class))
          .map(
              read ->
                  new RankState(
                      process.rank(),
                      Instant.parse(time).toEpochMilli(),
                      process.node().name(),
                      read));
    } catch (RuntimeException damaged) {
      // The file's numbers are still of use.
      return Optional.empty();
    }
  }

  /** The value of {@link Attributes#POSITION}. */
  public static String attribute(RankPosition position) {
    return Codec.JSON.toJson(position);
  }
}
