package io.codaprof.internal.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class JobEnvironmentTest {
  @Test
  void theRanksOfMpirunShareAnIdWhetherOrNotTheyAreInAStep() {
    String local = idOf(Map.of("PMIX_NAMESPACE", "17", "SLURM_JOB_ID", "5"));

    assertThat(idOf(Map.of("PMIX_NAMESPACE", "17", "SLURM_JOB_ID", "5", "SLURM_STEP_ID", "0")))
        .isEqualTo(local);
    assertThat(idOf(Map.of("PMIX_NAMESPACE", "18", "SLURM_JOB_ID", "5"))).isNotEqualTo(local);
  }

  @Test
  void eachStepOfSlurmIsARunButAnAllocationIsNot() {
    Map<String, String> step = Map.of("SLURM_JOB_ID", "5", "SLURM_STEP_ID", "0");
    Map<String, String> allocation = Map.of("SLURM_JOB_ID", "5");

    assertThat(idOf(step))
        .isEqualTo(idOf(step))
        .isNotEqualTo(idOf(Map.of("SLURM_JOB_ID", "5", "SLURM_STEP_ID", "1")));
    assertThat(idOf(allocation)).isNotEqualTo(idOf(allocation));
  }

  private static String idOf(Map<String, String> variables) {
    return new JobEnvironment(variables).runId();
  }
}
