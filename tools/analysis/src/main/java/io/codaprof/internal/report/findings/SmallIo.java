package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.RegionWork;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads and writes so short and so many that the cost of each call adds up. */
final class SmallIo {
  static final String REMEDY = "Use larger pieces, and a buffered stream if there is none.";

  private static final long MANY = 1000;

  /** A call that takes longer than this has moved much data, or has waited for it. */
  private static final double MOST_SECONDS_EACH = 200e-6;

  private SmallIo() {}

  static Optional<Finding> in(Survey survey, List<RegionWork> regions, Gains gains)
      throws IOException {
    List<CallPath> paths = new ArrayList<>();
    for (RegionWork region : regions) {
      if (Activity.of(region.region().region()) == Activity.IO) {
        paths.addAll(region.region().paths());
      }
    }
    if (paths.isEmpty()) {
      return Optional.empty();
    }
    Totals visits = Totals.visitsOf(survey.file(), survey.scope(), paths);
    Totals work = survey.work();
    paths.removeIf(
        path ->
            !(visits.own(path) >= MANY && work.own(path) <= MOST_SECONDS_EACH * visits.own(path)));
    Set<CallPath> small = new HashSet<>(paths);
    Blame blame = new Blame(survey, path -> small.contains(path) ? work.own(path) : 0);
    if (blame.isEmpty()) {
      return Optional.empty();
    }
    PathGroup calls = new PathGroup(paths, paths);
    Wording text =
        Wording.of(
                "Many short I/O calls: %s%s take about %s in all, in %s."
                    .formatted(
                        calls.hasInexactVisits() ? "at least " : "",
                        NumberText.count(calls.own(visits)),
                        NumberText.seconds(blame.total()),
                        blame.methods()))
            .withRemedy(REMEDY);
    double gain =
        RegionWork.isOfInitialThread(blame.path())
            ? gains.of(paths, blame.total())
            : gains.ofWait(paths, blame.total());
    return Optional.of(new Finding(Finding.Kind.SMALL_IO, text, blame.path(), blame.total(), gain));
  }
}
