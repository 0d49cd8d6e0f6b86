package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.Location;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.Imbalance;
import io.codaprof.internal.report.Imbalance.Across;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Threads;
import io.codaprof.internal.report.WithoutAgent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The call path in which one thread, and that in which one rank, is farthest above its peers. */
final class UnevenWork {
  private static final double UNEVEN_RATIO = 1.1;

  /** An excess counts from this part of the mean total of a rank or thread. */
  private static final double UNEVEN_SHARE = 0.02;

  /** Peers that share cores differ by less than this, even if their work is the same. */
  private static final double SCHEDULING_RATIO = 1.5;

  /** An excess in an estimate counts from so many of its standard deviations. */
  private static final double DEVIATIONS = 3;

  private final Survey survey;
  private final Gains gains;
  private final boolean time;

  private UnevenWork(Survey survey, Gains gains) {
    this.survey = survey;
    this.gains = gains;
    time = ReportMetrics.isTime(survey.metric());
  }

  static List<Finding> in(Survey survey, Gains gains) throws IOException {
    UnevenWork uneven = new UnevenWork(survey, gains);
    List<Finding> found = new ArrayList<>();
    uneven.across(Across.THREADS).ifPresent(found::add);
    uneven.across(Across.RANKS).ifPresent(found::add);
    return found;
  }

  private Optional<Finding> across(Across across) throws IOException {
    boolean ranks = across == Across.RANKS;
    Threads threads = survey.threads();
    double each =
        ranks
            ? survey.work().whole() / threads.rankCount()
            : survey.totals().whole() / threads.total();
    for (Imbalance it : survey.imbalances()) {
      if (it.across() != across
          || it.ratio() < UNEVEN_RATIO
          || it.excess() < UNEVEN_SHARE * each
          || isNoise(it)) {
        continue;
      }
      // A rank's threads share its excess.
      double gain =
          ranks
              ? it.excess()
                  * Math.min(
                      1,
                      survey.largestThreadShare(it.paths()) * it.mean() * it.peers() / it.worst())
              : it.excess();
      boolean lacksCore = lacksOnlyACore(it);
      if (gains.isNotable(gain) && !(lacksCore && it.ratio() < SCHEDULING_RATIO)) {
        return Optional.of(finding(it, lacksCore, gain));
      }
    }
    return Optional.empty();
  }

  private Finding finding(Imbalance it, boolean lacksCore, double gain) throws IOException {
    boolean ranks = it.across() == Across.RANKS;
    Finding.Kind kind = ranks ? Finding.Kind.RANK_IMBALANCE : Finding.Kind.THREAD_IMBALANCE;
    // Each of the others waits for as long as it is ahead.
    double seconds = time ? it.excess() * it.peers() : Double.NaN;
    Optional<String> undecided =
        ranks && survey.mayHideWaiting() ? WithoutAgent.undecided(survey, it) : Optional.empty();
    if (undecided.isPresent()) {
      return new Finding(kind, undecided.get(), it.path(), seconds, gain);
    }
    String text =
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
                    : time ? cause(it) : "");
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
    return sum(cpu, it.locations()) < UNEVEN_RATIO * sum(cpu, peers) / it.peers()
        && sum(runnable, it.locations()) - sum(runnable, peers) / it.peers() > it.excess() / 2;
  }

  private static double sum(double[] row, List<Location> locations) {
    return locations.stream().mapToDouble(location -> row[location.id()]).sum();
  }

  private String cause(Imbalance imbalance) throws IOException {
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
      case SLOWER_WORK -> " Each visit takes longer: " + counts;
      case BOTH -> " It has more visits, and they take longer: " + counts;
      case UNKNOWN -> mayBeWaiting ? " That may be waiting, which was not measured." : "";
    };
  }
}
