package io.codaprof.internal.report.findings;

import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.Survey;
import java.util.Optional;

/** A run that is too short to show much but the start of MPJ and the loading of classes. */
final class LongStartup {
  private static final double LONG = 0.2;

  private LongStartup() {}

  static Optional<Finding> in(Survey survey) {
    double seconds = survey.value(Activity.STARTUP);
    double ofInitialThreads = Math.min(seconds, survey.overRanks(RankLoad::startup));
    double share = ofInitialThreads / survey.overRanks(RankLoad::wall);
    if (!(share >= LONG)) {
      return Optional.empty();
    }
    Wording text =
        Wording.of("Start-up takes %s of the wall time.".formatted(NumberText.percent(share)))
            .withRemedy("It does not grow with the problem, so profile a longer run.");
    return Optional.of(
        new Finding(
            Finding.Kind.STARTUP, text, seconds, ofInitialThreads / survey.threads().rankCount()));
  }
}
