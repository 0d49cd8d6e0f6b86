package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.ThreadProfile;
import java.util.ArrayList;
import java.util.List;

/** Threads with the same call paths that stay together from now on. Nobody changes the group. */
record ThreadCluster(ThreadGrouping group, TimeVectorSummary times)
    implements Comparable<ThreadCluster> {
  static ThreadCluster of(MetricLayout layout, ThreadProfile thread, double[] times) {
    ThreadGrouping group = new ThreadGrouping(layout);
    group.add(thread);
    return new ThreadCluster(group, new TimeVectorSummary(times));
  }

  /** Joins clusters into one that remembers at most so many thread names. */
  static ThreadCluster join(MetricLayout layout, List<ThreadCluster> parts, int names) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    ThreadGrouping group = new ThreadGrouping(layout, names);
    for (ThreadCluster part : parts) {
      group.addAll(part.group);
    }
    return new ThreadCluster(group, timesOf(parts));
  }

  static TimeVectorSummary timesOf(List<ThreadCluster> parts) {
    List<TimeVectorSummary> summaries = new ArrayList<>(parts.size());
    for (ThreadCluster part : parts) {
      summaries.add(part.times);
    }
    return new TimeVectorSummary(summaries);
  }

  /** Clusters sort by their first member. */
  @Override
  public int compareTo(ThreadCluster other) {
    return group.compareTo(other.group);
  }
}
