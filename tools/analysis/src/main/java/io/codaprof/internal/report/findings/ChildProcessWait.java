package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.report.Survey;
import java.io.IOException;
import java.util.Optional;

/** Threads that wait for a child process to end, or to read or write. */
final class ChildProcessWait {
  private ChildProcessWait() {}

  static Optional<Finding> in(Survey survey, Gains gains) throws IOException {
    Blame blame =
        new Blame(survey, path -> waitsForChild(path.region()) ? survey.totals().own(path) : 0);
    if (!gains.isLarge(blame.total())) {
      return Optional.empty();
    }
    Wording text =
        Wording.of(
                "Child process: threads wait for one for about %s in all, in %s. Its work is not in this profile."
                    .formatted(NumberText.seconds(blame.total()), blame.methods()))
            .withRemedy("Profile that program, or do other work while it runs.");
    return Optional.of(
        new Finding(
            Finding.Kind.CHILD_PROCESS,
            text,
            blame.path(),
            blame.total(),
            gains.ofWait(blame.paths(), blame.total())));
  }

  private static boolean waitsForChild(CodeRegion region) {
    return InferredRegions.hasCause(region, Inferred.Cause.CHILD_PROCESS)
        || (region.name().equals("Process.waitFor") && Activity.of(region) == Activity.WAITING);
  }
}
