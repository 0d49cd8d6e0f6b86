package io.codaprof.internal.finalization;

import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.settings.SystemPath;
import io.codaprof.internal.systemtree.Level;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Where a rank runs: the path from the machine to its node. */
final class NodePath {
  private NodePath() {}

  static List<Level> of(int rank, Settings settings, Map<String, String> environment) {
    List<Level> path = new ArrayList<>();
    path.add(new Level("machine", settings.get(Setting.MACHINE_NAME)));
    for (SystemPath.Step step : settings.get(Setting.SYSTEM_PATH).steps()) {
      path.add(new Level(step.className(), step.name()));
    }
    if (path.size() == 1) {
      addSwitches(path, environment);
    }
    String node = settings.get(Setting.NODE_NAME).replace("%r", Integer.toString(rank));
    path.add(new Level("node", node.isEmpty() ? hostName(environment) : node));
    return path;
  }

  /**
   * Slurm lists the switches from the top down and then the node, with a pattern of their kinds.
   */
  private static void addSwitches(List<Level> path, Map<String, String> environment) {
    String[] names = environment.getOrDefault("SLURM_TOPOLOGY_ADDR", "").split("\\.", -1);
    String[] kinds = environment.getOrDefault("SLURM_TOPOLOGY_ADDR_PATTERN", "").split("\\.", -1);
    boolean described = !kinds[0].isEmpty();
    int levels = (described ? Math.min(kinds.length, names.length) : names.length) - 1;
    for (int i = 0; i < levels; i++) {
      if (!names[i].isEmpty()) {
        path.add(new Level(described ? kinds[i] : "switch", names[i]));
      }
    }
  }

  /** The same name as MPJ's {@code Get_processor_name}. */
  private static String hostName(Map<String, String> environment) {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      return environment.getOrDefault("HOSTNAME", "localhost");
    }
  }
}
