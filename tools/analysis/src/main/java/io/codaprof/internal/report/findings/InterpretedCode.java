package io.codaprof.internal.report.findings;

import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.report.JvmFacts;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import java.io.IOException;
import java.util.Optional;

/** A method that the JIT never compiles, or a run that ends before the JIT has done its work. */
final class InterpretedCode {
  /** The JIT takes on a method long before it has had this much time on a core. */
  private static final double LONG_CPU_SECONDS = 0.3;

  private static final double NEVER_COMPILED = 0.7;
  private static final double MOSTLY_WARM_UP = 0.4;

  private InterpretedCode() {}

  static Optional<Finding> in(Survey survey, Gains gains) throws IOException {
    Totals interpreted = survey.estimates().of(Inferred.INTERPRETED_TIME);
    if (!gains.isLarge(interpreted.whole())) {
      return Optional.empty();
    }
    Blame blame =
        new Blame(survey, path -> Math.min(survey.work().own(path), interpreted.own(path)));
    if (!gains.isLarge(blame.total())) {
      return Optional.empty();
    }
    Totals cpu = survey.estimates().of(Inferred.CPU_TIME);
    double jvms = JvmFacts.count(JvmFacts.in(survey.file()));
    PathGroup method = new PathGroup(blame.mainPaths(), blame.mainPaths());
    double share = method.own(interpreted) / method.own(survey.work());
    if (share >= NEVER_COMPILED && share * method.own(cpu) / jvms >= LONG_CPU_SECONDS) {
      Wording text =
          Wording.of(
                  "Not compiled: %s runs in the interpreter, for about %s in all."
                      .formatted(blame.methods(), NumberText.seconds(blame.total())))
              .withRemedy(
                  "The JIT leaves out methods of over 8,000 bytes: split it, or run with -XX:-DontCompileHugeMethods. If it is small, check the JVM's flags.");
      return Optional.of(
          new Finding(
              Finding.Kind.JIT,
              text,
              blame.path(),
              blame.total(),
              gains.of(blame.paths(), blame.total())));
    }
    share = blame.total() / survey.work().whole();
    if (share < MOSTLY_WARM_UP
        || share * new PathGroup(blame.paths(), blame.paths()).own(cpu) / jvms < LONG_CPU_SECONDS) {
      return Optional.empty();
    }
    Wording text =
        Wording.of(
                "Warm-up: about %s of the work (%s) runs in the interpreter, most of all in %s."
                    .formatted(
                        NumberText.percent(share),
                        NumberText.seconds(blame.total()),
                        blame.methods()))
            .withRemedy("Profile a longer run, or do more work in each JVM.");
    return Optional.of(
        new Finding(
            Finding.Kind.JIT,
            text,
            blame.path(),
            blame.total(),
            gains.of(blame.paths(), blame.total())));
  }
}
