package io.codaprof.internal.cli.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.codaprof.internal.Log;
import io.codaprof.internal.SnapshotRequests;
import io.codaprof.internal.cli.starter.Starter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs a job on the native device. Open MPI's mpirun places, connects and watches the ranks. */
record Mpirun(Job job, LaunchMethod method) {
  private static final String REMEDY =
      "Put Open MPI's on PATH: load its module, or on Debian and Ubuntu install openmpi-bin.";

  /** How long mpirun waits after SIGCONT, and again after SIGTERM while the ranks save. */
  private static final String SECONDS_TO_SAVE = "2";

  private static final long SECONDS_TO_END = 8;
  private static final long POLL_MILLIS = 200;

  Launcher.JobEnd run(Runnable afterwards, Duration limit) throws InterruptedException {
    requireOpenMpi();
    try (ChildProcesses processes = new ChildProcesses()) {
      Runnable end =
          () -> {
            processes.close();
            afterwards.run();
          };
      CountDownLatch exited = new CountDownLatch(1);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> endOnSignal(exited, end)));
      Path marks = Files.createDirectory(processes.privateDirectory().resolve("marks"));
      Process mpirun = processes.start(command(processes.privateDirectory(), marks));
      int status = 1;
      // Only now, so that mpirun begins with the signal ignored, as this JVM did.
      SnapshotRequests.listenInSlurmJob();
      if (watch(mpirun, limit)) {
        status = mpirun.exitValue();
      } else {
        Log.error("a rank still runs after " + limit.toSeconds() + " s.");
      }
      exited.countDown();
      boolean measured = status != 0 || isMeasured(marks);
      end.run();
      return new Launcher.JobEnd(status, measured);
    } catch (IOException e) {
      throw new LaunchException("cannot start the ranks: " + e.getMessage(), e);
    }
  }

  /** Slurm signals mpirun too, and a second SIGTERM would have it kill the ranks at once. */
  private static void endOnSignal(CountDownLatch exited, Runnable end) {
    try {
      if (System.getenv("SLURM_JOB_ID") != null) {
        exited.await(SECONDS_TO_END, TimeUnit.SECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    end.run();
  }

  /** Passes requests for a snapshot on, and says whether mpirun has ended in time. */
  private boolean watch(Process mpirun, Duration limit) throws InterruptedException {
    long start = System.nanoTime();
    int requests = 0;
    while (!mpirun.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
      if (limit.compareTo(Duration.ofNanos(System.nanoTime() - start)) < 0) {
        return false;
      }
      for (; requests < SnapshotRequests.count(); requests++) {
        requestSnapshot(mpirun);
      }
    }
    return true;
  }

  /** The ranks have no connection to the launcher, but mpirun forwards the signal. */
  private void requestSnapshot(Process mpirun) {
    if (method instanceof SshHosts) {
      Log.warn("SIGUSR1 would end native ranks that ssh has started. For a snapshot, use --slurm.");
      return;
    }
    try {
      new ProcessBuilder("/bin/sh", "-c", "kill -USR1 " + mpirun.pid()).start();
    } catch (IOException e) {
      Log.warn("cannot ask the ranks for a snapshot: " + e + ".");
    }
  }

  private static void requireOpenMpi() {
    String version;
    try {
      Process process = new ProcessBuilder("mpirun", "--version").redirectErrorStream(true).start();
      version = new String(process.getInputStream().readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new LaunchException("--device native needs mpirun, which was not found. " + REMEDY, e);
    }
    if (!version.contains("Open MPI") && !version.contains("OpenRTE")) {
      throw new LaunchException(
          "this mpirun is not a working Open MPI; it says '%s'. %s"
              .formatted(version.lines().findFirst().orElse(""), REMEDY));
    }
  }

  private ProcessBuilder command(Path directory, Path marks) throws IOException {
    ProcessBuilder builder = new ProcessBuilder().inheritIO();
    Map<String, String> environment = builder.environment();
    environment.putAll(job.variables());
    // UCX would take SIGSEGV, which the JVM needs for its null checks.
    environment.putIfAbsent("UCX_ERROR_SIGNALS", "");
    for (String prefix : List.of("OMPI_MCA_", "PRTE_MCA_")) {
      environment.putIfAbsent(prefix + "odls_base_sigkill_timeout", SECONDS_TO_SAVE);
      if (!(method instanceof SlurmAllocation)) {
        environment.putIfAbsent(prefix + "ras", "^slurm");
        environment.putIfAbsent(prefix + "plm", "^slurm");
      }
    }
    // Bound to one core, as is mpirun's default for two ranks, a JVM's threads would share it.
    environment.putIfAbsent("OMPI_MCA_hwloc_base_binding_policy", "none");

    List<String> words = new ArrayList<>(List.of("mpirun", "--oversubscribe"));
    words.addAll(List.of("-np", Integer.toString(job.ranks())));
    if (method instanceof SshHosts hosts) {
      List<String> lines = new ArrayList<>();
      hosts
          .place(job.device(), job.ranks())
          .forEach((host, ranks) -> lines.add(host + " slots=" + ranks.size()));
      words.addAll(
          List.of("--hostfile", Files.write(directory.resolve("hosts"), lines).toString()));
    }
    if (method != LaunchMethod.LOCAL) {
      // By name, so that no value stands in a command line.
      environment.keySet().stream()
          .filter(SshHosts::travels)
          .forEach(name -> words.addAll(List.of("-x", name)));
    }
    words.addAll(List.of("/bin/sh", "-c", MpirunScript.of(job, marks)));
    return builder.command(words);
  }

  /** False only if there are ranks on this machine, and none of them has measured. */
  private static boolean isMeasured(Path marks) throws IOException {
    try (Stream<Path> listed = Files.list(marks)) {
      List<Path> files = listed.toList();
      for (Path file : files) {
        if (Files.readString(file).indexOf(Starter.UNMEASURED) < 0) {
          return true;
        }
      }
      return files.isEmpty();
    }
  }
}
