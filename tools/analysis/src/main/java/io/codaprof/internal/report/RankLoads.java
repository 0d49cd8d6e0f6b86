package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.RegionDef;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Adds up rows of time into the load of each rank. */
public final class RankLoads {
  private static final Pattern COUNT = Pattern.compile("[0-9]{1,9}");

  private final Scope otherThreads;
  private final int locations;

  /** For each activity and location, the time outside and below THREADS and ASYNC nodes. */
  private final Map<Activity, double[]> outside = new EnumMap<>(Activity.class);

  private final Map<Activity, double[]> below = new EnumMap<>(Activity.class);

  RankLoads(CubeFile file) {
    locations = file.locations().size();
    otherThreads =
        new Scope(
            file,
            path ->
                SpecialRegions.isAsync(path.region())
                    || (path.region().name().equals(RegionDef.THREADS.name())
                        && path.region().role().equals(RegionDef.ROLE_ARTIFICIAL)));
  }

  void add(CallPath path, Activity activity, double[] row) {
    double[] sums = of(otherThreads.contains(path) ? below : outside, activity);
    for (int id = 0; id < row.length; id++) {
      sums[id] += row[id];
    }
  }

  /** The array holds, for each location, the computation that was spent waiting for a core. */
  RankLoad load(LocationGroup group, double[] withoutCore) {
    boolean apart = hasThreadsApart();
    Map<Activity, Double> split = new EnumMap<>(Activity.class);
    int ranks = Processes.held(group);
    Location initial = initial(group);
    double wall = initial == null ? Double.NaN : timeOutside(initial) / ranks;
    for (Activity activity : Activity.values()) {
      double[] own = of(outside, activity);
      double[] inTasks = of(below, activity);
      double sum = 0;
      for (Location location : group.locations()) {
        sum += (own[location.id()] + inTasks[location.id()]) / ranks;
      }
      split.put(activity, sum);
    }
    // The initial thread may run carried tasks too. That shows only where it stands alone.
    int alone = initial != null && initial.threads() == ranks ? initial.id() : -1;
    if (alone >= 0) {
      for (Activity activity : Activity.values()) {
        wall += of(below, activity)[alone] / ranks;
      }
    }
    // Other threads load classes too, but alongside the initial one.
    double startup = ofInitial(Activity.STARTUP, initial, alone) / ranks;
    double heldUp =
        (ofInitial(Activity.MPI, initial, alone) + ofInitial(Activity.WAITING, initial, alone))
            / ranks;
    double running = wall - startup;
    Map<Activity, double[]> others = apart ? below : outside;
    long dispatchers = 0;
    double workerTime = 0;
    for (Location location : group.locations()) {
      int id = location.id();
      if (apart ? id != alone : location.rank() > 0) {
        long inMpi = Math.round(of(others, Activity.MPI)[id] / ranks / running);
        dispatchers += Math.min(location.threads(), ranks * Math.min(location.threads(), inMpi));
        workerTime += of(others, Activity.COMPUTATION)[id] + of(others, Activity.IO)[id];
      } else if (location.threads() > ranks) {
        workerTime = Double.NaN;
      }
    }
    String cores = group.attributes().getOrDefault(Attributes.AVAILABLE_PROCESSORS, "");
    double available = COUNT.matcher(cores).matches() ? Integer.parseInt(cores) : Double.NaN;
    return new RankLoad(
        group,
        Threads.in(group),
        wall,
        startup,
        heldUp,
        split,
        Imbalance.sum(group, withoutCore) / ranks,
        dispatchers,
        workerTime,
        available);
  }

  /** Whether the call tree keeps the other threads apart from the initial one, as Coda's does. */
  boolean hasThreadsApart() {
    return !otherThreads.roots().isEmpty();
  }

  boolean isOfOthers(CallPath path) {
    return otherThreads.contains(path);
  }

  /** The location that holds the initial thread, if the file tells its time. */
  @Nullable Location initial(LocationGroup group) {
    // Without a THREADS node, a location of several threads does not tell how long one ran.
    Location longest = null;
    double most = 0;
    for (Location location : group.locations()) {
      if (hasThreadsApart() || location.threads() == Processes.held(group)) {
        double time = timeOutside(location);
        if (longest == null || time > most) {
          longest = location;
          most = time;
        }
      }
    }
    return longest;
  }

  /** The time of the initial thread, given its location. */
  double own(Activity activity, Location initial) {
    boolean alone = initial.threads() == Processes.held(initial.group());
    return ofInitial(activity, initial, alone ? initial.id() : -1);
  }

  /** The time of those threads of a location that are not initial ones, given that it has any. */
  double ofOthers(Activity activity, Location location) {
    return of(hasThreadsApart() ? below : outside, activity)[location.id()];
  }

  private double timeOutside(Location location) {
    DoubleSummaryStatistics time = new DoubleSummaryStatistics();
    for (double[] sums : outside.values()) {
      time.accept(sums[location.id()]);
    }
    return time.getSum();
  }

  private double ofInitial(Activity activity, @Nullable Location initial, int alone) {
    return initial == null
        ? Double.NaN
        : of(outside, activity)[initial.id()] + (alone < 0 ? 0 : of(below, activity)[alone]);
  }

  private double[] of(Map<Activity, double[]> sums, Activity activity) {
    double[] known = sums.get(activity);
    if (known == null) {
      known = new double[locations];
      sums.put(activity, known);
    }
    return known;
  }
}
