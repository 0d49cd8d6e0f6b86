package io.codaprof.internal.predict.calibrate;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.report.JvmFacts;
import io.codaprof.internal.report.ProfileOfTrace;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What only the profile of a traced run tells. */
final class RunProfile {
  private static final Set<String> OUTSIDE_A_REPLAY =
      Set.of("MPI_Init", RegionDef.FINALIZE.name(), RegionDef.THREADS.name());

  private RunProfile() {}

  static <T> Optional<T> read(Trace trace, ProfileOfTrace.Query<T> query) {
    return ProfileOfTrace.read(trace.folder(), trace.header().runId(), query);
  }

  /** The longest time of a rank's initial thread, without {@code MPI.Init} and {@code Finalize}. */
  static double seconds(CubeFile profile) throws IOException {
    Metric time = PathSums.summable(profile, MetricDef.TIME.name());
    double[] seconds = new double[profile.locations().size()];
    for (CallPath path : profile.callPaths()) {
      int sign =
          (path.parent().isEmpty() ? 1 : 0)
              - (OUTSIDE_A_REPLAY.contains(path.region().name()) ? 1 : 0);
      double[] row = sign == 0 ? new double[0] : profile.inclusive(time, path);
      for (int location = 0; location < row.length; location++) {
        seconds[location] += sign * row[location];
      }
    }
    return profile.groups().stream()
        .mapToDouble(rank -> rank.locations().stream().mapToDouble(at -> seconds[at.id()]).sum())
        .max()
        .orElse(0);
  }

  /** What the headers of newer logs tell. Empty unless the profile has each of so many ranks. */
  static List<Header> headers(CubeFile profile, int ranks) {
    List<Header> headers = new ArrayList<>();
    for (LocationGroup rank : profile.groups()) {
      Map<String, String> attributes = new HashMap<>(rank.attributes());
      attributes.put(Header.NODE, rank.node().name());
      if (rank.rank() >= 0 && rank.rank() < ranks) {
        headers.add(new Header("", rank.rank(), ranks, 0, attributes));
      }
    }
    return headers.size() == ranks ? headers : List.of();
  }

  /**
   * By rank, the seconds under a key of its JVM, which one rank of each holds. Empty if unknown.
   */
  static double[] jvmSeconds(Trace trace, String key) {
    double[] seconds = new double[trace.header().ranks()];
    boolean known = false;
    for (JvmFacts jvm : read(trace, JvmFacts::in).orElse(List.of())) {
      double each = JvmFacts.mean(List.of(jvm), key);
      int rank = jvm.group().rank();
      if (each >= 0 && rank >= 0 && rank < seconds.length) {
        seconds[rank] = each;
        known = true;
      }
    }
    return known ? seconds : new double[0];
  }
}
