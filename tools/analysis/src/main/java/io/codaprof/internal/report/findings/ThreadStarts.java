package io.codaprof.internal.report.findings;

import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.report.Survey;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** Threads that are made anew for each piece of work. Only samples see what that costs. */
final class ThreadStarts {
  private static final Set<String> METHODS =
      Set.of("java.lang.Thread.start", "java.lang.Thread.<init>");

  /** A team that is started once has fewer threads than this in each rank. */
  private static final long MANY = 500;

  private ThreadStarts() {}

  static Optional<Finding> in(Survey survey, Gains gains) throws IOException {
    if (survey.threads().total() < MANY * survey.threads().rankCount()) {
      return Optional.empty();
    }
    Blame blame =
        new Blame(
            survey, path -> METHODS.contains(path.region().name()) ? survey.work().own(path) : 0);
    if (!gains.isLarge(blame.total())) {
      return Optional.empty();
    }
    Wording text =
        Wording.of(
                "New threads: starting them takes about %s in all, in %s, and the run has %s."
                    .formatted(
                        NumberText.seconds(blame.total()),
                        blame.methods(),
                        NumberText.count(survey.threads().total(), "thread")))
            .withRemedy("Reuse them, as a fixed thread pool does.");
    return Optional.of(
        new Finding(
            Finding.Kind.THREAD_STARTS,
            text,
            blame.path(),
            blame.total(),
            gains.of(blame.paths(), blame.total())));
  }
}
