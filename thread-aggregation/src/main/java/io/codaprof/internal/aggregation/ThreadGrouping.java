package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.ThreadProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The threads that share one location: their merged values, and who the earliest of them are. */
final class ThreadGrouping implements Comparable<ThreadGrouping> {
  static final int NAMED_MEMBERS = 8;

  private final MetricLayout layout;
  private final int names;
  private final List<ThreadLabel> earliest;

  /** Until a second thread comes, the group only refers to the first one's values. */
  private @Nullable LocationValues alone;

  private @Nullable MergedValues merged;

  ThreadGrouping(MetricLayout layout) {
    this(layout, NAMED_MEMBERS);
  }

  /** A group that remembers the names of so many threads. */
  ThreadGrouping(MetricLayout layout, int names) {
    this.names = names;
    this.layout = layout;
    earliest = new ArrayList<>(1);
  }

  ThreadGrouping copy() {
    ThreadGrouping copy = new ThreadGrouping(layout, names);
    copy.earliest.addAll(earliest);
    copy.alone = alone;
    copy.merged = merged == null ? null : merged.copy();
    return copy;
  }

  /** Returns how many cells the group has gained. */
  int add(ThreadProfile thread) {
    int before = cells();
    if (isEmpty()) {
      alone = thread.values();
    } else {
      merged = asMerged();
      alone = null;
      merged.add(thread.values());
    }
    remember(ThreadLabel.of(thread));
    return cells() - before;
  }

  /** Adds the threads of another group, which stays as it is. */
  void addAll(ThreadGrouping other) {
    MergedValues all = asMerged();
    if (other.merged != null) {
      all.addAll(other.merged);
    } else if (other.alone != null) {
      all.add(other.alone);
    }
    merged = all;
    alone = null;
    for (ThreadLabel member : other.earliest) {
      remember(member);
    }
  }

  int cells() {
    return merged != null ? merged.cells() : alone != null ? alone.size() : 0;
  }

  boolean isEmpty() {
    return earliest.isEmpty();
  }

  long threads() {
    return merged == null ? earliest.size() : merged.threads();
  }

  ThreadLabel first() {
    return earliest.get(0);
  }

  /** The prefix, a colon and the number of threads, as in {@code other: 5 threads}. */
  String countedName(String prefix) {
    return countedName(prefix, threads());
  }

  static String countedName(String prefix, long threads) {
    return prefix
        .concat(": ")
        .concat(Long.toString(threads))
        .concat(threads == 1 ? " thread" : " threads");
  }

  /** The prefix, a colon and the thread's name, or the number of threads if there are several. */
  String name(String prefix) {
    return threads() == 1 ? prefix.concat(": ").concat(first().name()) : countedName(prefix);
  }

  /** One attribute for each name, so that no name needs escaping. */
  Map<String, String> memberAttributes() {
    Map<String, String> attributes = new TreeMap<>();
    for (int i = 0; i < earliest.size(); i++) {
      attributes.put(Attributes.MEMBER_PREFIX.concat(Integer.toString(i)), earliest.get(i).name());
    }
    return attributes;
  }

  ProfileLocation location(String name, ProfileLocation.Kind kind, Map<String, String> attributes) {
    LocationValues values =
        alone != null && alone.columns().size() == layout.metrics().size()
            ? alone
            : asMerged().values();
    return new ProfileLocation(name, kind, threads(), attributes, values);
  }

  ProfileLocation cluster(int number, Map<String, String> attributes) {
    String name = name("cluster ".concat(Integer.toString(number)));
    return location(name, ProfileLocation.Kind.CLUSTER, attributes);
  }

  /** Groups sort by their first member. */
  @Override
  public int compareTo(ThreadGrouping other) {
    return first().compareTo(other.first());
  }

  private MergedValues asMerged() {
    if (merged != null) {
      return merged;
    }
    MergedValues values = new MergedValues(layout);
    if (alone != null) {
      values.add(alone);
    }
    return values;
  }

  private void remember(ThreadLabel member) {
    int place = earliest.size();
    while (place > 0 && member.compareTo(earliest.get(place - 1)) < 0) {
      place--;
    }
    if (place < names) {
      if (earliest.size() == names) {
        earliest.remove(names - 1);
      }
      earliest.add(place, member);
    }
  }
}
