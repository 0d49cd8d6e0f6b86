package io.codaprof.internal.analysis;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.output.Table;
import io.codaprof.internal.profile.MetricDef;
import java.util.Optional;
import java.util.stream.Stream;

/** What a file of {@code coda predict} says about itself. The names are part of the format. */
public final class Predicted {
  /** The name of the machine. Having it makes a file a prediction. */
  public static final String MACHINE = "Coda::prediction";

  public static final String DESCRIPTION = MACHINE + ".description";
  public static final String TRACE = MACHINE + ".trace";
  public static final String RUN_ID = MACHINE + ".run_id";
  public static final String OTHER_THREADS = MACHINE + ".other_threads";
  public static final String BLOCKED = MACHINE + ".blocked";

  /** The self-check's replayed time over the measured one, less 1. */
  public static final String ERROR = MACHINE + ".error";

  /** Sentences on a failed self-check, and on the time that is left out if that is notable. */
  public static final String CAVEAT = MACHINE + ".caveat";

  public static final MetricDef WAIT_TIME =
      new MetricDef(
          "wait_time",
          "Waiting time",
          "sec",
          "Time in an MPI call before the other side had begun",
          MetricDef.Kind.DOUBLE_SUM);

  public static final MetricDef CRITICAL_PATH =
      new MetricDef(
          "critical_path",
          "Critical path",
          "sec",
          "Time on the longest chain of work and messages",
          MetricDef.Kind.DOUBLE_SUM);

  private Predicted() {}

  public static boolean is(CubeFile file) {
    return machine(file).isPresent();
  }

  public static Optional<String> machine(CubeFile file) {
    return Optional.ofNullable(file.attributes().get(MACHINE));
  }

  /** The mark for what is computed from two files, if either has one. */
  public static Optional<String> machines(CubeFile a, CubeFile b) {
    return Stream.of(a, b)
        .flatMap(file -> machine(file).stream())
        .distinct()
        .reduce((first, second) -> first + " and " + second);
  }

  public static Optional<String> notice(CubeFile file) {
    String is = file.attributes().containsKey("Coda::diff.basis") ? "rests on" : "is";
    String caveat = file.attributes().getOrDefault(CAVEAT, "");
    return machine(file)
        .map(name -> "%s %s a prediction for %s. %s".formatted(file.path(), is, name, caveat))
        .map(text -> Table.plain(text.strip()));
  }
}
