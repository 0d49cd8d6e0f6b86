package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.profile.ModelMarks;
import java.util.List;

/** All values that a program captures share three metrics, though each is another quantity. */
public final class MixedCaptures {
  private MixedCaptures() {}

  /** Whether merging the metric over these call paths would merge different values. */
  public static boolean areIn(Metric metric, List<CallPath> paths) {
    return ModelMarks.isCapture(metric.name())
        && paths.stream()
                .map(CallPath::region)
                .filter(SpecialRegions::isValue)
                .map(CodeRegion::name)
                .distinct()
                .count()
            > 1;
  }
}
