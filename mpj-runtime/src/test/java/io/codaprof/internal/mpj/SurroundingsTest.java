package io.codaprof.internal.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.settings.SettingsException;
import io.codaprof.internal.systemtree.Level;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SurroundingsTest {
  private static final Map<String, String> SLURM =
      Map.of(
          "SLURM_TOPOLOGY_ADDR", "s4.s1.n7.example",
          "SLURM_TOPOLOGY_ADDR_PATTERN", "switch.switch.node");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "runtime.starter.MulticoreStarter /a b 4 smpdev useLocalLoader app.jar Main x y",
        "runtime.daemon.Wrapper conf 4 niodev host 40002 1 Main x y",
        "runtime.daemon.HybridStarter /a 2 hybdev useLocalLoader app.jar Main 4 2 0 conf niodev x y",
        "Main x y"
      })
  void commandLineLeavesOutMpjsStarter(String command) {
    assertThat(Launch.withoutStarter(command)).isEqualTo("Main x y");
  }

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
