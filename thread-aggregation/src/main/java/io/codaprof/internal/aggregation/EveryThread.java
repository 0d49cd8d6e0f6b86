package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.ThreadProfile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** {@code none}: a location for each thread, until there are so many that they have to share. */
final class EveryThread implements Accumulator {
  /** Threads that recorded this early always start a location of their own. */
  static final int EARLY_THREADS = 256;

  /** From this many locations on, even threads that overlapped share one. */
  static final int MOST_LOCATIONS = 4096;

  /**
   * When the last thread of a location ended; the location's index only tells equal times apart.
   */
  private record LastEnd(long since, int location) implements Comparable<LastEnd> {
    @Override
    public int compareTo(LastEnd other) {
      int order = Long.compare(since, other.since);
      return order != 0 ? order : Integer.compare(location, other.location);
    }
  }

  static {
    // A later snapshot may come while the program has filled the heap, when no class can load.
    Class<?> unused = LastEnd.class;
  }

  private final MetricLayout layout;
  private final List<ThreadGrouping> groups = new ArrayList<>();
  private final Map<Integer, TreeSet<LastEnd>> endsByFirstRegion = new HashMap<>();
  private long cells;
  private boolean shared;

  EveryThread(MetricLayout layout) {
    this.layout = layout;
  }

  @Override
  public void add(ThreadProfile thread) {
    if (thread.initial()) {
      open(thread);
      return;
    }
    TreeSet<LastEnd> ends = endsByFirstRegion.get(thread.firstRegion());
    if (ends == null) {
      ends = new TreeSet<>();
      endsByFirstRegion.put(thread.firstRegion(), ends);
    }
    LastEnd taken = choose(ends, thread);
    if (taken == null) {
      ends.add(new LastEnd(thread.lastNanos(), open(thread)));
    } else {
      cells += groups.get(taken.location()).add(thread);
      shared = true;
      ends.remove(taken);
      ends.add(new LastEnd(Math.max(taken.since(), thread.lastNanos()), taken.location()));
    }
  }

  @Override
  public Accumulator copy() {
    EveryThread copy = new EveryThread(layout);
    for (ThreadGrouping group : groups) {
      copy.groups.add(group.copy());
    }
    for (Map.Entry<Integer, TreeSet<LastEnd>> region : endsByFirstRegion.entrySet()) {
      copy.endsByFirstRegion.put(region.getKey(), new TreeSet<>(region.getValue()));
    }
    copy.cells = cells;
    copy.shared = shared;
    return copy;
  }

  @Override
  public long cells() {
    return cells;
  }

  @Override
  public List<MetricDef> metrics() {
    return layout.metrics();
  }

  @Override
  public List<ProfileLocation> locations() {
    List<ThreadGrouping> ordered = new ArrayList<>(groups);
    Collections.sort(ordered);
    List<ProfileLocation> locations = new ArrayList<>(ordered.size());
    for (ThreadGrouping group : ordered) {
      locations.add(locationOf(group));
    }
    return locations;
  }

  /** Whether some location holds several threads. */
  boolean hasShared() {
    return shared;
  }

  private @Nullable LastEnd choose(NavigableSet<LastEnd> ends, ThreadProfile thread) {
    if (thread.order() < EARLY_THREADS || ends.isEmpty()) {
      return null;
    }
    // The latest end that fits leaves the earlier ones to threads that began sooner.
    LastEnd bestFit = ends.floor(new LastEnd(thread.firstNanos(), Integer.MAX_VALUE));
    return bestFit == null && groups.size() >= MOST_LOCATIONS ? ends.first() : bestFit;
  }

  private int open(ThreadProfile thread) {
    ThreadGrouping group = new ThreadGrouping(layout);
    cells += group.add(thread);
    groups.add(group);
    return groups.size() - 1;
  }

  private static ProfileLocation locationOf(ThreadGrouping group) {
    ThreadLabel first = group.first();
    if (group.threads() == 1) {
      ProfileLocation.Kind kind =
          first.initial() ? ProfileLocation.Kind.INITIAL : ProfileLocation.Kind.THREAD;
      return group.location(first.name(), kind, Map.of());
    }
    // Other tools show only the name, which must not pass many threads off as one.
    String name =
        first.name().concat(" and ").concat(Long.toString(group.threads() - 1)).concat(" more");
    return group.location(name, ProfileLocation.Kind.THREAD, group.memberAttributes());
  }
}
