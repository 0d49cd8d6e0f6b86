package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.WaitStates;
import io.codaprof.internal.report.Cores;
import io.codaprof.internal.report.FlatKeys;
import io.codaprof.internal.report.Imbalance;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import io.codaprof.internal.report.TracedWaits;
import io.codaprof.internal.snapshot.RankList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The call path whose extra work on some ranks makes the others wait. */
final class WaitCause {
  /** A delay counts from so many standard deviations of its number of instants. */
  private static final double DEVIATIONS = 3;

  /** More CPU time than the mean counts as more work from this part of it. */
  private static final double UNEVEN_WORK = 0.1;

  /** The ranks that are named account for this part of the delay. */
  private static final double NAMED_SHARE = 0.85;

  /** An inferred callee is named if it accounts for this part of the delay. */
  private static final double INFERRED_SHARE = 0.7;

  /** Only the call paths with most delay are examined. */
  private static final int MOST_EXAMINED = 5;

  private record Delay(List<CallPath> paths, List<Location> late, double saving) {}

  private final Survey survey;
  private final Totals delays;
  private final double ranks;

  WaitCause(Survey survey) throws IOException {
    this.survey = survey;
    delays = survey.estimates().of(WaitStates.DELAY);
    ranks = survey.threads().rankCount();
  }

  static Optional<Finding> in(Survey survey, Gains gains) throws IOException {
    WaitCause cause = new WaitCause(survey);
    if (!gains.isLarge(cause.delays.whole())) {
      return Optional.empty();
    }
    double interval = AwaitedRanks.interval(survey.file());
    Delay worst = null;
    for (List<CallPath> paths : suspects(survey, cause.delays)) {
      Delay delay = cause.examine(paths, gains, interval).orElse(null);
      if (delay != null && (worst == null || delay.saving > worst.saving)) {
        worst = delay;
      }
    }
    return worst == null
        ? Optional.empty()
        : Optional.of(cause.finding(worst.paths, worst.late, worst.saving));
  }

  /** Whether the other finding is about the same work. */
  static boolean covers(Finding cause, Finding other) {
    if (other.kind() != Finding.Kind.RANK_IMBALANCE || other.path().isEmpty()) {
      return false;
    }
    CallPath named = cause.path().orElseThrow();
    CallPath uneven = Blame.responsible(other.path().get());
    // A throttled method has a measured call path beside the inferred one.
    return FlatKeys.plainName(uneven.region()).equals(FlatKeys.plainName(named.region()))
        || TracedWaits.names(InferredRegions.measured(uneven))
            .equals(TracedWaits.names(InferredRegions.measured(named)));
  }

  /** Whether the other finding already says that ranks wait for this method, and more. */
  static boolean repeats(Finding cause, Finding other) {
    return cause.kind() == Finding.Kind.WAIT_CAUSE
        && other.kind() == Finding.Kind.SERIAL_IO
        && other.gain() >= cause.gain()
        && other.path().map(Blame::responsible).equals(cause.path());
  }

  /** Call paths that differ only in their parameters count as one, as they do in the job. */
  static List<List<CallPath>> suspects(Survey survey, Totals delays) {
    return survey.scope().paths().stream()
        .filter(
            path ->
                delays.own(path) > 0 && !path.region().paradigm().equals(RegionDef.PARADIGM_MPI))
        .collect(Collectors.groupingBy(TracedWaits::names, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .sorted(Comparator.comparingDouble(paths -> -sum(delays, paths)))
        .limit(MOST_EXAMINED)
        .toList();
  }

  /** Empty if chance or a lack of cores explains the delay, or if little of it can be saved. */
  private Optional<Delay> examine(List<CallPath> measured, Gains gains, double interval)
      throws IOException {
    double delay = sum(delays, measured);
    List<CallPath> paths = measured.stream().flatMap(WaitCause::withInferred).toList();
    double mean = sum(survey.totals(), paths) / ranks;
    delay -= mean * gains.dilution();
    if (!gains.isLarge(delay) || delay < DEVIATIONS * Math.sqrt((delay + mean) * interval)) {
      return Optional.empty();
    }
    List<Location> late = late(measured);
    double saving = mayLackCores(measured, late, delay) ? 0 : withinCores(measured, delay);
    return gains.isLarge(saving)
        ? Optional.of(new Delay(measured, late, saving))
        : Optional.empty();
  }

  /** What sharing a delay evenly saves, as far as there are cores to use. */
  double withinCores(List<CallPath> measured, double delay) throws IOException {
    List<CallPath> paths = measured.stream().flatMap(WaitCause::withInferred).toList();
    double mean = sum(survey.totals(), paths) / ranks;
    Cores cores = survey.cores();
    double shortest =
        sum(Inferred.CPU_TIME, paths) / (cores.available() * (cores.shared() ? 1 : ranks));
    return shortest > mean ? Math.max(0, delay + mean - shortest) : delay;
  }

  /** Whether the late ranks may only have been held back, with no more work than the others. */
  boolean mayLackCores(List<CallPath> measured, List<Location> late, double delay)
      throws IOException {
    List<CallPath> paths = measured.stream().flatMap(WaitCause::withInferred).toList();
    double mean = sum(survey.totals(), paths) / ranks;
    double moreWork = excess(survey.estimates().row(Inferred.CPU_TIME, paths), late);
    double work = sum(Inferred.CPU_TIME, paths) / ranks;
    if (moreWork > work * Math.max(UNEVEN_WORK, delay / mean / 2)) {
      return false;
    }
    double heldBack = 0;
    double moreHeldBack = 0;
    for (MetricDef state : List.of(Inferred.RUNNABLE_TIME, Inferred.GC_TIME)) {
      heldBack += sum(state, paths) / ranks;
      moreHeldBack += excess(survey.estimates().row(state, paths), late);
    }
    return heldBack > delay || moreHeldBack > delay / 2;
  }

  /** The locations that have most of the delay. */
  private List<Location> late(List<CallPath> paths) throws IOException {
    double[] row = survey.estimates().row(WaitStates.DELAY, paths);
    Map<Integer, Double> byLocation = new TreeMap<>();
    for (int id = 0; id < row.length; id++) {
      if (row[id] != 0) {
        byLocation.put(id, row[id]);
      }
    }
    return mostOf(byLocation).stream().map(survey.file().locations()::get).toList();
  }

  /** The keys that have most of the delay, in ascending order. */
  static List<Integer> mostOf(Map<Integer, Double> delays) {
    double all = delays.values().stream().mapToDouble(Double::doubleValue).sum();
    List<Integer> late = new ArrayList<>();
    double named = 0;
    for (Map.Entry<Integer, Double> each :
        delays.entrySet().stream()
            .sorted(Collections.reverseOrder(Map.Entry.comparingByValue()))
            .toList()) {
      // A rank that is late about as often as those before it belongs with them.
      if (named < NAMED_SHARE * all || each.getValue() > named / late.size() / 2) {
        late.add(each.getKey());
        named += each.getValue();
      }
    }
    Collections.sort(late);
    return late;
  }

  private Finding finding(List<CallPath> paths, List<Location> late, double saving)
      throws IOException {
    double delay = sum(delays, paths);
    CallPath measured = Collections.max(paths, Comparator.comparingDouble(delays::own));
    CallPath culprit = narrowed(measured, late, delay);
    CallPath method = Blame.responsible(culprit);
    String where = Blame.place(culprit) + caller(method) + " on " + who(late);
    String amount = Findings.amount(survey.metric(), saving);
    Wording text =
        Sleeping.is(measured.region())
            ? Wording.of(
                "Ranks wait for a sleep in %s. The mean rank loses about %s to it."
                    .formatted(where, amount))
            : mayBeEqualWork(paths, late)
                ? Wording.of(
                        "Ranks wait for %s. It takes only a little longer there, and may be the same work running slower."
                            .formatted(where))
                    .withRemedy("Equal times would save at most %s.".formatted(amount))
                : Wording.of("Ranks wait for extra work in %s.".formatted(where))
                    .withRemedy("Sharing it evenly would save about %s.".formatted(amount));
    return new Finding(Finding.Kind.WAIT_CAUSE, text, Optional.of(method), late, saving, saving);
  }

  /** Whether the delay is within the jitter of equal work, and no visits show that it is more. */
  private boolean mayBeEqualWork(List<CallPath> measured, List<Location> late) throws IOException {
    double mean =
        sum(survey.totals(), measured.stream().flatMap(WaitCause::withInferred).toList()) / ranks;
    double longer = sum(delays, measured) / mean;
    if (longer >= Gains.JITTER) {
      return false;
    }
    Optional<Metric> metric = ReportMetrics.visits(survey.file());
    if (metric.isEmpty()) {
      return true;
    }
    double[] visits = Imbalance.rowOf(survey.file(), metric.get(), measured);
    return excess(visits, late) <= longer / 2 * Arrays.stream(visits).sum() / ranks;
  }

  /** Names the caller of a measured method that has others too. */
  String caller(CallPath method) {
    Optional<CodeRegion> caller = method.parent().map(CallPath::region);
    boolean hasOthers =
        survey.scope().paths().stream()
            .filter(path -> path.region().id() == method.region().id())
            .anyMatch(path -> !path.parent().map(CallPath::region).equals(caller));
    return hasOthers && caller.isPresent() && !InferredRegions.is(method.region())
        ? ", called from " + caller.get().name() + ","
        : "";
  }

  private String who(List<Location> late) {
    if (late.stream().anyMatch(each -> Processes.held(each.group()) > 1)) {
      return "some ranks, which this file holds in a sum";
    }
    return late.size() == ranks
        ? "one rank after another"
        : RankList.phrase(late.stream().mapToInt(each -> each.group().rank()).sorted().toArray());
  }

  /**
   * The inferred callee that the late ranks have that much more of, or without which too little
   * time would be left to explain the delay.
   */
  CallPath narrowed(CallPath path, List<Location> late, double delay) throws IOException {
    double all = sum(survey.totals(), withInferred(path).toList());
    for (CallPath callee : path.children()) {
      if (InferredRegions.is(callee.region())) {
        List<CallPath> below = withInferred(callee).toList();
        double seconds = sum(survey.totals(), below);
        if (seconds >= INFERRED_SHARE * delay
            && (all - seconds < (1 - INFERRED_SHARE) * delay
                || excess(Imbalance.rowOf(survey.file(), survey.metric(), below), late)
                    >= INFERRED_SHARE * delay)) {
          return narrowed(callee, late, delay);
        }
      }
    }
    return path;
  }

  /** How much more the mean late rank has than the mean of all. */
  private double excess(double[] row, List<Location> late) {
    double ofLate = late.stream().mapToDouble(each -> row[each.id()]).sum();
    return ofLate / late.stream().mapToDouble(each -> Processes.held(each.group())).sum()
        - Arrays.stream(row).sum() / ranks;
  }

  private static Stream<CallPath> withInferred(CallPath path) {
    return Stream.concat(
        Stream.of(path),
        path.children().stream()
            .filter(callee -> InferredRegions.is(callee.region()))
            .flatMap(WaitCause::withInferred));
  }

  private double sum(MetricDef estimate, List<CallPath> paths) throws IOException {
    return sum(survey.estimates().of(estimate), paths);
  }

  private static double sum(Totals totals, List<CallPath> paths) {
    return paths.stream().mapToDouble(totals::own).sum();
  }
}
