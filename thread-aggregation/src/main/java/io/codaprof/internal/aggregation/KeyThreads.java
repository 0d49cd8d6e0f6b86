package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.InferredTime;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.ThreadProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code key}: the initial thread, the slowest, the fastest of the rest, and all others. */
final class KeyThreads implements Accumulator {
  private record Candidate(ThreadProfile thread, double work) {
    boolean isSlowerThan(Candidate other) {
      return wins(Double.compare(work, other.work), other);
    }

    boolean isFasterThan(Candidate other) {
      return wins(Double.compare(other.work, work), other);
    }

    private boolean wins(int lead, Candidate other) {
      return lead != 0 ? lead > 0 : thread.order() < other.thread.order();
    }
  }

  private final MetricLayout layout;
  private final CallPaths paths;
  private final int time;
  private final ThreadGrouping initial;
  private final ThreadGrouping other;
  private @Nullable Candidate slowest;
  private @Nullable Candidate fastest;

  KeyThreads(MetricLayout layout, CallPaths paths) {
    this(layout, paths, new ThreadGrouping(layout), new ThreadGrouping(layout));
  }

  private KeyThreads(
      MetricLayout layout, CallPaths paths, ThreadGrouping initial, ThreadGrouping other) {
    this.layout = layout;
    this.paths = paths;
    this.initial = initial;
    this.other = other;
    time = layout.timeFor("'key' ranks");
  }

  @Override
  public void add(ThreadProfile thread) {
    if (thread.initial()) {
      initial.add(thread);
      return;
    }
    if (isSeenByChance(thread.values())) {
      other.add(thread);
      return;
    }
    // A thread that is displaced is tried for the next role, so the order of arrival does not
    // matter.
    Candidate candidate = new Candidate(thread, workTime(thread.values()));
    if (slowest == null || candidate.isSlowerThan(slowest)) {
      Candidate displaced = slowest;
      slowest = candidate;
      candidate = displaced;
    }
    if (candidate != null && (fastest == null || candidate.isFasterThan(fastest))) {
      Candidate displaced = fastest;
      fastest = candidate;
      candidate = displaced;
    }
    if (candidate != null) {
      other.add(candidate.thread());
    }
  }

  @Override
  public Accumulator copy() {
    KeyThreads copy = new KeyThreads(layout, paths, initial.copy(), other.copy());
    copy.slowest = slowest;
    copy.fastest = fastest;
    return copy;
  }

  @Override
  public long cells() {
    return (long) initial.cells()
        + other.cells()
        + groupOf(slowest).cells()
        + groupOf(fastest).cells();
  }

  @Override
  public List<MetricDef> metrics() {
    return layout.metrics();
  }

  @Override
  public List<ProfileLocation> locations() {
    List<ProfileLocation> locations = new ArrayList<>(4);
    append(locations, ProfileLocation.Kind.INITIAL, initial);
    append(locations, ProfileLocation.Kind.SLOWEST, groupOf(slowest));
    append(locations, ProfileLocation.Kind.FASTEST, groupOf(fastest));
    append(locations, ProfileLocation.Kind.OTHER, other);
    return locations;
  }

  /** A thread of which only a stray sample knows must not pass for the fastest worker. */
  private boolean isSeenByChance(LocationValues values) {
    double seconds = 0;
    for (int cell = 1; cell < values.size(); cell++) {
      if (!InferredTime.isThreads(paths, InferredTime.measuredPath(paths, values.path(cell)))) {
        return false;
      }
      seconds += values.column(time).getDouble(cell);
    }
    return values.size() > 1 && InferredTime.beyondChance(seconds) == 0;
  }

  private double workTime(LocationValues values) {
    Column times = values.column(time);
    double work = 0;
    for (int cell = 0; cell < values.size(); cell++) {
      if (paths.region(values.path(cell)).isWork()) {
        work += times.getDouble(cell);
      }
    }
    return work;
  }

  private ThreadGrouping groupOf(@Nullable Candidate candidate) {
    ThreadGrouping group = new ThreadGrouping(layout);
    if (candidate != null) {
      group.add(candidate.thread());
    }
    return group;
  }

  private static void append(
      List<ProfileLocation> locations, ProfileLocation.Kind kind, ThreadGrouping group) {
    if (group.isEmpty()) {
      return;
    }
    String title = kind.keyword();
    String name = kind == ProfileLocation.Kind.OTHER ? group.countedName(title) : group.name(title);
    Map<String, String> attributes =
        group.threads() == 1 ? Map.of(Attributes.THREAD_NAME, group.first().name()) : Map.of();
    locations.add(group.location(name, kind, attributes));
  }
}
