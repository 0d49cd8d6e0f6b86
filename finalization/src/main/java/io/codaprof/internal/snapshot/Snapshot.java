package io.codaprof.internal.snapshot;

import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.systemtree.Level;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What one rank had measured at one moment.
 *
 * @param ranks how many ranks the job has
 * @param aggregation the strategy that has been applied to the profile
 */
public record Snapshot(
    String runId,
    int rank,
    int ranks,
    Snapshot.Reason reason,
    long takenAtMillis,
    Aggregation aggregation,
    Map<String, String> fileAttributes,
    List<Level> systemPath,
    ProcessProfile profile,
    RankPosition position) {

  /** Why a snapshot was taken. */
  public enum Reason {
    /** The interval had passed. */
    CHECKPOINT,
    /** The rank had long waited for the others to finalize. */
    WAITING,
    /** The rank ended without finalization. */
    EXIT,
    /** Finalization failed. */
    FAILURE;

    /** The reason as files spell it. */
    public String keyword() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Snapshot {
    fileAttributes = Attributes.sorted(fileAttributes);
    systemPath = List.copyOf(systemPath);
  }
}
