package io.codaprof.internal.report;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Partial;
import io.codaprof.internal.analysis.Predicted;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What every command that shows a file's numbers says, unless it is a whole, measured run. */
public final class Notices {
  private Notices() {}

  public static List<String> of(CubeFile file) {
    return Stream.of(Partial.notice(file), Predicted.notice(file))
        .flatMap(Optional::stream)
        .toList();
  }
}
