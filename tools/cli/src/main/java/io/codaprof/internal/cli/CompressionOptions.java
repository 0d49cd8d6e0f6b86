package io.codaprof.internal.cli;

import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.settings.SettingsException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The settings of a live run that {@code coda aggregate} takes as options. */
final class CompressionOptions {
  @Option(
      names = "--cluster-tolerance",
      paramLabel = "P",
      description = "How far a thread may be from its cluster's mean. Default: 10%%.")
  @Nullable String clusterTolerance;

  @Option(
      names = "--max-clusters",
      paramLabel = "K",
      description = "The most clusters of threads with the same call paths. Default: 8.")
  @Nullable String maxClusters;

  @Option(
      names = "--keep-processes",
      paramLabel = "N",
      description = "Keep this many processes in full, such as 8 or 10%%, and sum the others.")
  @Nullable String keepProcesses;

  @Option(
      names = "--process-clusters",
      paramLabel = "K",
      description = "The most clusters of processes. Default: 16.")
  @Nullable String processClusters;

  @Option(
      names = "--keep-outliers",
      paramLabel = "N",
      description = "How many of the kept processes are outliers. Default: 20%%.")
  @Nullable String keepOutliers;

  /** The environment is left out, so that a command means the same in every shell. */
  Settings settings(CommandLine command) {
    Map<String, String> given = new HashMap<>();
    put(given, Setting.CLUSTER_TOLERANCE, clusterTolerance, command);
    put(given, Setting.MAX_CLUSTERS, maxClusters, command);
    put(given, Setting.KEEP_PROCESSES, keepProcesses, command);
    put(given, Setting.PROCESS_CLUSTERS, processClusters, command);
    put(given, Setting.KEEP_OUTLIERS, keepOutliers, command);
    try {
      return Settings.of("", given, Map.of());
    } catch (SettingsException e) {
      throw new ParameterException(command, e.problems());
    }
  }

  private static void put(
      Map<String, String> given, Setting<?> setting, @Nullable String text, CommandLine command) {
    if (text == null) {
      return;
    }
    if (!setting.accepts(text)) {
      throw new ParameterException(
          command,
          "--%s '%s' is not valid. Use %s."
              .formatted(setting.name().replace('_', '-'), text, setting.validValues()));
    }
    given.put(setting.property(), text);
  }
}
