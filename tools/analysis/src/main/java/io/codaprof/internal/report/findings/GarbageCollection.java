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

  static Optional<Finding> in(Survey survey) throws IOException {
    Totals suffered = survey.estimates().of(Inferred.GC_TIME);
    if (suffered.whole() == 0) {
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
    String lead =
        "Garbage collection stops running threads for about %s in all."
            .formatted(NumberText.seconds(suffered.whole()));
    double pauses = jvms.stream().mapToDouble(jvm -> jvm.number(Inferred.JVM_GC_PAUSES)).sum();
    if (causes.isEmpty() || (survey.scope().isWhole() && allocated.whole() < FEW_BYTES * pauses)) {
      String text =
          "%s It hits %s, but little is allocated. Look for calls of System.gc, or raise -Xmx if the heap is nearly full."
              .formatted(lead, victims.methods());
      return Optional.of(
          new Finding(
              Finding.Kind.GC,
              survey.scope().isWhole() ? text : lead + " What causes it lies outside this root.",
              victims.path(),
              suffered.whole(),
              gain));
    }
    double bytes = causes.mainPaths().stream().mapToDouble(allocated::own).sum();
    String text =
        "%s The cause is allocation in %s%s. Reuse objects or use arrays of primitives there, or raise -Xmx."
            .formatted(
                lead,
                causes.methods(),
                bytes < FEW_BYTES
                    ? ""
                    : ", "
                        + NumberText.count(bytes / 1e6)
                        + " MB"
                        + (causes.namesSeveral() ? " in the first" : ""));
    return Optional.of(new Finding(Finding.Kind.GC, text, causes.path(), suffered.whole(), gain));
  }
}
