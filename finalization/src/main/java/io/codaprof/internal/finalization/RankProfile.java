package io.codaprof.internal.finalization;

import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.systemtree.Level;
import java.util.List;

/** A process as the file shows it. Its rank need not be its place in any transport. */
public record RankProfile(int rank, List<Level> systemPath, ProcessProfile profile)
    implements Comparable<RankProfile> {
  public RankProfile {
    systemPath = List.copyOf(systemPath);
  }

  @Override
  public int compareTo(RankProfile other) {
    return Integer.compare(rank, other.rank);
  }
}
