package io.codaprof.internal.mpj;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.codaprof.internal.finalization.ExperimentDirectory;
import java.util.Map;
import java.util.UUID;

/** What {@code mpirun} or {@code srun} tells each process of a job. */
record JobEnvironment(Map<String, String> variables) {
  static JobEnvironment ofThisProcess() {
    return new JobEnvironment(System.getenv());
  }

  /** A run id that all ranks find without a message, or a new one if the launcher gives none. */
  String runId() {
    // Open MPI 4's namespaces repeat, so its random key of the job goes in too. Slurm's step comes
    // second, since under mpirun only the remote ranks are in one.
    String job = value("PMIX_NAMESPACE") + value("OMPI_MCA_orte_precondition_transports");
    if (job.isEmpty() && !value("SLURM_STEP_ID").isEmpty()) {
      job = String.join(".", value("SLURM_JOB_ID"), value("SLURM_STEP_ID"));
    }
    return job.isEmpty()
        ? ExperimentDirectory.newRunId()
        : Long.toHexString(UUID.nameUUIDFromBytes(job.getBytes(UTF_8)).getLeastSignificantBits());
  }

  int rank() {
    return number(0, "OMPI_COMM_WORLD_RANK", "SLURM_PROCID");
  }

  int size() {
    return number(1, "OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS");
  }

  private int number(int alone, String ofMpirun, String ofSrun) {
    String text = variables.getOrDefault(ofMpirun, value(ofSrun));
    return text.isEmpty() ? alone : Integer.parseInt(text);
  }

  private String value(String name) {
    return variables.getOrDefault(name, "");
  }
}
