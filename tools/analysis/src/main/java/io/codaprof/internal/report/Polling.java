package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;

/** The own work of methods that poll MPI, which may be a loop that only waits. */
public final class Polling {
  /** A loop that spends this part of its time in the polls has no room for work between them. */
  private static final double TIGHT = 0.25;

  private Polling() {}

  /** The seconds of all such methods. */
  public static double around(Survey survey) {
    return seconds(survey, 0);
  }

  /** The seconds of those that do next to nothing else. */
  static double spinning(Survey survey) {
    return seconds(survey, TIGHT);
  }

  private static double seconds(Survey survey, double leastShare) {
    double seconds = 0;
    for (CallPath path : survey.scope().paths()) {
      boolean polls = false;
      double inPolls = 0;
      for (CallPath callee : path.children()) {
        String name = callee.region().name();
        if (name.startsWith("MPI_Test") || name.equals("MPI_Iprobe")) {
          polls = true;
          inPolls += survey.totals().own(callee);
        }
      }
      double own = survey.work().own(path);
      seconds += polls && inPolls >= leastShare * (own + inPolls) ? own : 0;
    }
    return seconds;
  }
}
