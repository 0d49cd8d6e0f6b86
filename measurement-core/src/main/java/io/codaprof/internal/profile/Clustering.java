package io.codaprof.internal.profile;

import java.math.BigDecimal;
import java.util.Map;

/**
 * How far the strategy {@code cluster} splits the threads that have the same call paths.
 *
 * @param percent how far a thread may be from its cluster's mean, relative to the mean's size
 * @param maxClusters the most clusters for one set of call paths
 */
public record Clustering(double percent, int maxClusters) {
  public static final Clustering DEFAULT = new Clustering(10, 8);

  /** As a fraction. */
  public double tolerance() {
    return percent / 100;
  }

  /** Brings a file's attributes up to date when its strategy changes. */
  public void restate(Map<String, String> attributes, Aggregation from, Aggregation to) {
    if (to != Aggregation.CLUSTER) {
      attributes.keySet().removeAll(attributes().keySet());
    } else if (from != to) {
      attributes.putAll(attributes());
    }
  }

  /** What a file that was clustered in this way says about it. */
  public Map<String, String> attributes() {
    return Map.of(
        Attributes.CLUSTER_TOLERANCE,
        BigDecimal.valueOf(percent).movePointLeft(2).stripTrailingZeros().toPlainString(),
        Attributes.MAX_CLUSTERS,
        Integer.toString(maxClusters));
  }
}
