package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.WaitStates;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Barriers so many that the cost of each adds up. No table of messages counts them. */
final class ManyBarriers {
  private ManyBarriers() {}

  static Optional<Finding> in(Survey survey) throws IOException {
    // Ranks that are late would be waited for as long in the next call.
    Totals transfer = survey.estimates().of(WaitStates.TRANSFER);
    List<CallPath> paths = new ArrayList<>();
    for (CallPath path : survey.scope().paths()) {
      if (path.region().name().equals("MPI_Barrier") && transfer.own(path) > 0) {
        paths.add(path);
      }
    }
    if (paths.isEmpty()) {
      return Optional.empty();
    }
    double ranks = survey.threads().rankCount();
    Totals visits = Totals.visitsOf(survey.file(), survey.scope(), paths);
    PathGroup barriers = new PathGroup(paths, paths);
    Blame blame =
        new Blame(
            survey,
            path ->
                paths.contains(path)
                    ? Math.min(
                        transfer.own(path), TinyMessages.MOST_SECONDS_EACH * visits.own(path))
                    : 0);
    if (barriers.own(visits) < TinyMessages.MANY * ranks
        || !(blame.total() >= TinyMessages.COSTLY * survey.overRanks(RankLoad::running))) {
      return Optional.empty();
    }
    Wording text =
        Wording.of(
                "Many barriers: %s%s calls take about %s in all, without the waiting for late ranks, in %s."
                    .formatted(
                        barriers.hasInexactVisits() ? "at least " : "",
                        NumberText.count(barriers.own(visits)),
                        NumberText.seconds(blame.total()),
                        blame.methods()))
            .withRemedy("Remove those that are not needed: a receive waits for its data anyway.");
    return Optional.of(
        new Finding(
            Finding.Kind.TINY_MESSAGES, text, blame.path(), blame.total(), blame.total() / ranks));
  }
}
