package io.codaprof.internal.report.findings;

import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.report.JvmFacts;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Pauses of the collector, blamed on the methods whose allocation caused them. */
final class GarbageCollection {
  /** No heap that had room fills with less than this between two pauses. */
  private static final double FEW_BYTES = 1 << 20;

  private GarbageCollection() {}

  static Optional<Finding> in(Survey survey, Gains gains) throws IOException {
    Totals suffered = survey.estimates().of(Inferred.GC_TIME);
    if (!gains.isLarge(suffered.whole())) {
      return Optional.empty();
    }
    Totals allocated = survey.estimates().of(Inferred.ALLOCATED);
    Totals caused = survey.estimates().of(Inferred.GC_CAUSED);
    Blame causes = new Blame(survey, caused::own);
    Blame victims = new Blame(survey, suffered::own);
    List<JvmFacts> jvms = JvmFacts.in(survey.file());
    // One JVM's pauses delay all ranks. A thread that stood still tells how long they were.
    double gain = suffered.whole() * survey.largestThreadShare(Inferred.GC_TIME, victims.paths());

    gain = Math.max(gain, Math.min(suffered.whole(), caused.whole()) / JvmFacts.count(jvms));
    Wording lead =
        Wording.of(
            "Garbage collection stops running threads for about %s in all."
                .formatted(NumberText.seconds(suffered.whole())));
    double pauses = jvms.stream().mapToDouble(jvm -> jvm.number(Inferred.JVM_GC_PAUSES)).sum();
    if (causes.isEmpty() || (survey.scope().isWhole() && allocated.whole() < FEW_BYTES * pauses)) {
      Wording text =
          survey.scope().isWhole()
              ? lead.withFacts("It hits %s, but little is allocated.".formatted(victims.methods()))
                  .withRemedy(
                      "Look for calls of System.gc, or raise -Xmx if the heap is nearly full.")
              : lead.withFacts("What causes it lies outside this root.");
      return Optional.of(
          new Finding(Finding.Kind.GC, text, victims.path(), suffered.whole(), gain));
    }
    double bytes = causes.mainPaths().stream().mapToDouble(allocated::own).sum();
    String cause =
        "The cause is allocation in %s%s."
            .formatted(
                causes.methods(),
                bytes < FEW_BYTES
                    ? ""
                    : ", "
                        + NumberText.count(bytes / 1e6)
                        + " MB"
                        + (causes.namesSeveral() ? " in the first" : ""));
    Wording text =
        lead.withFacts(cause)
            .withRemedy("Reuse objects or use arrays of primitives there, or raise -Xmx.");
    return Optional.of(new Finding(Finding.Kind.GC, text, causes.path(), suffered.whole(), gain));
  }
}
