package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.RegionMarks;
import io.codaprof.internal.report.Survey;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Workers that have nothing to do while cores are free. */
final class IdleWorkers {
  private static final double IDLE_BELOW = 0.75;

  /** Threads that together do less than this part of the work are timers and the like. */
  private static final double LEAST_WORK = 0.02;

  private static final Set<Finding.Kind> EXPLANATIONS =
      Set.of(
          Finding.Kind.LOCK_CONTENTION,
          Finding.Kind.CHILD_PROCESS,
          Finding.Kind.SERIAL_SECTION,
          Finding.Kind.TOO_MANY_THREADS);

  private IdleWorkers() {}

  static Optional<Finding> in(Survey survey, Gains gains, List<Finding> causes) throws IOException {
    long workers = 0;
    long dispatchers = 0;
    double worked = 0;
    double offered = 0;
    for (RankLoad rank : survey.ranks()) {
      workers += rank.workers();
      dispatchers += rank.dispatchers();
      worked += rank.workers() == 0 ? 0 : rank.workerTime();
      offered += rank.workers() * rank.running();
    }
    if (!(worked / offered < IDLE_BELOW)) {
      return Optional.empty();
    }
    double gain = gains.ofFreeCores() - Gains.sum(causes);
    if (!gains.isNotable(gain) || (!gains.keepsAll() && onlySeemIdle(survey, worked, causes))) {
      return Optional.empty();
    }
    Wording idle =
        Wording.of(
            "Idle workers: after start-up they had no work for %s of the run (mean of %s%s)."
                .formatted(
                    NumberText.percent(1 - worked / offered),
                    NumberText.count(workers, "thread"),
                    dispatchers == 0
                        ? ""
                        : ", without " + dispatchers + " that mostly sat in MPI"));
    Wording text =
        survey.cores().areFull()
            ? idle.withFacts("The cores were busy anyway.")
            : idle.withRemedy("Hand them more of the work.");
    return Optional.of(
        new Finding(Finding.Kind.IDLE_WORKERS, text, offered - worked, Math.max(0, gain)));
  }

  private static boolean onlySeemIdle(Survey survey, double worked, List<Finding> causes) {
    boolean heldUp = causes.stream().map(Finding::kind).anyMatch(EXPLANATIONS::contains);
    // Without stacks, a worker's time in a throttled method is in no call path.
    boolean unseen =
        !Estimates.haveStacks(survey.file())
            && survey.file().callPaths().stream()
                .map(CallPath::region)
                .anyMatch(RegionMarks::isThrottled);
    return heldUp
        || unseen
        || worked < LEAST_WORK * survey.overRanks(rank -> rank.time(Activity.COMPUTATION));
  }
}
