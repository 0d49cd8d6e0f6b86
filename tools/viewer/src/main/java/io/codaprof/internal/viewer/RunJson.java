package io.codaprof.internal.viewer;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Partial;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.reader.FileStamp;
import org.jspecify.annotations.Nullable;

/** What the header says of one file's run. {@code types.js} describes each field. */
record RunJson(@Nullable Long started, long saved, @Nullable String partial, boolean predicted) {
  static RunJson of(CubeFile file, String name) {
    String started = file.attributes().getOrDefault(Attributes.START_TIME, "");
    return new RunJson(
        started.matches("\\d{1,15}") ? Long.valueOf(started) : null,
        FileStamp.atOpening(file).modified().toMillis(),
        Partial.notice(file, name).orElse(null),
        Predicted.is(file));
  }
}
