package io.codaprof.internal.finalization;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.settings.SettingsException;
import io.codaprof.internal.systemtree.Level;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NodePathTest {
  private static final Map<String, String> SLURM =
      Map.of(
          "SLURM_TOPOLOGY_ADDR", "s4.s1.n7.example",
          "SLURM_TOPOLOGY_ADDR_PATTERN", "switch.switch.node");

  @Test
  void slurmsSwitchesStandBetweenMachineAndNode() throws SettingsException {
    assertThat(NodePath.of(3, Settings.of("node_name=n%r", Map.of(), Map.of()), SLURM))
        .containsExactly(
            new Level("machine", "machine"),
            new Level("switch", "s4"),
            new Level("switch", "s1"),
            new Level("node", "n3"));
  }

  @Test
  void systemPathWinsOverSlurm() throws SettingsException {
    Settings settings =
        Settings.of("node_name=n,machine_name=m,system_path=rack=r1", Map.of(), Map.of());
    assertThat(NodePath.of(0, settings, SLURM))
        .containsExactly(
            new Level("machine", "m"), new Level("rack", "r1"), new Level("node", "n"));
  }
}
