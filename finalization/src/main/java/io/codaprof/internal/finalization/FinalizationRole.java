package io.codaprof.internal.finalization;

import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.KeptProcesses;
import io.codaprof.internal.systemtree.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * How one rank takes part in a finalization.
 *
 * @param timeout how long a rank that has arrived may give no sign of life
 * @param mustAgree settings, by name, that must be equal on all ranks
 * @param fileAttributes facts about the run; rank 0's are written
 * @param systemPath where this rank runs, from the machine down to the node
 */
public record FinalizationRole(
    Aggregation aggregation,
    KeptProcesses keeping,
    boolean compress,
    Duration timeout,
    Map<String, String> mustAgree,
    Map<String, String> fileAttributes,
    List<Level> systemPath) {

  public FinalizationRole {
    mustAgree = Attributes.sorted(mustAgree);
    fileAttributes = Attributes.sorted(fileAttributes);
    systemPath = List.copyOf(systemPath);
  }
}
