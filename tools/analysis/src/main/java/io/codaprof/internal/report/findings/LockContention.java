package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;

/** Threads that queue for monitors and locks, be they the program's, a library's or the JDK's. */
final class LockContention {
  private static final Pattern MEASURED = Pattern.compile("synchronized|(Stamped)?Lock\\.\\w+");

  /** A lock whose takers stood still for less than this part of their time in it was free. */
  private static final double CONTENDED = 0.1;

  private LockContention() {}

  static Optional<Finding> in(Survey survey, Gains gains) throws IOException {
    if (survey.threads().total() == 1) {
      return Optional.empty();
    }
    Totals time = survey.totals();
    Totals blocked = survey.estimates().of(Inferred.BLOCKED_TIME);
    Totals waiting = survey.estimates().of(Inferred.WAITING_TIME);
    Totals cpu = survey.estimates().of(Inferred.CPU_TIME);
    Blame blame =
        new Blame(
            survey,
            path -> {
              CodeRegion region = path.region();
              Activity activity = survey.activity(path);
              if (InferredRegions.hasCause(region, Inferred.Cause.LOCK)) {
                return time.own(path);
              }
              if (activity == Activity.WAITING && MEASURED.matcher(region.name()).matches()) {
                boolean free = blocked.own(path) + waiting.own(path) < CONTENDED * cpu.own(path);
                return free ? 0 : time.own(path);
              }
              return activity.isWork() ? blocked.own(path) : 0;
            });
    if (!gains.isLarge(blame.total())) {
      return Optional.empty();
    }
    double gain = gains.ofWait(blame.paths(), blame.total());
    // Threads that no longer queue need cores. Where none is spare, the lock is still worth naming.
    double spare = gains.spareTime(survey.value(Activity.COMPUTATION));
    if (survey.scope().isWhole() && gains.isLarge(spare)) {
      gain = Math.min(gain, spare);
    }
    Wording text =
        Wording.of(
                "Lock contention: threads queue for about %s in all, at a lock in %s."
                    .formatted(NumberText.seconds(blame.total()), blame.methods()))
            .withRemedy("Do less while holding it, or give each thread its own data.");
    return Optional.of(
        new Finding(Finding.Kind.LOCK_CONTENTION, text, blame.path(), blame.total(), gain));
  }
}
