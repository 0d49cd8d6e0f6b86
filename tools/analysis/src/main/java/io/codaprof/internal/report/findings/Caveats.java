package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.Standout;
import io.codaprof.internal.report.ClusterLocation;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.PausedRanks;
import io.codaprof.internal.report.RegionMarks;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import io.codaprof.internal.report.TracedWaits;
import io.codaprof.internal.report.WithoutAgent;
import io.codaprof.internal.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The limits of the measurement or the file. */
final class Caveats {
  private final Survey survey;
  private final Totals totals;
  private final List<PathGroup> regions;
  private final List<Finding> found = new ArrayList<>();

  private Caveats(Survey survey, List<PathGroup> regions) {
    this.survey = survey;
    this.regions = regions;
    totals = survey.totals();
  }

  static List<Finding> in(Survey survey, List<PathGroup> regions, TracedWaits traced) {
    Caveats caveats = new Caveats(survey, regions);
    caveats.collect(traced);
    return caveats.found;
  }

  private void collect(TracedWaits traced) {
    boolean stacks = Estimates.haveStacks(survey.file());
    PausedRanks.notice(survey.file()).ifPresent(this::caveat);
    traced.advice().ifPresent(this::caveat);
    if (WithoutAgent.is(survey.file())) {
      caveat(WithoutAgent.notice(survey.file()));
    } else if (Estimates.areIn(survey.file()) && !stacks) {
      caveat(
          "The native sampler did not run, so work in throttled, filtered and JDK methods counts for their measured callers.");
    }
    if (!traced.exist()) {
      AwaitedRanks.whyMissing(survey).ifPresent(this::caveat);
    } else if (!Analysed.is(survey.file())) {
      traced.attribute(Analysed.LACKS).ifPresent(this::caveat);
    }
    String strategy = survey.file().attributes().getOrDefault(Attributes.AGGREGATION, "");
    if ((strategy.equals("sum") || strategy.equals("callpath"))
        && survey.file().locations().stream()
            .anyMatch(each -> each.threads() > Processes.held(each.group()))) {
      boolean recorded =
          survey.file().groups().stream()
              .anyMatch(each -> !Standout.in(each.attributes()).isEmpty());
      caveat(
          "Aggregation "
              + strategy
              + (recorded
                  ? " hides uneven threads, but for the few that stand out most."
                  : " hides uneven threads; key and set show them."));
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
                .formatted(Findings.amount(survey.metric(), group.own(totals))));
      }
      if (SpecialRegions.isEntityOverflow(group.region())) {
        caveat(
            "Too many entities: ENTITY_OVERFLOW holds %s. Use coarser attributes, or raise %s."
                .formatted(
                    Findings.amount(survey.metric(), group.withCallees(totals)),
                    Setting.MAX_ENTITIES.variable()));
      }
    }
    list(
        stacks
            ? "Throttled, so that their later calls are inferred from samples"
            : "Throttled, so that their callers hold some of their time",
        marked(RegionMarks::isThrottled));
    list(
        Estimates.areIn(survey.file())
            ? "Counted, so that their visits are exact and their times are estimates"
            : "Counted, so that their visits are exact and their callers hold most of their time",
        marked(region -> RegionMarks.isCounted(region) && !RegionMarks.hasInexactVisits(region)));
    list("Sampled, so that their times are estimates", marked(RegionMarks::isSampled));
    unsupported(survey.file()).ifPresent(this::caveat);
  }

  static Optional<String> unsupported(CubeFile file) {
    List<String> names = ReportMetrics.unsupported(file).stream().map(Metric::name).toList();
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of("Metrics that Coda cannot evaluate: " + ShortNames.some(names) + ".");
  }

  private List<String> marked(Predicate<CodeRegion> mark) {
    return regions.stream()
        .filter(group -> mark.test(group.region()))
        .map(PathGroup::name)
        .toList();
  }

  private void list(String what, List<String> names) {
    if (!names.isEmpty()) {
      caveat(what + ": " + ShortNames.some(names) + ".");
    }
  }

  private void caveat(String text) {
    found.add(Finding.caveat(text));
  }
}
