package io.codaprof.internal.report.findings;

import io.codaprof.analysis.Metric;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Draws conclusions from a survey, and ranks them by what the run could gain. */
public final class Findings {
  private Findings() {}

  public static List<Finding> of(Survey survey) throws IOException {
    List<PathGroup> regions = survey.regions();
    List<Finding> found = new ArrayList<>();
    List<Finding> causes = new ArrayList<>();
    if (ReportMetrics.isTime(survey.metric())) {
      Gains gains = new Gains(survey);
      GarbageCollection.in(survey).ifPresent(causes::add);
      LockContention.in(survey, gains).ifPresent(causes::add);
      Serialization.in(survey, gains).ifPresent(causes::add);
      ChildProcesses.in(survey, gains).ifPresent(causes::add);
      InterpretedCode.in(survey, gains).ifPresent(causes::add);
      TinyMessages.in(survey).ifPresent(causes::add);
      BusyMaster.in(survey).ifPresent(causes::add);
      causes.removeIf(cause -> !gains.isLarge(cause.gain()));
      found.addAll(causes);
      found.addAll(SlowMpjCalls.in(survey, regions, gains, causes));
      found.addAll(UnevenWork.in(survey, gains));
      Optional<Finding> waitCause = WaitCause.in(survey, gains);
      if (waitCause.isPresent()) {
        found.removeIf(other -> WaitCause.covers(waitCause.get(), other));
        found.add(waitCause.get());
        causes.add(waitCause.get());
      }
      OutlierRanks.in(survey).ifPresent(found::add);
      IdleWorkers.in(survey, gains, causes).ifPresent(found::add);
      LongStartup.in(survey).ifPresent(found::add);
      found.sort(Comparator.comparingDouble(Finding::gain).reversed());
      // It names no remedy, so it follows those that do.
      MuchWaiting.in(survey, regions, gains, causes).ifPresent(found::add);
    } else if (Double.isFinite(survey.totals().share(0)) || survey.totals().isLowerBound()) {
      found.addAll(UnevenWork.in(survey, new Gains(survey)));
    }
    int afterCauses = causes.stream().mapToInt(found::indexOf).max().orElse(-1) + 1;
    survey.costliestWork().stream()
        .findFirst()
        .ifPresent(region -> found.add(afterCauses, costliest(survey, region)));
    found.addAll(Caveats.in(survey, regions));
    return List.copyOf(found);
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
    return new Finding(Finding.Kind.COSTLIEST_REGION, text, region.largest(totals), seconds, 0);
  }
}
