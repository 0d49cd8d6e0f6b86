package io.codaprof.internal.predict.calibrate;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.report.JvmFacts;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.Trace;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What only the profile of a traced run tells. */
public final class RunProfile {
  private static final Set<String> OUTSIDE_A_REPLAY =
      Set.of("MPI_Init", RegionDef.FINALIZE.name(), RegionDef.THREADS.name());

  /** Takes something from the open profile. */
  public interface Query<T> {
    T of(CubeFile profile) throws IOException;
  }

  private RunProfile() {}

  /** Empty if the profile beside the logs is missing, unreadable or of another run. */
  public static <T> Optional<T> read(Trace trace, Query<T> query) {
    try (CubeFile profile =
        CubeFile.open(trace.folder().toRealPath().resolveSibling(ExperimentDirectory.PROFILE))) {
      return trace.header().runId().equals(profile.attributes().get(Attributes.RUN_ID))
          ? Optional.of(query.of(profile))
          : Optional.empty();
    } catch (IOException noProfile) {
      return Optional.empty();
    }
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

  /** By rank, the attributes that a log's header would have. */
  static List<Map<String, String>> places(CubeFile profile) {
    return profile.groups().stream()
        .sorted(Comparator.comparingInt(LocationGroup::rank))
        .map(
            rank -> {
              Map<String, String> place = new HashMap<>(rank.attributes());
              place.put(Header.NODE, rank.node().name());
              return place;
            })
        .toList();
  }

  /** By rank, a JVM's seconds of compiling, on one of its ranks. Empty if they are unknown. */
  static double[] compilerSeconds(CubeFile profile, int ranks) {
    double[] seconds = new double[ranks];
    boolean known = false;
    for (JvmFacts jvm : JvmFacts.in(profile)) {
      double each = JvmFacts.mean(List.of(jvm), Inferred.JVM_JIT_SECONDS);
      if (each >= 0 && jvm.group().rank() < ranks) {
        seconds[jvm.group().rank()] = each;
        known = true;
      }
    }
    return known ? seconds : new double[0];
  }
}
