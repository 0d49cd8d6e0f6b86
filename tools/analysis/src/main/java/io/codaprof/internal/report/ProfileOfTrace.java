package io.codaprof.internal.report;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.profile.Attributes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Reads the profile that a traced run left beside the folder of its logs. */
public final class ProfileOfTrace {
  /** Takes something from the open profile. */
  public interface Query<T> {
    T of(CubeFile profile) throws IOException;
  }

  private ProfileOfTrace() {}

  /** Empty if the profile is missing, unreadable or of another run. */
  public static <T> Optional<T> read(Path traceFolder, String runId, Query<T> query) {
    try (CubeFile profile =
        CubeFile.open(traceFolder.toRealPath().resolveSibling(ExperimentDirectory.PROFILE))) {
      return runId.equals(profile.attributes().get(Attributes.RUN_ID))
          ? Optional.of(query.of(profile))
          : Optional.empty();
    } catch (IOException noProfile) {
      return Optional.empty();
    }
  }
}
