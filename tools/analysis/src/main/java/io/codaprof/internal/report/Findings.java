package io.codaprof.internal.report;

import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.report.Finding.Kind;
import io.codaprof.internal.report.Imbalance.Across;
import io.codaprof.internal.settings.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Draws conclusions from a survey. It reads only single rows of visits. */
public final class Findings {
  private static final double UNEVEN_RATIO = 1.1;

  /** An excess counts from this part of the mean total of a rank or thread. */
  private static final double UNEVEN_SHARE = 0.02;

  private static final double IDLE_BELOW = 0.75;
  private static final double LONG_STARTUP = 0.2;

  private final Survey survey;
  private final Totals totals;
  private final List<PathGroup> regions;
  private final List<Finding> found = new ArrayList<>();

  private Findings(Survey survey) {
    this.survey = survey;
    totals = survey.totals();
    regions = survey.regions();
  }

  public static List<Finding> of(Survey survey) throws IOException {
    Findings findings = new Findings(survey);
    findings.costliest();
    if (ReportMetrics.isTime(survey.metric())) {
      findings.found.addAll(SlowMpjCalls.in(survey, findings.regions));
      findings.imbalance(Across.THREADS);
      findings.imbalance(Across.RANKS);
      KeptRanks.outliers(survey).ifPresent(findings.found::add);
      findings.idleWorkers();
      findings.waiting();
      findings.startup();
    } else if (Double.isFinite(survey.totals().share(0)) || survey.totals().isLowerBound()) {
      findings.imbalance(Across.THREADS);
      findings.imbalance(Across.RANKS);
    }
    findings.caveats();
    return List.copyOf(findings.found);
  }

  /** A value with its unit. */
  public static String amount(Metric metric, double value) {
    boolean whole =
        metric.kind() == Metric.Kind.INTEGER_SUM
            || (ReportMetrics.mayBeCount(metric) && value == Math.rint(value));
    String number = whole ? NumberText.count(value) : NumberText.real(value);
    return switch (metric.unit()) {
      case "sec" -> number + " s";
      case "", "occ" -> number;
      default -> number + " " + metric.unit();
    };
  }

  private String amount(double value) {
    return amount(survey.metric(), value);
  }

  private void costliest() {
    for (PathGroup region : regions) {
      double own = region.own(survey.work());
      if (own != 0) {
        String text =
            totals.isLowerBound()
                ? "%s has the most counted visits: at least %s."
                    .formatted(region.region().name(), amount(own))
                : "%s costs most: %s, or %s of the total."
                    .formatted(
                        region.region().name(), amount(own), NumberText.percent(totals.share(own)));
        found.add(Finding.at(Kind.COSTLIEST_REGION, text, region, totals));
        return;
      }
    }
  }

  private void imbalance(Across across) throws IOException {
    boolean ranks = across == Across.RANKS;
    Threads threads = survey.threads();
    double each =
        ranks ? survey.work().whole() / threads.rankCount() : totals.whole() / threads.total();
    Imbalance worst =
        survey.imbalances().stream()
            .filter(i -> i.across() == across && i.ratio() >= UNEVEN_RATIO)
            .filter(i -> i.excess() >= UNEVEN_SHARE * each)
            .findFirst()
            .orElse(null);
    if (worst == null) {
      return;
    }
    Optional<Finding> undecided =
        ranks && survey.mayHideWaiting() ? WithoutAgent.undecided(survey, worst) : Optional.empty();
    if (undecided.isPresent()) {
      found.add(undecided.get());
      return;
    }
    String text =
        "Uneven %s: %s has %s in %s, %s times the mean of %s.%s"
            .formatted(
                ranks ? "ranks" : "threads",
                worst.culprit(),
                amount(worst.worst()),
                worst.path().region().name(),
                NumberText.ratio(worst.ratio()),
                ranks
                    ? NumberText.count(worst.peers(), "rank")
                    : "the " + worst.peers() + " threads of that rank that run it",
                ReportMetrics.isTime(survey.metric()) ? cause(worst) : "");
    Kind kind = ranks ? Kind.RANK_IMBALANCE : Kind.THREAD_IMBALANCE;
    found.add(new Finding(kind, text, Optional.of(worst.path()), worst.locations()));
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

  private void idleWorkers() {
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
    if (worked / offered < IDLE_BELOW) {
      String text =
          "Idle workers: after start-up they had no work for %s of the run (mean of %s%s)."
              .formatted(
                  NumberText.percent(1 - worked / offered),
                  NumberText.count(workers, "thread"),
                  dispatchers == 0 ? "" : ", without " + dispatchers + " that mostly sat in MPI");
      found.add(
          new Finding(
              Kind.IDLE_WORKERS,
              text + (Cores.of(survey).areFull() ? " The cores were busy anyway." : "")));
    }
  }

  private void waiting() {
    for (PathGroup region : regions) {
      Activity activity = Activity.of(region.region());
      if ((activity == Activity.MPI || activity == Activity.WAITING) && region.own(totals) > 0) {
        double blocked = survey.value(Activity.MPI) + survey.value(Activity.WAITING);
        String text =
            "Threads spend %s of their time in MPI or waiting for others, most of all in %s."
                .formatted(NumberText.percent(totals.share(blocked)), region.region().name());
        found.add(Finding.at(Kind.WAITING, text, region, totals));
        return;
      }
    }
  }

  private void startup() {
    double share = survey.value(Activity.STARTUP) / survey.overRanks(RankLoad::wall);
    if (share >= LONG_STARTUP) {
      String text =
          "Start-up takes %s of the wall time. It does not grow with the problem, so profile a longer run."
              .formatted(NumberText.percent(share));
      found.add(new Finding(Kind.STARTUP, text));
    }
  }

  private void caveats() {
    if (WithoutAgent.is(survey.file())) {
      caveat(WithoutAgent.NOTICE);
    }
    String strategy = survey.file().attributes().getOrDefault(Attributes.AGGREGATION, "");
    if ((strategy.equals("sum") || strategy.equals("callpath"))
        && survey.file().locations().stream()
            .anyMatch(each -> each.threads() > Processes.held(each.group()))) {
      caveat("Aggregation " + strategy + " hides uneven threads; key and set show them.");
    }
    survey.file().locations().stream()
        .filter(each -> each.threads() > 1)
        .mapToDouble(ClusterLocation::spread)
        .filter(Double::isFinite)
        .max()
        .ifPresent(
            spread ->
                caveat(
                    "Threads are summed in clusters. Each lies within %s of its cluster's mean."
                        .formatted(NumberText.percent(spread))));
    for (PathGroup group : regions) {
      if (group.region().name().equals(RegionDef.OVERFLOW.name())
          && group.region().role().equals(RegionDef.ROLE_ARTIFICIAL)) {
        caveat(
            "Measurement memory was used up: OVERFLOW holds %s. Raise CODA_TOTAL_MEMORY."
                .formatted(amount(group.own(totals))));
      }
      if (SpecialRegions.isEntityOverflow(group.region())) {
        caveat(
            "Too many entities: ENTITY_OVERFLOW holds %s. Use coarser attributes, or raise %s."
                .formatted(amount(group.withCallees(totals)), Setting.MAX_ENTITIES.variable()));
      }
    }
    list(
        "Throttled, so that their callers hold some of their time",
        marked(RegionMarks::isThrottled));
    list("Sampled, so that their times are estimates", marked(RegionMarks::isSampled));
    list(
        "Metrics that Coda cannot evaluate",
        ReportMetrics.unsupported(survey.file()).stream().map(Metric::name).toList());
  }

  private List<String> marked(Predicate<CodeRegion> mark) {
    return regions.stream().map(PathGroup::region).filter(mark).map(r -> r.name()).toList();
  }

  private void list(String what, List<String> names) {
    if (!names.isEmpty()) {
      caveat(what + ": " + some(names) + ".");
    }
  }

  /** The first few names, and how many more there are. */
  static String some(List<String> names) {
    int shown = Math.min(names.size(), 3);
    String more = names.size() > shown ? " and " + (names.size() - shown) + " more" : "";
    return String.join(", ", names.subList(0, shown)) + more;
  }

  private void caveat(String text) {
    found.add(new Finding(Kind.CAVEAT, text));
  }
}
