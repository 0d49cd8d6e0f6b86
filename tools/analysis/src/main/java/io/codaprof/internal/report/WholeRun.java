package io.codaprof.internal.report;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What several parts of a report ask about one survey's whole run, each computed at most once. */
public final class WholeRun {
  private @Nullable Efficiency efficiency;
  private @Nullable Cores cores;
  private @Nullable Boolean unevenPauses;
  private @Nullable Traffic traffic;

  WholeRun() {}

  synchronized Efficiency efficiency(Survey survey) throws IOException {
    if (efficiency == null) {
      efficiency = new Efficiency(survey);
    }
    return efficiency;
  }

  synchronized Cores cores(Survey survey) {
    if (cores == null) {
      cores = Cores.of(survey);
    }
    return cores;
  }

  synchronized boolean hasUnevenPauses(Survey survey) {
    if (unevenPauses == null) {
      unevenPauses = PausedRanks.areUneven(survey);
    }
    return unevenPauses;
  }

  synchronized Traffic traffic(Survey survey) {
    if (traffic == null) {
      traffic = new Traffic(survey.file());
    }
    return traffic;
  }
}
