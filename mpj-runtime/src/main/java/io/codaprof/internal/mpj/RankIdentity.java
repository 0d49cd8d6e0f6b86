package io.codaprof.internal.mpj;

import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Attributes;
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
record RankIdentity(String runId, String directory, int rank, int ranks, String device) {
  private static final int LONGEST_STEM = 58;

  /** Of a program that does not use MPI. */
  static RankIdentity alone(Settings settings) {
    String runId = settings.get(Setting.RUN_ID);
    return new RankIdentity(
        runId.isEmpty() ? ExperimentDirectory.newRunId() : runId,
        settings.get(Setting.EXPERIMENT_DIRECTORY),
        0,
        1,
        "none");
  }

  /** What a rank knows after {@code Init} without communicating. */
  static RankIdentity of(Mpj mpj, Settings settings) throws ReflectiveOperationException {
    String runId = settings.get(Setting.RUN_ID);
    return new RankIdentity(
        runId.isEmpty() ? sharedRunId(mpj) : runId,
        settings.get(Setting.EXPERIMENT_DIRECTORY),
        mpj.rank(),
        mpj.size(),
        mpj.device());
  }

  private static String sharedRunId(Mpj mpj) {
    try {
      return mpj.jobId();
    } catch (ReflectiveOperationException | RuntimeException hidden) {
      // The snapshots of such a build of MPJ belong together only if the user names the run.
      return ExperimentDirectory.newRunId();
    }
  }

  RankIdentity inRun(String otherRunId, String otherDirectory) {
    return new RankIdentity(otherRunId, otherDirectory, rank, ranks, device);
  }

  /** For what is measured after the profile of this run was written. */
  RankIdentity sequel() {
    return inRun(runId.substring(0, Math.min(runId.length(), LONGEST_STEM)) + "-again", directory);
  }

  Map<String, String> fileAttributes(Settings settings) {
    Map<String, String> attributes = new HashMap<>();
    attributes.put(Attributes.RUN_ID, runId);
    attributes.put(Attributes.COMMAND_LINE, Launch.commandLine());
    attributes.put(Attributes.DEVICE, device);
    attributes.put(
        Attributes.JVM,
        System.getProperty("java.vm.name") + " " + System.getProperty("java.version"));
    if (settings.get(Setting.AGGREGATION) == Aggregation.CLUSTER) {
      attributes.putAll(settings.clustering().attributes());
    }
    return attributes;
  }

  List<Level> systemPath(Settings settings) {
    return NodePath.of(rank, settings, System.getenv());
  }
}
