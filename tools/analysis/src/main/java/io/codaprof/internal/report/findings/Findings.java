package io.codaprof.internal.report.findings;

import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.Inconsistency;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.RegionWork;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import io.codaprof.internal.report.TracedWaits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws conclusions from a survey, and ranks them by what the run could gain. */
public final class Findings {
  /** A cause explains a late rank if it accounts for this part of the delay. */
  private static final double EXPLAINS = 0.5;

  private Findings() {}

  public static List<Finding> of(Survey survey) throws IOException {
    try (TracedWaits traced = TracedWaits.open(survey.file(), survey.scope())) {
      return of(survey, traced);
    }
  }

  /** Only what the analysis of the run's trace shows: the causes, then the waiting. */
  public static List<Finding> fromTrace(Survey survey, TracedWaits traced) throws IOException {
    TracedFindings exact = new TracedFindings(survey, traced, new Gains(survey));
    return Stream.concat(exact.causes().stream(), exact.waitStates().stream()).toList();
  }

  public static List<Finding> of(Survey survey, TracedWaits traced) throws IOException {
    Optional<String> inconsistent = Inconsistency.notice(survey.file(), survey.metric());
    if (inconsistent.isPresent()) {
      return Stream.concat(inconsistent.stream(), Caveats.unsupported(survey.file()).stream())
          .map(Finding::caveat)
          .toList();
    }
    List<PathGroup> regions = survey.regions();
    List<Finding> found = new ArrayList<>();
    List<Finding> causes = new ArrayList<>();
    // The causes of time are no causes of a difference, and values of both signs have no shares.
    if (ReportMetrics.areDifferences(survey.file())
        || !(Double.isFinite(survey.totals().share(0)) || survey.totals().isLowerBound())) {
      return List.copyOf(Caveats.in(survey, regions, traced));
    }
    if (ReportMetrics.isTime(survey.metric()) && Analysed.is(survey.file())) {
      // The other findings need what only a profile holds.
      causes.addAll(fromTrace(survey, traced));
      found.addAll(causes);
    } else if (ReportMetrics.isTime(survey.metric())) {
      Gains gains = new Gains(survey);
      List<RegionWork> costliest = gains.keepsAll() ? List.of() : RegionWork.of(survey);
      causes.addAll(causes(survey, costliest, gains));
      found.addAll(causes);
      found.addAll(UnevenWork.in(survey, costliest, gains, causes));
      TracedFindings exact = traced.exist() ? new TracedFindings(survey, traced, gains) : null;
      for (Finding cause :
          exact != null ? exact.causes() : estimatedDelays(survey, costliest, gains)) {
        found.removeIf(other -> WaitCause.covers(cause, other));
        if (exact == null && causes.stream().anyMatch(other -> WaitCause.repeats(cause, other))) {
          continue;
        }
        found.add(cause);
        causes.add(cause);
      }
      found.addAll(SlowMpjCalls.in(survey, regions, gains, causes));
      add(OutlierRanks.in(survey, gains), found);
      List<Finding> explaining = gains.keepsAll() ? causes : withImbalances(causes, found);
      add(IdleWorkers.in(survey, gains, explaining), found);
      Optional<Finding> startup = LongStartup.in(survey);
      if (gains.keepsAll()) {
        add(startup, found);
      }
      found.sort(Comparator.comparingDouble(Finding::gain).reversed());
      causes.forEach(cause -> putBeforeItsSymptoms(cause, found));
      // These name no remedy, so they follow those that do.
      if (exact != null) {
        found.addAll(exact.waitStates());
      }
      add(MuchWaiting.in(survey, regions, gains, explaining, traced), found);
      if (!gains.keepsAll()) {
        // No change to the program saves it, so it must not hide what one would.
        add(startup, found);
      }
    } else {
      found.addAll(UnevenWork.in(survey, List.of(), new Gains(survey), List.of()));
    }
    if (survey.hasUnevenPauses()) {
      found.removeIf(finding -> finding.kind().comparesRanks());
    }
    List<Finding> leading =
        Estimates.areIn(survey.file())
            ? found.stream()
                .filter(it -> it.gain() > 0 && it.kind() != Finding.Kind.STARTUP)
                .toList()
            : List.of();
    int afterCauses =
        Stream.concat(causes.stream(), leading.stream()).mapToInt(found::indexOf).max().orElse(-1)
            + 1;
    survey.costliestWork().stream()
        .findFirst()
        .filter(region -> region.own(survey.work()) > 0)
        .ifPresent(region -> found.add(afterCauses, costliest(survey, region)));
    found.addAll(Caveats.in(survey, regions, traced));
    return List.copyOf(found);
  }

  /** Uneven work explains why its peers idle and wait, as a cause does. */
  private static List<Finding> withImbalances(List<Finding> causes, List<Finding> found) {
    List<Finding> all = new ArrayList<>(causes);
    for (Finding each : found) {
      if (each.kind() == Finding.Kind.RANK_IMBALANCE
          || each.kind() == Finding.Kind.THREAD_IMBALANCE) {
        all.add(each);
      }
    }
    return all;
  }

  /** Why ranks wait for each other, if no analysis of a trace tells. */
  private static List<Finding> estimatedDelays(
      Survey survey, List<RegionWork> costliest, Gains gains) throws IOException {
    Optional<Finding> waitCause = WaitCause.in(survey, gains);
    Optional<Finding> found =
        RanksInTurn.in(survey, costliest, waitCause)
            .filter(it -> gains.isLarge(it.gain()))
            .or(() -> waitCause);
    return (found.isPresent() || gains.keepsAll() ? found : RanksInTurn.backAndForth(survey, gains))
        .stream().toList();
  }

  private static List<Finding> causes(Survey survey, List<RegionWork> costliest, Gains gains)
      throws IOException {
    List<Finding> causes = new ArrayList<>();
    add(GarbageCollection.in(survey, gains), causes);
    add(LockContention.in(survey, gains), causes);
    add(Serialization.in(survey, gains), causes);
    add(ChildProcessWait.in(survey, gains), causes);
    add(InterpretedCode.in(survey, gains), causes);
    TinyMessages tiny = new TinyMessages(survey);
    add(tiny.pointToPoint(), causes);
    add(BusyMaster.in(survey), causes);
    if (!gains.keepsAll()) {
      add(SerialSection.in(survey, costliest, gains), causes);
      causes.addAll(ioAndJdk(survey, costliest, gains));
      add(ThreadStarts.in(survey, gains), causes);
      if (gains.isLarge(survey.value(Activity.WAITING))) {
        add(Sleeping.in(survey), causes);
      }
      if (gains.isLarge(survey.value(Activity.MPI))) {
        add(tiny.collectives(), causes);
        add(ManyBarriers.in(survey), causes);
      }
      add(SlowNode.in(survey, costliest), causes);
    }
    causes.removeIf(cause -> !gains.isLarge(cause.gain()));
    if (!gains.keepsAll()) {
      // One among many workers costs little, however slow it is.
      add(SlowWorker.in(survey).filter(it -> gains.isNotable(it.gain())), causes);
      add(TooManyThreads.in(survey, costliest, gains, causes), causes);
    }
    return causes;
  }

  /** Each method reference costs a cold JVM some time to link. */
  private static void add(Optional<Finding> found, List<Finding> all) {
    if (found.isPresent()) {
      all.add(found.get());
    }
  }

  /** Two causes at one place would count its time twice, so they make one finding. */
  private static List<Finding> ioAndJdk(Survey survey, List<RegionWork> costliest, Gains gains)
      throws IOException {
    List<Finding> found = new ArrayList<>();
    add(SmallIo.in(survey, costliest, gains), found);
    add(JdkCalls.in(survey, gains), found);
    Finding serial = SerialIo.in(survey).orElse(null);
    if (serial == null || !gains.isLarge(serial.gain())) {
      return found;
    }
    for (Finding other : List.copyOf(found)) {
      if (other.path().equals(serial.path())) {
        String facts =
            other.kind() == Finding.Kind.SMALL_IO
                ? "Its calls are also many and short."
                : "Its calls keep the CPU busy with text.";
        serial = serial.followedBy(Wording.of(facts).withRemedy(other.wording().remedy()));
        found.remove(other);
      }
    }
    found.add(0, serial);
    return found;
  }

  /** A finding that says why a rank is late comes before those that only say that it is. */
  private static void putBeforeItsSymptoms(Finding cause, List<Finding> found) {
    if (cause.kind() == Finding.Kind.SLOW_RANK || cause.kind() == Finding.Kind.SLOW_NODE) {
      // It rests on the same times, so the two savings would seem to add up.
      found.removeIf(
          each ->
              each.kind() == Finding.Kind.RANK_IMBALANCE
                  && each.gain() <= cause.gain()
                  && ranksOf(cause).containsAll(ranksOf(each)));
    }
    int at = found.indexOf(cause);
    for (int i = 0; i < at && !isLateness(cause); i++) {
      Finding other = found.get(i);
      if (isLateness(other)
          && ranksOf(other).equals(ranksOf(cause))
          && cause.gain() >= EXPLAINS * other.gain()) {
        found.add(i, found.remove(at));
        // That one's remedy, even shares, does not fit the cause.
        found.removeIf(
            each ->
                each.kind() == Finding.Kind.RANK_IMBALANCE && ranksOf(each).equals(ranksOf(cause)));
        return;
      }
    }
  }

  private static boolean isLateness(Finding finding) {
    return finding.kind() == Finding.Kind.WAIT_CAUSE
        || finding.kind() == Finding.Kind.RANK_IMBALANCE;
  }

  private static Set<Integer> ranksOf(Finding finding) {
    return finding.locations().stream().map(at -> at.group().rank()).collect(Collectors.toSet());
  }

  /** Seconds in a unit that leaves them some digits. */
  static String shortTime(double seconds) {
    if (seconds >= 1) {
      return NumberText.seconds(seconds);
    }
    return seconds >= 1e-3
        ? NumberText.ratio(seconds * 1e3) + " ms"
        : NumberText.ratio(seconds * 1e6) + " microseconds";
  }

  /** A value with its unit. */
  public static String amount(Metric metric, double value) {
    boolean whole =
        metric.kind() == Metric.Kind.INTEGER_SUM
            || (ReportMetrics.mayBeCount(metric) && value == Math.rint(value));
    String number = whole ? NumberText.count(value) : NumberText.real(value);
    return switch (metric.unit()) {
      case "sec" -> number + " s";
      case "", "occ", "#" -> number;
      default -> number + " " + metric.unit();
    };
  }

  private static Finding costliest(Survey survey, PathGroup region) {
    Totals totals = survey.totals();
    double own = region.own(survey.work());
    String amount = (region.ownInferred(totals) > 0 ? "about " : "") + amount(survey.metric(), own);
    String text =
        totals.isLowerBound()
            ? "%s has the most counted visits: at least %s.".formatted(region.name(), amount)
            : "%s costs most: %s, or %s of the total."
                .formatted(region.name(), amount, NumberText.percent(totals.share(own)));
    double seconds = ReportMetrics.isTime(survey.metric()) ? own : Double.NaN;
    return new Finding(
        Finding.Kind.COSTLIEST_REGION, Wording.of(text), region.largest(totals), seconds, 0);
  }
}
