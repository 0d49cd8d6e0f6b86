package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.ThreadProfile;
import java.util.ArrayList;
import java.util.List;

/** Threads with the same call paths that stay together from now on. Nobody changes the group. */
record Bundle(Group group, Cloud times) implements Comparable<Bundle> {
  static Bundle of(Layout layout, ThreadProfile thread, double[] times) {
    Group group = new Group(layout);
    group.add(thread);
    return new Bundle(group, new Cloud(times));
  }

  /** The parts as one, which remembers so many names. */
  static Bundle join(Layout layout, List<Bundle> parts, int names) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    Group group = new Group(layout, names);
    for (Bundle part : parts) {
      group.addAll(part.group);
    }
    return new Bundle(group, timesOf(parts));
  }

  static Cloud timesOf(List<Bundle> parts) {
    List<Cloud> clouds = new ArrayList<>(parts.size());
    for (Bundle part : parts) {
      clouds.add(part.times);
    }
    return new Cloud(clouds);
  }

  /** By first member. */
  @Override
  public int compareTo(Bundle other) {
    return group.compareTo(other.group);
  }
}
