package io.codaprof.internal.cli.launcher;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The Slurm job that this process runs in. Each JVM is a task of one step, so srun places and binds
 * it as the user and the site have asked, and no list of nodes is read here.
 */
public final class SlurmAllocation implements LaunchMethod {
  private final Map<String, String> environment;

  private SlurmAllocation(Map<String, String> environment) {
    this.environment = environment;
  }

  public static SlurmAllocation of(Map<String, String> environment) {
    if (!environment.containsKey("SLURM_JOB_ID")) {
      throw new LaunchException(
          "--slurm needs an allocation. Use sbatch or salloc, as in: sbatch -N3 -n6 --wrap \"coda run --slurm ...\"");
    }
    if (number(environment, "SLURM_STEP_NUM_TASKS", 1) > 1
        && !environment.containsKey("SLURM_PTY_PORT")) {
      throw new LaunchException(
          "every task of srun would start the whole job. Leave srun out; coda run --slurm calls it.");
    }
    return new SlurmAllocation(environment);
  }

  /** The nodes of the allocation; 1 outside of any. */
  public static int nodes(Map<String, String> environment) {
    return number(environment, "SLURM_JOB_NUM_NODES", 1);
  }

  /** As many as a plain srun would start. */
  public int tasks() {
    int perNode = number(environment, "SLURM_NTASKS_PER_NODE", 1);
    return number(environment, "SLURM_NTASKS", nodes(environment) * perNode);
  }

  private static int number(Map<String, String> environment, String name, int otherwise) {
    String text = environment.getOrDefault(name, "");
    return text.matches("[1-9]\\d{0,8}") ? Integer.parseInt(text) : otherwise;
  }

  @Override
  public boolean usesNetwork() {
    return true;
  }

  @Override
  public JvmGroup open(Job job, String secret) throws IOException {
    return new RemoteJvms(
        job, secret, true, (script, processes) -> List.of(start(script, secret, processes)));
  }

  private RemoteJvms.Command start(NodeScript script, String secret, ChildProcesses processes) {
    Job job = script.job();
    List<String> words = new ArrayList<>(List.of("srun"));
    words.addAll(options(job.device(), job.jvms()));
    words.addAll(
        List.of("/bin/sh", "-c", script.text("$SLURM_LAUNCH_NODE_IPADDR", "$SLURM_PROCID")));
    ProcessBuilder builder = new ProcessBuilder(words).inheritIO();
    builder.environment().put(NodeScript.SECRET, secret);
    if (job.jvms() != tasks()) {
      builder.environment().remove("SLURM_NTASKS_PER_NODE"); // srun would warn that it cannot hold.
    }
    try {
      return new RemoteJvms.Command(
          processes.start(builder),
          IntStream.range(0, job.jvms()).boxed().toList(),
          "srun",
          "Its reason is above");
    } catch (IOException e) {
      throw new LaunchException("cannot run srun: " + e.getMessage() + ". Put it on PATH.", e);
    }
  }

  List<String> options(Device device, int jvms) {
    List<String> options = new ArrayList<>();
    options.add("--ntasks=" + jvms);
    options.add("--nodes=" + Math.min(jvms, nodes(environment)));
    // After sbatch --export=NONE, srun would pass on no variable, not even those set since.
    options.add("--export=ALL");
    options.addAll(List.of("--job-name=coda", "--input=0", "--mpi=none"));
    // A task fails only if its node cannot take part.
    options.addAll(List.of("--kill-on-bad-exit=1", "--wait=0"));
    if (environment.containsKey("SLURM_STEP_ID")) {
      options.add("--overlap"); // The step of an interactive shell holds the same processors.
    }
    int cpus = number(environment, "SLURM_CPUS_PER_TASK", 0);
    if (device == Device.HYBDEV) {
      options.addAll(List.of("--whole", "--cpu-bind=none", "--distribution=cyclic"));
    } else if (cpus > 0 && !environment.containsKey("SRUN_CPUS_PER_TASK")) {
      options.add("--cpus-per-task=" + cpus); // Some versions of srun do not inherit it.
    }
    return options;
  }
}
