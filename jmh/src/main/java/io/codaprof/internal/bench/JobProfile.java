package io.codaprof.internal.bench;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Checks the files that {@link ThreadedJob} writes. */
final class JobProfile {
  private JobProfile() {}

  /** Every thread must have visited each of the job's call paths once. */
  static void checkVisits(Path file, int threads) throws IOException {
    try (CubeFile cube = CubeFile.open(file)) {
      List<CallPath> paths = pathsOfJob(cube);
      require(paths.size() == ThreadedJob.CALL_PATHS, file + " has the wrong call paths");
      Metric visits = cube.metric("visits").orElseThrow();
      for (CallPath path : paths) {
        double total = Arrays.stream(cube.exclusive(visits, path)).sum();
        require(total == threads, file + " has " + total + " visits, not " + threads);
      }
    }
  }

  /** The baseline must have written Coda's values, in every metric and location. */
  static void checkSameValues(Path codaFile, Path baselineFile) throws IOException {
    try (CubeFile coda = CubeFile.open(codaFile);
        CubeFile baseline = CubeFile.open(baselineFile)) {
      List<CallPath> paths = pathsOfJob(coda);
      List<CallPath> twins = pathsOfJob(baseline);
      for (Metric metric : coda.metrics()) {
        Metric twin = baseline.metric(metric.name()).orElseThrow();
        for (int i = 0; i < paths.size(); i++) {
          require(
              Arrays.equals(
                  coda.inclusive(metric, paths.get(i)), baseline.inclusive(twin, twins.get(i))),
              "the baseline wrote other values of " + metric.name());
        }
      }
    }
  }

  private static List<CallPath> pathsOfJob(CubeFile cube) {
    return cube.callPaths().stream()
        .filter(path -> path.region().name().matches("(parent|child)\\d+"))
        .toList();
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalStateException(problem);
    }
  }
}
