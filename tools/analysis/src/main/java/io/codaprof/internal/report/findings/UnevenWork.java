package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.Location;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.Imbalance;
import io.codaprof.internal.report.Imbalance.Across;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.Polling;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.RegionWork;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Threads;
import io.codaprof.internal.report.WithoutAgent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The call path in which one thread, and that in which one rank, is farthest above its peers. */
final class UnevenWork {
  private static final double UNEVEN_RATIO = 1.1;

  /** An excess counts from this part of the mean total of a rank or thread. */
  private static final double UNEVEN_SHARE = 0.02;

  /** Peers that share cores differ by less than this, even if their work is the same. */
  private static final double SCHEDULING_RATIO = 1.5;

  /** An excess in an estimate counts from so many of its standard deviations. */
  private static final double DEVIATIONS = 3;

  /** A rank with this part of all ranks' work in a call path does it alone. */
  private static final double ALONE = 0.95;

  private final Survey survey;
  private final Gains gains;
  private final boolean time;
  private final boolean crowded;
  private final List<RegionWork> costliest;
  private @Nullable Double aroundPolls;

  private UnevenWork(Survey survey, Gains gains, boolean crowded, List<RegionWork> costliest) {
    this.costliest = costliest;
    this.crowded = crowded;
    this.survey = survey;
    this.gains = gains;
    time = ReportMetrics.isTime(survey.metric());
  }

  static List<Finding> in(
      Survey survey, List<RegionWork> costliest, Gains gains, List<Finding> causes)
      throws IOException {
    boolean crowded = causes.stream().anyMatch(it -> it.kind() == Finding.Kind.TOO_MANY_THREADS);
    UnevenWork uneven = new UnevenWork(survey, gains, crowded, costliest);
    List<Imbalance> candidates = new ArrayList<>(survey.imbalances());
    for (RegionWork region : costliest) {
      candidates.addAll(region.slowMainThreads());
    }
    candidates.sort(Comparator.comparingDouble(Imbalance::excess).reversed());
    List<Finding> found = new ArrayList<>();
    uneven.across(Across.THREADS, candidates).ifPresent(found::add);
    uneven.across(Across.RANKS, candidates).ifPresent(found::add);
    return found;
  }

  private Optional<Finding> across(Across across, List<Imbalance> candidates) throws IOException {
    boolean ranks = across == Across.RANKS;
    Threads threads = survey.threads();
    double each =
        ranks
            ? survey.work().whole() / threads.rankCount()
            : survey.totals().whole() / threads.total();
    double leastRatio = UNEVEN_RATIO * (ranks && time ? 1 + gains.dilution() : 1);
    for (Imbalance it : candidates) {
      if (it.across() != across
          || it.ratio() < leastRatio
          || it.excess() < UNEVEN_SHARE * each
          || isNoise(it)) {
        continue;
      }
      double gain = ranks ? excessOfRank(it) : lastingExcess(it);
      if (!gains.isNotable(gain)) {
        continue;
      }
      boolean lacksCore = lacksOnlyACore(it);
      if (!(it.ratio() < SCHEDULING_RATIO && (lacksCore || mayLackACore(it)))
          && !(lacksCore && crowded)) {
        return Optional.of(finding(it, lacksCore, gain));
      }
    }
    return Optional.empty();
  }

  /** A rank's threads share its excess, and it costs nothing while the others have other work. */
  private double excessOfRank(Imbalance it) throws IOException {
    double excess =
        it.excess()
            * Math.min(
                1, survey.largestThreadShare(it.paths()) * it.mean() * it.peers() / it.worst());
    if (!time || gains.keepsAll() || survey.mayHideWaiting() || survey.value(Activity.MPI) == 0) {
      return excess;
    }
    double longest = 0;
    double meanBusy = 0;
    double culpritBusy = 0;
    for (RankLoad rank : survey.ranks()) {
      double busy = rank.running() - rank.heldUp();
      longest = Math.max(longest, rank.running());
      meanBusy += busy * rank.processes() / it.peers();
      culpritBusy = rank.group().equals(it.rank()) ? busy : culpritBusy;
    }
    double idle = longest - meanBusy;
    return excess > idle && excess > idle + aroundPolls() / it.peers()
        ? Math.max(0, culpritBusy - meanBusy)
        : excess;
  }

  private double aroundPolls() {
    if (aroundPolls == null) {
      aroundPolls = Polling.around(survey);
    }
    return aroundPolls;
  }

  /** A pool gives a thread more of one kind of task and less of another, which costs nothing. */
  private double lastingExcess(Imbalance it) throws IOException {
    double excess = it.excess();
    for (RegionWork region : costliest) {
      if (it.thread().isPresent() && region.region().paths().contains(it.path())) {
        excess = Math.min(excess, region.excessOf(it.thread().get()));
      }
    }
    if (!costliest.isEmpty() && !RegionWork.isOfInitialThread(it.path())) {
      for (RankLoad rank : survey.ranks()) {
        // Workers that are busy throughout wait for nobody, whatever they have more of.
        double idle = rank.running() - rank.workerTime() / rank.workers();
        if (rank.group().equals(it.rank()) && idle < excess && idle > -rank.startup() - 1e-9) {
          excess = Math.max(0, idle);
        }
      }
    }
    return excess;
  }

  private Finding finding(Imbalance it, boolean lacksCore, double gain) throws IOException {
    boolean ranks = it.across() == Across.RANKS;
    Finding.Kind kind = ranks ? Finding.Kind.RANK_IMBALANCE : Finding.Kind.THREAD_IMBALANCE;
    // Each of the others waits for as long as it is ahead.
    double seconds = time ? it.excess() * it.peers() : Double.NaN;
    Optional<String> undecided =
        ranks && survey.mayHideWaiting() ? WithoutAgent.undecided(survey, it) : Optional.empty();
    if (undecided.isPresent()) {
      return new Finding(kind, Wording.of(undecided.get()), it.path(), seconds, gain);
    }
    String facts =
        "Uneven %s: %s has %s%s in %s, %s times the mean of %s.%s"
            .formatted(
                ranks ? "ranks" : "threads",
                it.culprit(),
                it.isInferred() ? "about " : "",
                Findings.amount(survey.metric(), it.worst()),
                InferredRegions.is(it.path().region())
                    ? Blame.place(it.path())
                    : it.path().region().name(),
                NumberText.ratio(it.ratio()),
                ranks
                    ? NumberText.count(it.peers(), "rank")
                    : "the " + it.peers() + " threads of that rank that run it",
                lacksCore
                    ? " It does no more work, but waits longer for a core."
                    : time ? cause(it, gain) : "");
    Wording text = Wording.of(facts);
    if (time && !lacksCore && !survey.mayHideWaiting() && !gains.keepsAll()) {
      text = text.withRemedy("Even shares would save about " + NumberText.seconds(gain) + ".");
    }
    return new Finding(kind, text, Optional.of(it.path()), it.locations(), seconds, gain);
  }

  /** The number of samples in a call path varies by its square root. */
  private boolean isNoise(Imbalance it) throws IOException {
    boolean estimated =
        it.isInferred()
            || it.path().children().stream().map(CallPath::region).anyMatch(InferredRegions::is);
    if (!time || !estimated) {
      return false;
    }
    PathGroup group = new PathGroup(it.paths(), it.paths());
    double samples = group.own(survey.estimates().of(Inferred.SAMPLES));
    // Where threads lack cores, a sample stands for more than the interval.
    double perSample =
        Math.max(
            survey.estimates().interval(), samples > 0 ? group.own(survey.work()) / samples : 0);
    return it.excess() < DEVIATIONS * Math.sqrt(it.mean() * perSample);
  }

  /**
   * Whether the time without a core accounts for most of the excess, and the time on one is even.
   */
  private boolean lacksOnlyACore(Imbalance it) throws IOException {
    if (!time
        || !Estimates.areIn(survey.file())
        || (it.across() == Across.THREADS
            && it.thread().filter(at -> at.threads() == 1).isEmpty())) {
      return false;
    }
    double[] cpu = survey.estimates().row(Inferred.CPU_TIME, it.paths());
    double[] runnable = survey.estimates().row(Inferred.RUNNABLE_TIME, it.paths());
    List<Location> peers =
        it.across() == Across.RANKS ? survey.file().locations() : it.rank().locations();
    return sum(cpu, it.locations())
            < (crowded ? SCHEDULING_RATIO : UNEVEN_RATIO) * sum(cpu, peers) / it.peers()
        && sum(runnable, it.locations()) - sum(runnable, peers) / it.peers() > it.excess() / 2;
  }

  /** A record tells no time on the CPU, so its process's lack of cores must speak for it. */
  private boolean mayLackACore(Imbalance it) throws IOException {
    if (it.recorded().isEmpty() || it.thread().isPresent()) {
      return false;
    }
    double[] cpu = survey.estimates().row(Inferred.CPU_TIME, it.paths());
    double[] runnable = survey.estimates().row(Inferred.RUNNABLE_TIME, it.paths());
    return sum(runnable, it.locations()) > (UNEVEN_RATIO - 1) * sum(cpu, it.locations());
  }

  private static double sum(double[] row, List<Location> locations) {
    return locations.stream().mapToDouble(location -> row[location.id()]).sum();
  }

  private String cause(Imbalance imbalance, double gain) throws IOException {
    if (imbalance.across() == Across.RANKS
        && imbalance.ratio() > ALONE * imbalance.peers()
        && !survey.mayHideWaiting()) {
      return gain < imbalance.excess() / 2
          ? " The other ranks have next to none of it."
          : " It is a serial section: the other ranks have next to none of it.";
    }
    Imbalance.Visits visits = imbalance.visits(survey);
    boolean mayBeWaiting = survey.mayHideWaiting() && imbalance.across() == Across.THREADS;
    double mean = visits.mean();
    String counts =
        "%s against a mean of %s."
            .formatted(
                NumberText.count(Math.round(visits.culprit()), "visit"),
                mean < 100 && mean != Math.rint(mean)
                    ? NumberText.ratio(mean)
                    : NumberText.count(mean));
    return switch (visits.cause()) {
      case MORE_WORK -> " It has more work: " + counts;
      case SLOWER_WORK ->
          " Each visit takes longer, %s against a mean of %s: it covers more data, or runs slower."
              .formatted(
                  Findings.shortTime(imbalance.worst() / visits.culprit()),
                  Findings.shortTime(imbalance.mean() / mean));
      case BOTH -> " It has more visits, and they take longer: " + counts;
      case UNKNOWN -> mayBeWaiting ? " That may be waiting, which was not measured." : "";
    };
  }
}
