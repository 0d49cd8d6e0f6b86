package io.codaprof.internal.report;

import static io.codaprof.internal.output.NumberText.percent;

import io.codaprof.analysis.CallPath;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.report.Efficiency.Factors;

/**
 * Which factor costs a run most, in plain words.
 *
 * @param problem its name for programs, or {@code none} or {@code unknown}
 */
public record EfficiencyVerdict(String problem, String text) {
  /** POP's threshold. */
  private static final double ACCEPTABLE = 0.8;

  /** Below this many seconds, a run is mostly the JVM's first calls. */
  private static final double SHORTEST = 0.05;

  /** Of the time that the mean rank loses. */
  private static final double WORTH_NAMING = 0.2;

  public static EfficiencyVerdict of(Efficiency it) {
    Factors ranks = it.ranks();
    Factors threads = it.threads();
    boolean severalRanks = it.survey.threads().rankCount() > 1;
    if (!ranks.isKnown()) {
      return new EfficiencyVerdict("unknown", "");
    }
    if (it.runTime() < SHORTEST) {
      return new EfficiencyVerdict("unknown", "The run is too short to judge.");
    }
    boolean ranksLose = severalRanks && ranks.parallel() < ACCEPTABLE;
    if (threads.parallel() < ACCEPTABLE && !(ranksLose && ranks.parallel() < threads.parallel())) {
      return ofThreads(it);
    }
    if (ranksLose) {
      return ofRanks(it);
    }
    if (!severalRanks && !threads.isKnown()) {
      return new EfficiencyVerdict(
          "none", "One thread does the work, so nothing runs in parallel.");
    }
    double spinning = Polling.spinning(it.survey) / (double) it.survey.threads().rankCount();
    if (severalRanks
        && (it.useful() - spinning) / it.runTime() < ACCEPTABLE
        && !threads.isKnown()) {
      return new EfficiencyVerdict(
          "unknown",
          "Loops that poll MPI count as useful. If they only wait, the ranks reach just %s."
              .formatted(percent(Math.max(0, it.useful() - spinning) / it.runTime())));
    }
    String who = !severalRanks ? "Threads" : threads.isKnown() ? "Ranks and threads" : "Ranks";
    return new EfficiencyVerdict(
        "none", who + " lose little time to each other: 80% or more is acceptable.");
  }

  private static EfficiencyVerdict ofRanks(Efficiency it) {
    Factors ranks = it.ranks();
    if (ranks.loadBalance() <= ranks.communication()) {
      RankLoad master = IdleMaster.in(it.survey).orElse(null);
      if (master != null && it.loadBalanceWithout(master) >= ACCEPTABLE) {
        return new EfficiencyVerdict(
            "rank_load_balance",
            "Load balance is low since %s serves the others and hardly works. Among them it is %s."
                .formatted(
                    Processes.label(master.group()), percent(it.loadBalanceWithout(master))));
      }
      RankUse busiest = it.busiest();
      return new EfficiencyVerdict(
          "rank_load_balance",
          "The main problem is uneven %1$s: the mean rank has only %2$s of the %1$s of %3$s%4$s."
              .formatted(
                  it.countsMuchWaiting() ? "useful time" : "work",
                  percent(ranks.loadBalance()),
                  busiest.load.processes() > 1 ? "each of " : "",
                  Processes.label(busiest.load.group())));
    }
    String lost = percent(1 - ranks.communication());
    // Serialization is time in MPI, but neither waiting nor transfer.
    double serializing = serializing(it.survey) / (double) it.survey.threads().rankCount();
    // Uneven totals explain some of the waiting, and load balance has that part.
    double inTurn = it.waitingOverTransfer - serializing - (it.busiest().useful - it.useful());
    String moving =
        serializing >= WORTH_NAMING * (it.runTime() - it.useful())
            ? "Java serialization and transfers"
            : "transfers";
    boolean split = Double.isFinite(inTurn);
    String text =
        (split ? inTurn >= 0 : isMostlyBarriers(it.survey))
            ? "The main problem is that ranks wait for each other in turn: even the busiest loses %s of the run. Load balance compares totals, and hides that."
            : split
                ? "The main problem is communication: even the busiest rank loses %s of the run, mostly to %s."
                : "The main problem is time in MPI: even the busiest rank loses %s of the run. The file does not tell whether ranks wait for each other in turn or transfer data.";
    return new EfficiencyVerdict("rank_communication", text.formatted(lost, moving));
  }

  private static double serializing(Survey survey) {
    double seconds = 0;
    for (CallPath path : survey.scope().paths()) {
      if (InferredRegions.hasCause(path.region(), Inferred.Cause.SERIALIZATION)) {
        seconds += survey.totals().own(path);
      }
    }
    return seconds;
  }

  /** A barrier has no data to transfer, so long ones are waiting. */
  private static boolean isMostlyBarriers(Survey survey) {
    double barriers = 0;
    for (CallPath path : survey.scope().paths()) {
      barriers += path.region().name().equals("MPI_Barrier") ? survey.totals().own(path) : 0;
    }
    return barriers >= survey.value(Activity.MPI) / 2;
  }

  private static EfficiencyVerdict ofThreads(Efficiency it) {
    Factors threads = it.threads();
    double lost = 1 - threads.parallel();
    double serial = it.mean(use -> use.serial * (1 - 1 / use.threads)) / it.useful();
    if (serial >= lost / 2) {
      return new EfficiencyVerdict(
          "thread_serial",
          "The main problem is serial work: the initial thread works alone for %s of a rank's useful time."
              .formatted(percent(it.mean(use -> use.threads > 1 ? use.serial : 0) / it.useful())));
    }
    if (Double.isNaN(threads.loadBalance())) {
      return new EfficiencyVerdict(
          "thread_idle",
          "The main problem is idle threads: they have no work for %s of a rank's useful time."
              .formatted(percent(lost)));
    }
    return threads.loadBalance() <= threads.communication()
        ? new EfficiencyVerdict(
            "thread_load_balance",
            "The main problem is uneven threads: the mean one has only %s of the busiest one's work."
                .formatted(percent(threads.loadBalance())))
        : new EfficiencyVerdict(
            "thread_communication",
            "The main problem is that threads wait, for each other, for locks or for collections: even the busiest loses %s of its rank's useful time."
                .formatted(percent(1 - threads.communication())));
  }
}
