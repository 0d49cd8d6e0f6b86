package io.codaprof.internal.report.findings;

import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.report.Survey;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Threads that are made anew for each piece of work. Only samples see what that costs. */
final class ThreadStarts {
  private static final Set<String> METHODS =
      Set.of("java.lang.Thread.start", "java.lang.Thread.<init>");

  /** A new pool starts its threads in these, and samples do not look into the JDK. */
  private static final Pattern SUBMITS =
      Pattern.compile("java\\.util\\.concurrent\\.\\w*(Executor|Pool)[\\w$]*\\.(submit|execute)");

  /** Submitting that takes longer than this for each thread does more than start them. */
  private static final double MOST_SECONDS_EACH = 2e-3;

  /** A team that is started once has fewer threads than this in each rank. */
  private static final long MANY = 500;

  private ThreadStarts() {}

  static Optional<Finding> in(Survey survey, Gains gains) throws IOException {
    if (survey.threads().total() < MANY * survey.threads().rankCount()) {
      return Optional.empty();
    }
    Blame direct =
        new Blame(
            survey, path -> METHODS.contains(path.region().name()) ? survey.work().own(path) : 0);
    Blame pools =
        new Blame(
            survey,
            path -> SUBMITS.matcher(path.region().name()).matches() ? survey.work().own(path) : 0);
    boolean pooled =
        pools.total() > direct.total()
            && pools.total() <= MOST_SECONDS_EACH * (double) survey.threads().total();
    Blame blame = pooled ? pools : direct;
    if (!gains.isLarge(blame.total())) {
      return Optional.empty();
    }
    Wording text =
        Wording.of(
                "New threads: %s takes about %s in all, in %s, and the run has %s."
                    .formatted(
                        pooled
                            ? "submitting tasks, which starts a pool's threads,"
                            : "starting them",
                        NumberText.seconds(blame.total()),
                        blame.methods(),
                        NumberText.count(survey.threads().total(), "thread")))
            .withRemedy(
                pooled
                    ? "Make one pool of a fixed size, and keep it for the whole run."
                    : "Reuse them, as a fixed thread pool does.");
    return Optional.of(
        new Finding(
            Finding.Kind.THREAD_STARTS,
            text,
            blame.path(),
            blame.total(),
            gains.of(blame.paths(), blame.total())));
  }
}
