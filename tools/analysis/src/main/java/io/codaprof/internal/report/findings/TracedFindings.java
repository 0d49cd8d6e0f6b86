package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.Location;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.analysis.Instance;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.analysis.WaitKind;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import io.codaprof.internal.report.TracedWaits;
import io.codaprof.internal.snapshot.RankList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** The waiting that a trace shows, and the delays that cause it. */
final class TracedFindings {
  private static final int MOST_CAUSES = 3;

  /** In a pipeline, no rank has more than so many times the mean of the work. */
  private static final double EVEN = 1.25;

  /** With this part of its costs from extra CPU time, a delay is more than a lack of cores. */
  private static final double EXTRA_WORK = 0.2;

  private final Survey survey;
  private final TracedWaits traced;
  private final Gains gains;
  private final double ranks;
  private final Totals time;
  private final Totals costs;

  TracedFindings(Survey survey, TracedWaits traced, Gains gains) throws IOException {
    this.survey = survey;
    this.traced = traced;
    this.gains = gains;
    ranks = survey.threads().rankCount();
    time = traced.of(List.of(MetricDef.TIME));
    costs = traced.of(WaitKind.allCosts());
  }

  /** The call paths whose delays cost most, the costliest first. */
  List<Finding> causes() throws IOException {
    Totals imbalance = traced.of(List.of(Analysed.CRITICAL_IMBALANCE));
    List<Finding> found = new ArrayList<>();
    for (List<CallPath> paths : WaitCause.suspects(survey, costs)) {
      double mean = sum(time, paths) / ranks;
      // Waiting beside the critical path costs the run nothing. That path leaves a thread which
      // waits for others, so it cannot vouch for such a wait.
      double saving =
          Activity.of(paths.get(0).region()) == Activity.WAITING
              ? sum(costs, paths) / ranks
              : Math.min(sum(costs, paths) / ranks, sum(imbalance, paths));
      saving -= mean * gains.dilution();
      if (gains.isDelay(saving, mean) && !TracedWaits.isOwnWork(paths.get(0))) {
        found.add(cause(paths, saving));
      }
    }
    found.sort(Comparator.comparingDouble(Finding::gain).reversed());
    return found.stream().limit(MOST_CAUSES).toList();
  }

  /** A finding for each kind of waiting that takes much of the run, the longest first. */
  List<Finding> waitStates() throws IOException {
    List<Finding> found = new ArrayList<>();
    for (WaitKind kind : WaitKind.values()) {
      Totals waiting = traced.of(List.of(kind.waiting()));
      if (gains.isLargeShare(waiting.whole() / ranks)) {
        found.add(waitState(kind, waiting));
      }
    }
    found.sort(Comparator.comparingDouble(Finding::seconds).reversed());
    return found;
  }

  private Finding waitState(WaitKind kind, Totals waiting) {
    CallPath call = Collections.max(survey.scope().paths(), byOwn(waiting));
    Optional<Instance> worst =
        traced.worst(kind.waiting().name(), List.of(call)).map(Analysed.Worst::instance);
    String text =
        "%s: ranks wait %s %s, most of all in %s.%s"
            .formatted(
                kind.title(),
                NumberText.seconds(waiting.whole()),
                kind.reason(),
                Blame.place(call),
                worst.map(TracedFindings::longest).orElse(""));
    List<Location> where = locations(worst.stream().map(Instance::rank).toList());
    return new Finding(
        Finding.Kind.WAIT_STATE,
        Wording.of(text),
        Optional.of(call),
        where,
        waiting.whole(),
        0,
        worst);
  }

  private Finding cause(List<CallPath> paths, double saving) throws IOException {
    double cost = sum(costs, paths);
    List<Integer> late = WaitCause.mostOf(traced.byRank(WaitKind.allCosts(), paths));
    List<Location> where = locations(late);
    CallPath measured = Collections.max(paths, byOwn(costs));
    Optional<Instance> worst = traced.worst(Analysed.DELAY, paths).map(Analysed.Worst::instance);
    String evidence =
        "In the trace it causes %s of waiting, %s of that handed on, and has %s of the critical path.%s"
            .formatted(
                NumberText.seconds(cost),
                NumberText.percent(sum(traced.of(WaitKind.allLongTermCosts()), paths) / cost),
                NumberText.seconds(sum(traced.of(List.of(Predicted.CRITICAL_PATH)), paths)),
                worst.map(TracedFindings::costliest).orElse(""));
    Optional<String> flow = traced.attribute(Analysed.PIPELINE);
    if (flow.isPresent() && isEvenMainWork(paths)) {
      boolean up = flow.get().equals("up");
      long last = survey.threads().rankCount() - 1;
      Wording text =
          Wording.of(
                  "Pipeline: the ranks have even work in %s, but do it in turn, from rank %d to rank %d."
                      .formatted(Blame.place(measured), up ? 0 : last, up ? last : 0))
              .withRemedy(
                  "Passing results on in smaller pieces would save up to %s."
                      .formatted(NumberText.seconds(saving)))
              .withFacts(evidence);
      return new Finding(
          Finding.Kind.PIPELINE, text, Optional.of(measured), List.of(), cost, saving, worst);
    }
    WaitCause sampled = new WaitCause(survey);
    CallPath culprit = where.isEmpty() ? measured : sampled.narrowed(measured, where, saving);
    CallPath method = Blame.responsible(culprit);
    boolean heldBack =
        sum(traced.of(List.of(Analysed.COSTS_OF_WORK)), paths) < EXTRA_WORK * cost
            && !where.isEmpty()
            && sampled.mayLackCores(paths, where, saving);
    double gain = heldBack ? 0 : sampled.withinCores(paths, saving);
    Wording text =
        Wording.of(
            "Ranks wait for extra %s in %s%s on %s."
                .formatted(
                    heldBack || !Activity.of(measured.region()).isWork() ? "time" : "work",
                    Blame.place(culprit),
                    sampled.caller(method),
                    late.size() == ranks
                        ? "one rank after another"
                        : RankList.phrase(late.stream().mapToInt(Integer::intValue).toArray())));
    if (heldBack) {
      text = text.withFacts("A lack of cores, or collections, may explain that.");
    } else if (Sleeping.is(measured.region())) {
      text =
          text.withFacts(
              "The mean rank loses about " + NumberText.seconds(saving) + " to that sleep.");
    } else {
      text =
          text.withRemedy(
              gain > 0
                  ? "Sharing it evenly would save about " + NumberText.seconds(gain) + "."
                  : "Sharing it evenly would save time only with more cores.");
    }
    return new Finding(
        Finding.Kind.WAIT_CAUSE,
        text.withFacts(evidence),
        Optional.of(method),
        where,
        gain,
        gain,
        worst);
  }

  /** Whether all ranks have about as much of this work, and it is not small beside any other. */
  private boolean isEvenMainWork(List<CallPath> paths) throws IOException {
    double all = sum(time, paths);
    SortedMap<Integer, Double> byRank = traced.byRank(List.of(MetricDef.TIME), paths);
    return Collections.max(byRank.values()) <= EVEN * all / ranks
        && survey.scope().paths().stream()
            .filter(path -> survey.activity(path).isWork())
            .allMatch(path -> time.own(path) <= EVEN * all);
  }

  /** The first location of each of these ranks that the file has in full. */
  private List<Location> locations(List<Integer> wanted) {
    Map<Integer, Location> first = new HashMap<>();
    for (Location location : survey.file().locations()) {
      if (Processes.held(location.group()) == 1) {
        first.putIfAbsent(location.group().rank(), location);
      }
    }
    return wanted.stream().flatMap(rank -> Optional.ofNullable(first.get(rank)).stream()).toList();
  }

  private static String longest(Instance wait) {
    return " The longest wait there is %s, on rank %d, %s into the trace."
        .formatted(
            Findings.shortTime(wait.seconds()), wait.rank(), NumberText.seconds(wait.from() / 1e9));
  }

  private static String costliest(Instance delay) {
    return " It is worst on rank %d, %s into the trace."
        .formatted(delay.rank(), NumberText.seconds(delay.from() / 1e9));
  }

  private static Comparator<CallPath> byOwn(Totals totals) {
    return Comparator.comparingDouble(totals::own);
  }

  private static double sum(Totals totals, List<CallPath> paths) {
    return paths.stream().mapToDouble(totals::own).sum();
  }
}
