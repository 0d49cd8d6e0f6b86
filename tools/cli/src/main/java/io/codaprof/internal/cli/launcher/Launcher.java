package io.codaprof.internal.cli.launcher;

import io.codaprof.internal.Log;
import io.codaprof.internal.cli.starter.Starter;
import io.codaprof.internal.settings.DirectoryClaim;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Starts the JVMs of a job, watches them, and ends the job when it can no longer finish. */
public final class Launcher {
  private static final Duration POLL = Duration.ofMillis(20);

  /** How long the others get to follow a JVM that exits with status 0 before Finalize. */
  private static final Duration TIME_TO_FOLLOW = Duration.ofSeconds(5);

  private final Job job;
  private final Jvms jvms;
  private final Rendezvous rendezvous;
  private final SortedMap<Integer, Process> running = new TreeMap<>();

  private boolean measured;

  /**
   * How a job has ended.
   *
   * @param status the first other than 0 that a JVM ended with, 1 for a stuck job, or 0
   * @param measured false if the program ran without the agent and never called Coda
   */
  public record JobEnd(int status, boolean measured) {}

  private Launcher(Job job, Jvms jvms, Rendezvous rendezvous) {
    this.job = job;
    this.jvms = jvms;
    this.rendezvous = rendezvous;
  }

  /**
   * Runs a job to its end.
   *
   * @param afterwards runs when all JVMs have ended, also after a signal; perhaps on two threads
   */
  public static JobEnd run(Job job, Runnable afterwards) throws InterruptedException {
    return run(job, afterwards, ChronoUnit.FOREVER.getDuration());
  }

  /** Runs a job that counts as stuck after this time, and returns its status. */
  public static int runWithin(Duration limit, Job job) throws InterruptedException {
    return run(job, () -> {}, limit).status();
  }

  private static JobEnd run(Job job, Runnable afterwards, Duration limit)
      throws InterruptedException {
    try (Rendezvous rendezvous = new Rendezvous(job.jvms());
        Jvms jvms = new Jvms()) {
      Runnable end =
          () -> {
            jvms.close();
            afterwards.run();
          };
      Runtime.getRuntime().addShutdownHook(new Thread(end));
      Launcher launcher = new Launcher(job, jvms, rendezvous);
      launcher.start();
      int status = launcher.watch(limit);
      end.run();
      return new JobEnd(status, launcher.measured);
    } catch (IOException e) {
      throw new LaunchException("cannot start the ranks: " + e.getMessage(), e);
    }
  }

  private void start() throws IOException {
    List<Path> replacements = List.of();
    if (job.device() != Device.MULTICORE) {
      replacements = List.of(jvms.privateDirectory().resolve("classes"));
      LoopbackDevice.write(job.systemClassPath(), rendezvous.secret(), replacements.get(0));
    }
    for (int jvm = 0; jvm < job.jvms(); jvm++) {
      ProcessBuilder builder =
          new ProcessBuilder(job.command(jvm, rendezvous.port(), jvms.endMark(jvm), replacements))
              .inheritIO()
              .redirectInput(jvm == 0 ? Redirect.INHERIT : Redirect.PIPE);
      builder.environment().put("MPJ_HOME", job.mpj().directory().toString());
      job.program()
          .experimentDirectory()
          .ifPresent(each -> DirectoryClaim.passOn(each, builder.environment()));
      Process process = jvms.start(builder);
      process.getOutputStream().close();
      running.put(jvm, process);
    }
  }

  private int watch(Duration limit) throws InterruptedException {
    long start = System.nanoTime();
    int status = 0;
    @Nullable String gone = null;
    @Nullable String leftEarly = null;
    long deadline = 0;
    while (!running.isEmpty()) {
      Thread.sleep(POLL.toMillis());
      for (var entry : new TreeMap<>(running).entrySet()) {
        if (entry.getValue().isAlive()) {
          continue;
        }
        int jvm = entry.getKey();
        int exit = entry.getValue().exitValue();
        running.remove(jvm);
        measured |= !jvms.hasMarked(jvm, Starter.UNMEASURED);
        gone = job.describe(jvm);
        status = status == 0 ? exit : status;
        if (jvms.hasMarked(jvm, Starter.FINALIZED)) {
          continue; // Nobody waits for it, and the others may still be writing their results.
        }
        if (exit != 0) {
          return abort(gone + " ended with status " + exit, status);
        }
        if (leftEarly == null && rendezvous.hasMet()) {
          leftEarly = gone;
          deadline = System.nanoTime() + TIME_TO_FOLLOW.toNanos();
        }
      }
      if (gone != null && !running.isEmpty() && rendezvous.isPending()) {
        return abort(gone + " ended while others wait for it in MPI.Init", status);
      }
      if (leftEarly != null && !running.isEmpty() && System.nanoTime() - deadline > 0) {
        return abort(leftEarly + " exited without calling MPI.Finalize", status);
      }
      if (!running.isEmpty() && limit.compareTo(Duration.ofNanos(System.nanoTime() - start)) < 0) {
        return abort("a rank still runs after " + limit.toSeconds() + " s", status);
      }
    }
    return status;
  }

  private int abort(String reason, int status) {
    if (!jvms.isClosing()) {
      Log.error(reason + (running.isEmpty() ? "." : "; ending the other ranks."));
    }
    return status == 0 ? 1 : status;
  }
}
