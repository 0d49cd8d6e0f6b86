package io.codaprof.internal.report.findings;

import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.report.Cores;
import io.codaprof.internal.report.Efficiency;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.RegionWork;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Far more workers in a rank than it has cores, so that they queue for one or take turns all the
 * time.
 */
final class TooManyThreads {
  private static final double WORKERS_PER_CORE = 2;

  /** Threads that use less of the cores than this wait for something else. */
  private static final double FULL = 0.4;

  /** From this part of the CPU time spent in waits, threads are woken all the time. */
  private static final double SWITCHING = 0.05;

  /** From this part of their work spent without a core, threads queue for one. */
  private static final double QUEUEING = 0.5;

  private TooManyThreads() {}

  static Optional<Finding> in(
      Survey survey, List<RegionWork> regions, Gains gains, List<Finding> causes)
      throws IOException {
    Cores cores = survey.cores();
    if (regions.isEmpty() || Double.isNaN(cores.available()) || !survey.scope().isWhole()) {
      return Optional.empty();
    }
    double ranks = survey.threads().rankCount();
    double workers = regions.get(0).threads() / ranks;
    if (!(workers > WORKERS_PER_CORE * cores.available())) {
      return Optional.empty();
    }
    Efficiency efficiency = Efficiency.of(survey).orElse(null);
    if (efficiency != null && efficiency.hasShortLivedThreads()) {
      workers = Math.min(workers, efficiency.threadsPerRank());
      if (workers <= WORKERS_PER_CORE * cores.available()) {
        return Optional.empty();
      }
    }
    double all = cores.available() * (cores.shared() ? 1 : ranks);
    double running = survey.overRanks(RankLoad::running) / ranks;
    // Stacks tell where the cores went; a reading finds nearly every thread of a large team
    // waiting.
    Totals samples = survey.estimates().of(Inferred.SAMPLES);
    double interval = survey.estimates().interval();
    double switching = interval * sum(survey, samples, Activity.WAITING);
    // The rest of the run goes to handing cores over, during which some are idle.
    double spare =
        gains.spareTime(sum(survey, survey.totals(), Activity.COMPUTATION)) - Gains.sum(causes);
    boolean switches = switching >= SWITCHING * interval * samples.whole() && switching > 0;
    double gain = switches && spare > switching / all ? spare : switching / all;
    double queueing =
        sum(survey, survey.estimates().of(Inferred.RUNNABLE_TIME), Activity.COMPUTATION);
    double share = queueing / survey.value(Activity.COMPUTATION);
    boolean queuesAtLock =
        causes.stream().anyMatch(it -> it.kind() == Finding.Kind.LOCK_CONTENTION);
    boolean costly =
        switches
            && !queuesAtLock
            && gains.isLarge(gain)
            && interval * samples.whole() > FULL * all * running;
    if (!costly && !(share >= QUEUEING && gains.isLarge(queueing / (workers * ranks)))) {
      return Optional.empty();
    }
    Wording crowd =
        Wording.of(
            "More threads than cores: %s%s work on %s."
                .formatted(
                    NumberText.count(Math.round(workers), "thread"),
                    ranks > 1 ? " of each rank" : "",
                    NumberText.count(Math.round(cores.available()), "core")));
    Wording text =
        costly
            ? crowd
                .withFacts(
                    "Putting them to sleep and waking them takes %s of CPU time."
                        .formatted(NumberText.seconds(switching)))
                .withRemedy(
                    "One thread for each core would save up to %s."
                        .formatted(NumberText.seconds(gain)))
            : crowd
                .withFacts(
                    "They wait for one during %s of their work."
                        .formatted(NumberText.percent(Math.min(1, share))))
                .withRemedy(
                    "Fewer threads would be about as fast; only more cores would be faster.");
    return Optional.of(
        new Finding(
            Finding.Kind.TOO_MANY_THREADS,
            text,
            regions.get(0).path(),
            queueing + switching,
            gain));
  }

  private static double sum(Survey survey, Totals estimate, Activity activity) {
    return survey.scope().paths().stream()
        .filter(path -> estimate.own(path) > 0 && survey.activity(path) == activity)
        .mapToDouble(estimate::own)
        .sum();
  }
}
