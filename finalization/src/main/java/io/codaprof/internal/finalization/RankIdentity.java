package io.codaprof.internal.finalization;

import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.rank.Ranks;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.systemtree.Level;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which rank of which run this is.
 *
 * @param directory the experiment directory, or empty if rank 0 names it only at the end
 */
public record RankIdentity(
    String runId, String directory, int rank, int ranks, String device, String commandLine) {
  private static final int LONGEST_STEM = 58;
  private static final long STARTED_MILLIS = System.currentTimeMillis();

  public RankIdentity inRun(String otherRunId, String otherDirectory) {
    return new RankIdentity(otherRunId, otherDirectory, rank, ranks, device, commandLine);
  }

  /** The identity for what is measured after the profile of this run was written. */
  public RankIdentity afterSecondInit() {
    return inRun(idAfterSecondInit(runId), directory);
  }

  public static String idAfterSecondInit(String runId) {
    return runId.substring(0, Math.min(runId.length(), LONGEST_STEM)) + "-again";
  }

  public Map<String, String> fileAttributes(Settings settings) {
    Map<String, String> attributes = new HashMap<>();
    attributes.put(Attributes.RUN_ID, runId);
    attributes.put(Attributes.START_TIME, Long.toString(STARTED_MILLIS));
    attributes.put(Attributes.COMMAND_LINE, commandLine);
    attributes.put(Attributes.DEVICE, device);
    attributes.put(Attributes.AGENT, Boolean.toString(Ranks.hasAgent()));
    attributes.put(
        Attributes.JVM,
        System.getProperty("java.vm.name") + " " + System.getProperty("java.version"));
    if (settings.get(Setting.AGGREGATION) == Aggregation.CLUSTER) {
      attributes.putAll(settings.clustering().attributes());
    }
    return attributes;
  }

  public List<Level> systemPath(Settings settings) {
    return NodePath.of(rank, settings, System.getenv());
  }
}
