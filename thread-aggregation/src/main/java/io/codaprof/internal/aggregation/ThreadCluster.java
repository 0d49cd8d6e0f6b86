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

  /** The parts as one, which remembers so many names. */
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
    List<TimeVectorSummary> clouds = new ArrayList<>(parts.size());
    for (ThreadCluster part : parts) {
      clouds.add(part.times);
    }
    return new TimeVectorSummary(clouds);
  }

  /** By first member. */
  @Override
  public int compareTo(ThreadCluster other) {
    return group.compareTo(other.group);
  }
}
