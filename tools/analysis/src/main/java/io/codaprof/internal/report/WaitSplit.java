package io.codaprof.internal.report;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.WaitKind;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.WaitStates;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The estimates that divide the time in MPI into waiting and transfer. */
public final class WaitSplit {
  public static final List<MetricDef> PARTS =
      Stream.concat(WaitStates.WAITING.stream(), Stream.of(WaitStates.TRANSFER)).toList();

  private WaitSplit() {}

  /** The parts that the file has. An analysis has exact ones, and none for transfer. */
  public static List<Metric> in(CubeFile file) {
    return (Analysed.is(file) ? WaitKind.allWaiting() : PARTS)
        .stream().flatMap(part -> ReportMetrics.sum(file, part.name()).stream()).toList();
  }

  public static Map<Metric, OwnValues> read(CubeFile file) throws IOException {
    Map<Metric, OwnValues> parts = new LinkedHashMap<>();
    for (Metric part : in(file)) {
      parts.put(part, new OwnValues(file, part, Progress.NONE));
    }
    return parts;
  }

  /** The seconds of waiting less those of transfer; NaN if the file has neither. */
  static double waitingOverTransfer(Survey survey) throws IOException {
    double all = 0;
    double transfer = 0;
    for (Map.Entry<Metric, OwnValues> part : read(survey.file()).entrySet()) {
      double seconds = part.getValue().of(survey.scope().paths());
      all += seconds;
      transfer += part.getKey().name().equals(WaitStates.TRANSFER.name()) ? seconds : 0;
    }
    if (Analysed.is(survey.file())) {
      return 2 * all - survey.value(Activity.MPI);
    }
    return all > 0 ? all - 2 * transfer : Double.NaN;
  }

  /** POP's transfer efficiency, or NaN. */
  static double transferEfficiency(CubeFile file) {
    return file.groups().stream()
        .mapToDouble(group -> RegionMarks.number(group.attributes(), WaitStates.IDEAL_SHARE))
        .filter(share -> share > 0 && share <= 1)
        .findFirst()
        .orElse(Double.NaN);
  }
}
