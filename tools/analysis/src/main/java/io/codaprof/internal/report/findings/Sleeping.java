package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.RegionWork;
import io.codaprof.internal.report.Survey;
import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Initial threads that sleep, as between two polls, while the run has nothing else to wait for. */
final class Sleeping {
  private Sleeping() {}

  static boolean is(CodeRegion region) {
    return (region.name().equals("Thread.sleep") || region.name().equals("TimeUnit.sleep"))
        && Activity.of(region) == Activity.WAITING;
  }

  static Optional<Finding> in(Survey survey) throws IOException {
    Set<CallPath> sleeps = new HashSet<>();
    for (CallPath path : survey.scope().paths()) {
      // Timers and idle workers sleep by design.
      if (is(path.region()) && RegionWork.isOfInitialThread(path)) {
        sleeps.add(path);
      }
    }
    if (sleeps.isEmpty()) {
      return Optional.empty();
    }
    Blame blame = new Blame(survey, path -> sleeps.contains(path) ? survey.totals().own(path) : 0);
    // To sleep until a rank or a thread has done its work costs nothing.
    double longest = 0;
    double mostWork = 0;
    for (RankLoad rank : survey.ranks()) {
      longest = Math.max(longest, rank.running());
      mostWork = Math.max(mostWork, rank.time(Activity.COMPUTATION) + rank.time(Activity.IO));
    }
    double gain =
        Math.min(blame.total() * survey.largestThreadShare(blame.paths()), longest - mostWork);
    if (!(gain > 0)) {
      return Optional.empty();
    }
    Wording text =
        Wording.of(
                "Sleeping: main threads sleep for %s in all, in %s."
                    .formatted(NumberText.seconds(blame.total()), blame.methods()))
            .withRemedy(
                "Sleeping less, or waiting with a blocking call instead of polling, would save up to %s."
                    .formatted(NumberText.seconds(gain)));
    return Optional.of(new Finding(Finding.Kind.SLEEP, text, blame.path(), blame.total(), gain));
  }
}
