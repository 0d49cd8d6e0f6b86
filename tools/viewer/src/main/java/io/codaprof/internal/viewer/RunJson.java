package io.codaprof.internal.viewer;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.LatestRun;
import io.codaprof.internal.analysis.Partial;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.reader.FileStamp;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the header says of one file's run. {@code types.js} describes each field. */
record RunJson(
    @Nullable Long started,
    long saved,
    @Nullable String partial,
    List<String> warnings,
    boolean predicted) {
  static RunJson of(CubeFile file, String name) {
    String started = file.attributes().getOrDefault(Attributes.START_TIME, "");
    List<String> warnings = new ArrayList<>();
    if (LatestRun.after(file).isPresent()) {
      warnings.add(
          name
              + " is of an earlier run. The latest in its directory has no profile there; coda status shows what it left.");
    }
    String caveat = file.attributes().getOrDefault(Predicted.CAVEAT, "");
    if (!caveat.isBlank()) {
      warnings.add(name + " rests on a replay. " + caveat);
    }
    return new RunJson(
        started.matches("\\d{1,15}") ? Long.valueOf(started) : null,
        FileStamp.atOpening(file).modified().toMillis(),
        Partial.notice(file, name).orElse(null),
        warnings,
        Predicted.is(file));
  }
}
