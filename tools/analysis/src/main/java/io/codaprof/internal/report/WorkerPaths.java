package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.analysis.Trees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * Tells workers from dispatchers and timers by the call path in which a thread begins. That holds
 * under every strategy, and a worker that got no work still counts.
 */
final class WorkerPaths {
  /** The threads that begin in one call path are workers from this part of all work. */
  private static final double LEAST_WORK = 0.02;

  /** A dispatcher spends this many times as long in MPI as at work. */
  private static final double DISPATCHING = 10;

  private final Survey survey;
  private final CubeFile file;
  private final BitSet helperPaths = new BitSet();

  // Each for every location.
  private final double[] seen;
  private final double[] mostInOne;
  private final double[] helpers;
  private final double[] starts;
  private final double[] longestVisit;
  private final double[] helperMpi;
  private final double[] helperTime;

  WorkerPaths(Survey survey) throws IOException {
    this.survey = survey;
    file = survey.file();
    int locations = file.locations().size();
    seen = new double[locations];
    mostInOne = new double[locations];
    helpers = new double[locations];
    starts = new double[locations];
    longestVisit = new double[locations];
    helperMpi = new double[locations];
    helperTime = new double[locations];
    double least = LEAST_WORK * survey.work().whole();
    List<CallPath> tasks = new ArrayList<>();
    for (CallPath path : file.callPaths()) {
      if (SpecialRegions.isAsync(path.region())) {
        tasks.add(path);
      } else if (path.parent().filter(up -> SpecialRegions.isThreads(up.region())).isPresent()) {
        double work = survey.work().withCallees(path);
        add(path, work >= least && mpiBelow(path) < DISPATCHING * work);
      }
    }
    if (tasks.stream().mapToDouble(survey.work()::withCallees).sum() >= least) {
      for (CallPath task : tasks) {
        add(task, true);
      }
    }
  }

  /** How many workers are among the location's threads, of which so many are not initial ones. */
  double count(Location location, double others) {
    int id = location.id();
    return Math.min(others, Math.min(seen[id], Math.max(mostInOne[id], others - helpers[id])));
  }

  /** How often workers were given something to run; NaN if samples or a pool hide it. */
  double starts(Location location) {
    return starts[location.id()];
  }

  /** The longest that a worker ran one thing; infinite if the file does not tell. */
  double longestVisit(Location location) {
    return longestVisit[location.id()];
  }

  double helperMpi(Location location) {
    return helperMpi[location.id()];
  }

  double helperTime(Location location) {
    return helperTime[location.id()];
  }

  boolean isOfHelpers(CallPath path) {
    return helperPaths.get(path.id());
  }

  private double mpiBelow(CallPath entry) {
    return Trees.preOrder(List.of(entry)).stream()
        .filter(path -> Activity.of(path.region()) == Activity.MPI)
        .mapToDouble(survey.totals()::own)
        .sum();
  }

  private void add(CallPath entry, boolean works) throws IOException {
    Optional<Metric> visits =
        ReportMetrics.visits(file).filter(any -> !entry.region().isInferred());
    double[] row =
        visits.isPresent()
            ? file.exclusive(visits.get(), entry)
            : file.inclusive(survey.metric(), entry);
    double[] visiting = survey.threads().visiting(entry, row);
    Optional<Metric> longest = file.metric("max_time").filter(it -> it.problem().isEmpty());
    double[] visit = longest.isPresent() ? file.exclusive(longest.get(), entry) : null;
    for (int id = 0; id < row.length; id++) {
      if (works) {
        if (visit == null || visit[id] > longestVisit[id]) {
          longestVisit[id] = visit == null ? Double.POSITIVE_INFINITY : visit[id];
        }
        seen[id] += visiting[id];
        mostInOne[id] = Math.max(mostInOne[id], visiting[id]);
        starts[id] += visits.isPresent() || row[id] == 0 ? row[id] : Double.NaN;
      } else {
        helpers[id] = Math.max(helpers[id], visiting[id]);
      }
    }
    if (!works) {
      setAside(entry);
    }
  }

  private void setAside(CallPath entry) throws IOException {
    for (CallPath path : Trees.preOrder(List.of(entry))) {
      Activity activity = Activity.of(path.region());
      // Work is ranked wherever it runs, since that of small entries may add up.
      helperPaths.set(path.id(), !activity.isWork());
      if (!activity.isWork()) {
        double[] row = file.exclusive(survey.metric(), path);
        for (int id = 0; id < row.length; id++) {
          helperTime[id] += row[id];
          helperMpi[id] += activity == Activity.MPI ? row[id] : 0;
        }
      }
    }
  }
}
