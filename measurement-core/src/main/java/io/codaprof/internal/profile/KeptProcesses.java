package io.codaprof.internal.profile;

/**
 * Which processes a file keeps in full.
 *
 * @param maxClusters how many clusters k-means may form, at most
 * @param outliers how many of the kept processes are outliers, at most
 */
public record KeptProcesses(Quota processes, int maxClusters, Quota outliers) {
  public static final KeptProcesses ALL = new KeptProcesses(Quota.ALL, 1, Quota.ALL);

  /** What ranks compare to see that they will select alike. */
  public String text() {
    return processes.isAll()
        ? "all"
        : "%s (%s clusters, %s outliers)".formatted(processes.text(), maxClusters, outliers.text());
  }
}
