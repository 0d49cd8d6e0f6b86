package io.codaprof.internal.report.findings;

import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.report.Survey;
import java.io.IOException;
import java.util.Optional;

/** Java serialization inside MPI calls. */
final class Serialization {
  private Serialization() {}

  static Optional<Finding> in(Survey survey, Gains gains) throws IOException {
    Blame blame =
        new Blame(
            survey,
            path ->
                InferredRegions.hasCause(path.region(), Inferred.Cause.SERIALIZATION)
                    ? survey.totals().own(path)
                    : 0);
    if (!gains.isLarge(blame.total())) {
      return Optional.empty();
    }
    Wording text =
        Wording.of(
                "Java serialization of MPI.OBJECT messages takes about %s in all, for %s."
                    .formatted(NumberText.seconds(blame.total()), blame.methods()))
            .withRemedy("Send arrays of primitives instead, such as double[] as MPI.DOUBLE.");
    return Optional.of(
        new Finding(
            Finding.Kind.SERIALIZATION,
            text,
            blame.path(),
            blame.total(),
            gains.of(blame.paths(), blame.total())));
  }
}
