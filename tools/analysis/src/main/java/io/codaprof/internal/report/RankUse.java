package io.codaprof.internal.report;

import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.RunCourse;
import java.util.Set;

/** How one rank used the run after start-up, in seconds. A sum of ranks gives its mean rank. */
final class RankUse {
  /** Under these, the thread with most work has a location of its own or of its equals. */
  private static final Set<String> KEEP_BUSIEST = Set.of("none", "key", "cluster");

  /** A thread with this part of the rank's work is a worker, wherever it began. */
  private static final double OWN_SHARE = 0.1;

  /** Threads took turns if the time in which they ran would hold the longest this often. */
  private static final double TURNS = 1.5;

  final RankLoad load;

  /** The initial thread's time outside start-up regions before MPI_Init ended; 0 if unknown. */
  final double beforeInit;

  final double running;

  /** The time in which MPI did not hold the rank up. */
  final double useful;

  /** The threads other than the initial one that were there to work at one time. */
  final double workers;

  /** The same with the initial thread, unless that only waits while they work. */
  final double threads;

  final double meanWork;

  /** The part of the useful time that the work of all its threads cannot have filled. */
  final double withoutWork;

  /** The work of the busiest thread, or NaN if the file does not tell. */
  final double mostWork;

  /** The initial thread's work while the workers had none. */
  final double serial;

  /** The part of the initial thread's waiting in which the mean worker ran. */
  final double waitForWorkers;

  final boolean shortLived;

  private double initialWork;
  private double initialMpi;
  private double initialWaiting;
  private double workerCount;
  private double workerWork;
  private double workerMpi;
  private double workerTime;
  private double otherMpi;
  private double starts;
  private double longestWork;
  private double longestTime;
  private double longestLife;
  private boolean mixed;

  RankUse(Survey survey, RankLoad load, WorkerPaths paths) {
    this.load = load;
    RankLoads times = survey.loads();
    Location initial = times.initial(load.group());
    for (Location location : load.group().locations()) {
      if (location.equals(initial) || location.type().endsWith("thread")) {
        add(times, location, location.equals(initial), paths);
      }
    }
    // The course begins when MPI_Init has ended, and is as long on all ranks. A sum has none.
    // Only its own tells when a rank had paused its recording.
    boolean paused = load.group().attributes().containsKey(Attributes.PAUSED_SECONDS);
    LocationGroup source = paused ? load.group() : survey.ranks().get(0).group();
    beforeInit =
        RunCourse.decode(source.attributes().getOrDefault(RunCourse.ATTRIBUTE, ""))
            .map(
                course ->
                    Math.max(
                        0, load.running() - (paused ? course.measuredSeconds() : course.seconds())))
            .orElse(0.0);
    running = load.running() - beforeInit;
    double allWork = initialWork + workerWork;
    initialWork = Math.max(0, initialWork - beforeInit);
    double window = initialWaiting >= (running - initialMpi) / 4 ? initialWaiting : running;
    shortLived =
        times.hasThreadsApart()
            && workerCount > 1
            && starts < TURNS * workerCount
            && TURNS * longestLife < window;
    // The fewest that can have filled the window, allowing for threads that end a little late.
    workers =
        shortLived
            ? Math.min(workerCount, Math.max(1, Math.ceil(workerTime / window - 0.1)))
            : workerCount;
    double each = workers == 0 ? 0 : 1 / workers;
    double longest = Math.max(longestWork, workerWork * each);
    // While the initial thread waits, MPI holds up the rank if workers are in it, or nobody works.
    double nobodyWorks = Math.min(otherMpi, initialWaiting - workerWork);
    double heldUp = initialMpi + Math.min(initialWaiting, Math.max(workerMpi * each, nobodyWorks));
    useful = Math.max(0, Math.min(running, Math.max(running - heldUp, longest)));
    withoutWork = Math.max(0, useful - allWork);
    boolean alongside =
        !times.hasThreadsApart()
            || (initialWork > OWN_SHARE * longest
                && initialWork + longest - useful > Math.min(initialWork, longest) / 2);
    threads = Math.max(1, workers + (alongside ? 1 : 0));
    meanWork = Math.min(useful, (initialWork + workerWork) / threads);
    String strategy = survey.file().attributes().getOrDefault(Attributes.AGGREGATION, "none");
    boolean hidden =
        shortLived
            || (mixed && (!KEEP_BUSIEST.contains(strategy) || Processes.isSum(load.group())));
    double most = alongside ? Math.max(initialWork, longest) : initialWork + longest;
    mostWork = hidden ? Double.NaN : Math.min(useful, most);
    serial = alongside ? Math.max(0, useful - longestTime - initialWaiting) : initialWork;
    waitForWorkers = Math.min(initialWaiting, workerTime * each);
  }

  private void add(RankLoads times, Location location, boolean initial, WorkerPaths paths) {
    double ranks = load.processes();
    if (initial) {
      initialWork =
          (times.own(Activity.COMPUTATION, location) + times.own(Activity.IO, location)) / ranks;
      initialMpi = times.own(Activity.MPI, location) / ranks;
      initialWaiting = times.own(Activity.WAITING, location) / ranks;
    }
    double others = location.threads() - (initial ? ranks : 0);
    if (others <= 0) {
      return;
    }
    double work =
        times.ofOthers(Activity.COMPUTATION, location) + times.ofOthers(Activity.IO, location);
    double mpi = times.ofOthers(Activity.MPI, location);
    double time =
        work + mpi + times.ofOthers(Activity.WAITING, location) - paths.helperTime(location);
    double count = times.hasThreadsApart() ? paths.count(location, others) : others;
    otherMpi += mpi / ranks;
    if (count == 0 && work > OWN_SHARE * ranks * load.running() && work > mpi) {
      count = ranks;
    }
    if (count > 0) {
      workerCount += count / ranks;
      workerWork += work / ranks;
      workerMpi += (mpi - paths.helperMpi(location)) / ranks;
      workerTime += time / ranks;
      starts += paths.starts(location) / ranks;
      longestWork = Math.max(longestWork, work / count);
      longestTime = Math.max(longestTime, time / count);
      longestLife = Math.max(longestLife, count > 1 ? paths.longestVisit(location) : time);
      mixed |= count > 1;
    }
  }
}
