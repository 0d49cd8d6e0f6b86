package io.codaprof.internal.report.render;

/** The ways to look at a profile. */
public enum View {
  SUMMARY,
  TREE,
  FLAT,
  CALLERS,
  HOT_PATH,
  PACKAGES,
  LINES,
  STATES,
  JVM,
  ACTIVITIES,
  RANKS,
  THREADS,
  WAITS,
  COURSE,
  IMBALANCE,
  MESSAGES,
  SIZES,
  SPREAD,
  CLUSTERS,
  RATES,
  METRICS;

  /** The name on the command line and in JSON. */
  @Override
  public String toString() {
    return ReportText.key(this).replace('_', '-');
  }
}
