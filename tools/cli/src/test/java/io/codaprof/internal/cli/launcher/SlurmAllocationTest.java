package io.codaprof.internal.cli.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SlurmAllocationTest {
  private static SlurmAllocation ofThreeNodes(String name, String value) {
    Map<String, String> environment =
        new HashMap<>(Map.of("SLURM_JOB_ID", "7", "SLURM_JOB_NUM_NODES", "3"));
    environment.put(name, value);
    return SlurmAllocation.of(environment);
  }

  @Test
  void countsTasksAsSrunDoes() {
    assertThat(ofThreeNodes("SLURM_NTASKS", "5").tasks()).isEqualTo(5);
    assertThat(ofThreeNodes("SLURM_NTASKS_PER_NODE", "2").tasks()).isEqualTo(6);
    assertThat(ofThreeNodes("SLURM_TASKS_PER_NODE", "4(x3)").tasks()).isEqualTo(3);
  }

  @Test
  void givesEachRankTheProcessorsOfItsTask() {
    assertThat(ofThreeNodes("SLURM_CPUS_PER_TASK", "4").options(Device.NIODEV, 2))
        .contains("--ntasks=2", "--nodes=2", "--cpus-per-task=4");
  }

  @Test
  void refusesToRunOutsideAJobOrOnceForEachTask() {
    assertThatThrownBy(() -> SlurmAllocation.of(Map.of())).hasMessageContaining("sbatch");
    assertThatThrownBy(() -> ofThreeNodes("SLURM_STEP_NUM_TASKS", "6"))
        .hasMessageContaining("Leave srun out");
  }
}
