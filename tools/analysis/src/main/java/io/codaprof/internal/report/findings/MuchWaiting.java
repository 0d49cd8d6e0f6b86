package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Time in MPI and in waits that no cause explains. */
final class MuchWaiting {
  private MuchWaiting() {}

  static Optional<Finding> in(
      Survey survey, List<PathGroup> regions, Gains gains, List<Finding> causes)
      throws IOException {
    Totals totals = survey.totals();
    double blocked = survey.value(Activity.MPI) + survey.value(Activity.WAITING);
    double ranks = survey.threads().rankCount();
    // To wait for threads that keep the cores busy costs nothing.
    double ofThreads = Math.min(survey.value(Activity.WAITING) / ranks, gains.ofFreeCores());
    double gain = survey.value(Activity.MPI) / ranks + (ofThreads > 0 ? ofThreads : 0);
    double explained = Gains.sum(causes);
    if (!gains.isNotable(gain - explained) || (!gains.keepsAll() && gain < 2 * explained)) {
      return Optional.empty();
    }
    for (PathGroup region : regions) {
      Activity activity = Activity.of(region.region());
      if ((activity == Activity.MPI || activity == Activity.WAITING) && region.own(totals) > 0) {
        CallPath path = region.largest(totals);
        boolean isCause = InferredRegions.cause(path.region()).isPresent();
        String text =
            "Threads spend %s of their time in MPI or waiting for others, most of all in %s."
                .formatted(
                    NumberText.percent(totals.share(blocked)),
                    isCause ? path.parent().orElse(path).region().name() : region.name());
        return Optional.of(
            new Finding(Finding.Kind.WAITING, text, path, blocked, gain - explained));
      }
    }
    return Optional.empty();
  }
}
