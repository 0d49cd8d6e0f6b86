package io.codaprof.internal.scaling;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Partial;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.report.Efficiency;
import io.codaprof.internal.report.Inconsistency;
import io.codaprof.internal.report.Notices;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Scope;
import io.codaprof.internal.report.Survey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a study keeps of one run, so that its file can be closed.
 *
 * @param useful the mean rank's useful time
 * @param seconds what each call path adds to the mean rank's run
 * @param code the names of the program's own regions
 */
record ScalingRun(
    Path file,
    Map<String, String> attributes,
    long ranks,
    double threadsPerRank,
    double time,
    double useful,
    double beforeInit,
    Efficiency.Factors ofRanks,
    Efficiency.Factors ofThreads,
    Map<SharedPath, Double> seconds,
    Set<String> code,
    List<String> notes) {

  /** For a study in which some run cannot leave that time out. */
  ScalingRun withTimeBeforeInit() {
    return new ScalingRun(
        file,
        attributes,
        ranks,
        threadsPerRank,
        time + beforeInit,
        useful + beforeInit,
        0,
        ofRanks,
        ofThreads,
        seconds,
        code,
        notes);
  }

  static ScalingRun read(Path path, SharedPath top) throws IOException {
    try (CubeFile file = CubeFile.open(path)) {
      if (Partial.is(file)) {
        throw new CubeFileException(
            file.path()
                + " is partial, so its run time is unknown. Leave it out, or repeat the run.");
      }
      Metric metric = ReportMetrics.preferred(file);
      Survey survey =
          ReportMetrics.isTime(metric) && metric.kind().isSum()
              ? Survey.of(file, metric, Scope.all(file), Progress.NONE)
              : null;
      Optional<String> fault =
          survey == null ? Optional.empty() : Inconsistency.fault(file, metric);
      if (fault.isPresent()) {
        throw new CubeFileException(
            file.path()
                + " is inconsistent: "
                + fault.get()
                + ". Leave it out, or repeat the run.");
      }
      Efficiency efficiency = survey == null ? null : Efficiency.of(survey).orElse(null);
      if (survey == null || efficiency == null) {
        throw new CubeFileException(
            file.path() + " does not hold the time of a run. Leave it out.");
      }
      if (!(efficiency.runTime() > 0)) {
        throw new CubeFileException(
            file.path() + " does not tell its run time. " + String.join(" ", efficiency.notes()));
      }
      double[] own = efficiency.secondsOfRun();
      SharedPath[] shared = new SharedPath[own.length];
      Map<SharedPath, Double> seconds = new HashMap<>();
      for (CallPath each : survey.scope().paths()) {
        shared[each.id()] = each.parent().map(up -> shared[up.id()]).orElse(top).callee(each);
        seconds.merge(shared[each.id()], own[each.id()], Double::sum);
      }
      return new ScalingRun(
          file.path(),
          file.attributes(),
          survey.threads().rankCount(),
          efficiency.threadsPerRank(),
          efficiency.runTime(),
          efficiency.useful(),
          efficiency.beforeInit(),
          efficiency.ranks(),
          efficiency.threads(),
          seconds,
          file.callPaths().stream()
              .map(CallPath::region)
              .filter(region -> Activity.of(region).isWork() && !region.isInferred())
              .filter(region -> !region.role().equals("artificial"))
              .map(region -> region.name())
              .filter(name -> !name.equals("main"))
              .collect(Collectors.toSet()),
          Stream.concat(Notices.of(file).stream(), efficiency.notes().stream()).toList());
    }
  }
}
