package io.codaprof.internal.cli.launcher;

import io.codaprof.internal.Log;
import io.codaprof.internal.SnapshotRequests;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Starts the JVMs of a job, watches them, and ends the job when it can no longer finish. */
public final class Launcher {
  private static final Duration POLL = Duration.ofMillis(20);

  /** How long the others get to follow a JVM that exits with status 0 before Finalize. */
  private static final Duration TIME_TO_FOLLOW = Duration.ofSeconds(5);

  private final Job job;
  private final Rendezvous rendezvous;
  private final BlockingQueue<JvmEnd> ends = new LinkedBlockingQueue<>();

  private int running;
  private volatile boolean ending;
  private boolean measured;

  /**
   * How a job has ended.
   *
   * @param status the first other than 0 that a JVM ended with, 1 for a stuck job, or 0
   * @param measured false if the program ran without the agent and never called Coda
   */
  public record JobEnd(int status, boolean measured) {}

  private Launcher(Job job, Rendezvous rendezvous) {
    this.job = job;
    this.rendezvous = rendezvous;
  }

  /**
   * Runs a job to its end.
   *
   * @param results takes what the ranks leave on the disks of other nodes
   * @param afterwards runs when all JVMs have ended, also after a signal; perhaps on two threads
   */
  public static JobEnd run(
      Job job, LaunchMethod method, @Nullable NodeResults results, Runnable afterwards)
      throws InterruptedException {
    return run(job, method, results, afterwards, ChronoUnit.FOREVER.getDuration());
  }

  /** Runs a job here that counts as stuck after this time, and returns its status. */
  public static int runWithin(Duration limit, Job job) throws InterruptedException {
    return run(job, LaunchMethod.LOCAL, null, () -> {}, limit).status();
  }

  private static JobEnd run(
      Job job,
      LaunchMethod method,
      @Nullable NodeResults results,
      Runnable afterwards,
      Duration limit)
      throws InterruptedException {
    if (job.device() == Device.NATIVE) {
      return new Mpirun(job, method).run(afterwards, limit);
    }
    if (job.program().usesOpenMpiBinding()) {
      throw new LaunchException(
          "the class path holds Open MPI's Java binding, which needs mpirun. Add --device native.");
    }
    if (job.jvms() > Rendezvous.MOST_JVMS) {
      throw new LaunchException(
          "MPJ connects at most %s JVMs, not %s. Use --device hybdev, with fewer JVMs."
              .formatted(Rendezvous.MOST_JVMS, job.jvms()));
    }
    // Tells the job's own processes from other users of the machines and the network.
    String secret = UUID.randomUUID().toString();
    try (Rendezvous rendezvous = new Rendezvous(job.jvms(), secret, method.usesNetwork());
        JvmGroup jvms = method.open(job, secret)) {
      Launcher launcher = new Launcher(job, rendezvous);
      Runnable end =
          () -> {
            launcher.ending = true;
            jvms.close();
            afterwards.run();
          };
      Runtime.getRuntime().addShutdownHook(new Thread(end));
      SnapshotRequests.listenInSlurmJob();
      if (results != null) {
        jvms.handOverTo(results);
      }
      launcher.start(jvms, secret, method.usesNetwork());
      int status = launcher.watch(jvms, limit);
      end.run();
      return new JobEnd(status, launcher.measured);
    } catch (IOException e) {
      throw new LaunchException("cannot start the ranks: " + e.getMessage(), e);
    }
  }

  private void start(JvmGroup jvms, String secret, boolean onNetwork) throws IOException {
    byte[] device =
        job.device() == Device.MULTICORE
            ? new byte[0]
            : NetworkDevice.of(job.systemClassPath(), secret, onNetwork);
    running = job.jvms();
    jvms.start(
        IntStream.range(0, job.jvms()).boxed().toList(),
        (jvm, address) -> job.plan(jvm, address, rendezvous.port(), device),
        ends::add);
  }

  private int watch(JvmGroup jvms, Duration limit) throws InterruptedException {
    long start = System.nanoTime();
    int status = 0;
    @Nullable String gone = null;
    @Nullable String leftEarly = null;
    long deadline = 0;
    int requests = 0;
    while (running > 0) {
      for (; requests < SnapshotRequests.count(); requests++) {
        jvms.requestSnapshot();
      }
      for (JvmEnd end = ends.poll(POLL.toMillis(), TimeUnit.MILLISECONDS);
          end != null;
          end = ends.poll()) {
        running--;
        measured |= end.measured();
        gone = job.describe(end.jvm()) + (end.host().isEmpty() ? "" : " on " + end.host());
        status = status == 0 ? end.status() : status;
        if (end.finalized()) {
          continue; // Nobody waits for it, and the others may still be writing their results.
        }
        if (end.status() != 0) {
          return abort(gone + " " + end.account(), status);
        }
        if (leftEarly == null && rendezvous.hasMet()) {
          leftEarly = gone;
          deadline = System.nanoTime() + TIME_TO_FOLLOW.toNanos();
        }
      }
      if (gone != null && running > 0 && rendezvous.isPending()) {
        return abort(gone + " ended while others wait for it in MPI.Init", status);
      }
      if (leftEarly != null && running > 0 && System.nanoTime() - deadline > 0) {
        return abort(leftEarly + " exited without calling MPI.Finalize", status);
      }
      if (running > 0 && limit.compareTo(Duration.ofNanos(System.nanoTime() - start)) < 0) {
        return abort("a rank still runs after " + limit.toSeconds() + " s", status);
      }
    }
    return status;
  }

  private int abort(String reason, int status) {
    if (!ending) {
      Log.error(reason + (running == 0 ? "." : "; ending the other ranks."));
    }
    return status == 0 ? 1 : status;
  }
}
