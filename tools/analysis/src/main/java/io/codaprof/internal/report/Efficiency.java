package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.output.NumberText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * POP's efficiencies of a run after start-up. A rank is useful while MPI does not hold it up, and
 * its threads are measured against that time, so the two levels multiply.
 */
public final class Efficiency {
  /** Shares from 0 to 1, or NaN where the file does not tell. */
  public record Factors(double parallel, double loadBalance, double communication) {
    static final Factors UNKNOWN = new Factors(Double.NaN, Double.NaN, Double.NaN);

    public boolean isKnown() {
      return Double.isFinite(parallel);
    }
  }

  private static final double MUCH_WAITING = 1 / 3.0;

  final Survey survey;
  private final WorkerPaths paths;
  private final List<RankUse> uses = new ArrayList<>();
  private final Optional<String> lack;

  /** The mean rank's waiting in MPI, less its transfers; NaN if the file does not tell. */
  final double waitingOverTransfer;

  Efficiency(Survey survey) throws IOException {
    this.survey = survey;
    paths = new WorkerPaths(survey);
    for (RankLoad rank : survey.ranks()) {
      if (Double.isFinite(rank.running())) {
        uses.add(new RankUse(survey, rank, paths));
      }
    }
    lack = findLack();
    waitingOverTransfer =
        WaitSplit.waitingOverTransfer(survey) / (double) survey.threads().rankCount();
  }

  /** The one that the survey holds. Empty unless that is of the time of a whole run. */
  public static Optional<Efficiency> of(Survey survey) throws IOException {
    boolean whole = survey.scope().roots().size() == survey.file().roots().size();
    return ReportMetrics.isTime(survey.metric())
            && whole
            && survey.scope().isWhole()
            && !ReportMetrics.areDifferences(survey.file())
            && !Inconsistency.isIn(survey.file(), survey.metric())
        ? Optional.of(survey.wholeRun().efficiency(survey))
        : Optional.empty();
  }

  /** The longest time of a rank after its start-up, or NaN. */
  public double runTime() {
    return uses.stream().mapToDouble(use -> use.running).max().orElse(Double.NaN);
  }

  /** The mean rank's time before the end of MPI_Init that only some files can leave out. */
  public double beforeInit() {
    return mean(use -> use.beforeInit);
  }

  /** The useful time of the mean rank, or NaN. */
  public double useful() {
    return lack.isPresent() ? Double.NaN : mean(use -> use.useful);
  }

  public Factors ranks() {
    if (lack.isPresent()) {
      return Factors.UNKNOWN;
    }
    double most = busiest().useful;
    return new Factors(useful() / runTime(), Math.min(1, useful() / most), most / runTime());
  }

  /** The share of the run that would remain if transfers took no time, or NaN. */
  public double transfer() {
    return Math.max(ranks().communication(), WaitSplit.transferEfficiency(survey.file()));
  }

  /** The other factor of the ranks' communication efficiency: what dependencies leave, or NaN. */
  public double serialization() {
    return ranks().communication() / transfer();
  }

  /** Unknown also if no rank has several threads that work. */
  public Factors threads() {
    if (lack.isPresent() || !isThreaded()) {
      return Factors.UNKNOWN;
    }
    double parallel = mean(use -> use.meanWork) / useful();
    List<RankUse> kept = uses.stream().filter(use -> use.load.processes() == 1).toList();
    double balance =
        kept.stream().mapToDouble(use -> use.meanWork).sum()
            / kept.stream().mapToDouble(use -> use.mostWork).sum();
    // The kept ranks stand for the summed ones, which may be a little more even.
    balance = Math.min(1, Math.max(parallel, balance));
    return new Factors(parallel, balance, parallel / balance);
  }

  /** The threads that are there to work at one time, on the mean rank. */
  public double threadsPerRank() {
    return mean(use -> use.threads);
  }

  /** Whether threads come and go, so that fewer ran at once than the file holds. */
  public boolean hasShortLivedThreads() {
    return uses.stream().anyMatch(use -> use.shortLived);
  }

  /** What the file lacks, and how that limits the figures. */
  public List<String> notes() {
    if (lack.isPresent()) {
      return List.of(lack.get());
    }
    CubeFile file = survey.file();
    List<String> notes = new ArrayList<>();
    if (WithoutAgent.is(file)) {
      notes.add(
          survey.mayHideWaiting()
              ? "Without the agent, MPI calls and waits that the program did not mark count as useful."
              : "Without the agent, these are estimates from samples.");
    }
    if (countsMuchWaiting()) {
      notes.add(
          "Sleep and other waiting outside MPI count as useful, and are at least %s of the useful time."
              .formatted(NumberText.percent(mean(use -> use.withoutWork) / useful())));
    }
    if (Processes.hasSums(file)) {
      notes.add("Load balance may be lower, since a sum of ranks hides its busiest one.");
    }
    if (isThreaded() && hasShortLivedThreads()) {
      notes.add(
          "Short-lived threads count as the fewest that can have run at once, and have no load balance.");
    } else if (isThreaded() && Double.isNaN(threads().loadBalance())) {
      notes.add("The threads' two factors need the busiest thread: aggregate by key or cluster.");
    }
    return notes;
  }

  /**
   * For each call path by id, the seconds that its own time adds to the mean rank's run. Workers
   * count by their mean, in place of the wait for them. Start-up and dispatchers' waits count not.
   */
  public double[] secondsOfRun() {
    double ranks = (double) survey.threads().rankCount();
    double withWorkers = mean(use -> use.workers > 0 ? 1 : 0);
    double workers = withWorkers == 0 ? 1 : mean(use -> use.workers) / withWorkers;
    RankLoads loads = survey.loads();
    double waiting = 0;
    for (CallPath path : survey.scope().paths()) {
      if (Activity.of(path.region()) == Activity.WAITING && !loads.isOfOthers(path)) {
        waiting += survey.totals().own(path) / ranks;
      }
    }
    double unexplained =
        waiting == 0 ? 0 : Math.max(0, 1 - mean(use -> use.waitForWorkers) / waiting);
    double[] seconds = new double[survey.file().callPaths().size()];
    for (CallPath path : survey.scope().paths()) {
      Activity activity = Activity.of(path.region());
      double own = survey.totals().own(path) / ranks;
      if (activity == Activity.STARTUP || paths.isOfHelpers(path)) {
        continue;
      }
      if (!loads.hasThreadsApart()) {
        seconds[path.id()] = own * ranks / (double) survey.threads().total();
      } else if (loads.isOfOthers(path)) {
        seconds[path.id()] = own / workers;
      } else {
        seconds[path.id()] = activity == Activity.WAITING ? own * unexplained : own;
      }
    }
    return seconds;
  }

  /** Whether much useful time is no work, and no efficiency of threads shows that. */
  boolean countsMuchWaiting() {
    double waiting = 0;
    double useful = 0;
    for (RankUse use : uses) {
      waiting += use.load.processes() * use.withoutWork;
      useful += use.load.processes() * use.useful;
    }
    return waiting > MUCH_WAITING * useful && !isThreaded();
  }

  /** The load balance of all ranks but this one. */
  double loadBalanceWithout(RankLoad rank) {
    double others = (double) survey.threads().rankCount() - 1;
    double useful = 0;
    for (RankUse use : uses) {
      useful += use.load.group().equals(rank.group()) ? 0 : use.load.processes() * use.useful;
    }
    return Math.min(1, useful / others / busiest().useful);
  }

  RankUse busiest() {
    return uses.stream().reduce((a, b) -> b.useful > a.useful ? b : a).orElseThrow();
  }

  double mean(ToDoubleFunction<RankUse> value) {
    return uses.stream().mapToDouble(use -> use.load.processes() * value.applyAsDouble(use)).sum()
        / uses.stream().mapToDouble(use -> use.load.processes()).sum();
  }

  private boolean isThreaded() {
    return uses.stream().anyMatch(use -> use.threads > 1);
  }

  private Optional<String> findLack() {
    if (uses.size() < survey.ranks().size()) {
      return Optional.of(
          "The file adds the initial thread to the others, which hides the run time. Aggregate it by key instead.");
    }
    if (!(runTime() > 0) || !(busiest().useful > 0)) {
      return Optional.of("The file has no work after start-up.");
    }
    if (survey.hasUnevenPauses()) {
      return Optional.of(
          "Ranks paused for different times, so they are not compared. Pause and resume on all, after a barrier.");
    }
    boolean unseen =
        survey.value(Activity.MPI) + survey.value(Activity.STARTUP) + survey.value(Activity.WAITING)
            == 0;
    if (unseen && survey.mayHideWaiting()) {
      return Optional.of("Waiting was not measured. Run with the agent, or with sampling.");
    }
    boolean noMpi = survey.value(Activity.MPI) + survey.value(Activity.STARTUP) == 0;
    if (noMpi && survey.threads().rankCount() > 1 && !Estimates.areIn(survey.file())) {
      return Optional.of("The file has no MPI calls, so waiting for a rank looks like work.");
    }
    return Optional.empty();
  }
}
