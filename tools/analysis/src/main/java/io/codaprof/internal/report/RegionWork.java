package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.profile.RegionDef;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The own work of one of the costliest regions on each location, whoever calls it. */
public final class RegionWork {
  private static final int MOST_REGIONS = 8;
  private static final double LEAST_SHARE = 0.02;

  private final Survey survey;
  private final PathGroup region;
  private final double[] seconds;
  private double @Nullable [] visiting;

  private RegionWork(Survey survey, PathGroup region) throws IOException {
    this.survey = survey;
    this.region = region;
    seconds = survey.estimates().work(survey.metric(), region.paths());
  }

  /** The costliest first. */
  public static List<RegionWork> of(Survey survey) throws IOException {
    List<RegionWork> found = new ArrayList<>();
    for (PathGroup region : survey.costliestWork()) {
      if (found.size() < MOST_REGIONS
          && region.own(survey.work()) >= LEAST_SHARE * survey.work().whole()
          && !region.region().role().equals(RegionDef.ROLE_ARTIFICIAL)) {
        found.add(new RegionWork(survey, region));
      }
    }
    return found;
  }

  public PathGroup region() {
    return region;
  }

  /** Its costliest call path. */
  public CallPath path() {
    return region.largest(survey.work());
  }

  public double total() {
    return region.own(survey.work());
  }

  public double on(List<Location> locations) {
    return sum(seconds, locations);
  }

  /**
   * How much more a thread of this location has than the mean of its rank's threads that run it.
   */
  public double excessOf(Location location) throws IOException {
    double[] threads = visiting();
    List<Location> rank = location.group().locations();
    return seconds[location.id()] / Math.max(1, threads[location.id()])
        - on(rank) / Math.max(1, sum(threads, rank));
  }

  /** How many threads run it. */
  public double threads() throws IOException {
    return Totals.sum(visiting());
  }

  private double[] visiting() throws IOException {
    if (visiting == null) {
      visiting = survey.threads().visiting(region.paths(), seconds);
    }
    return visiting;
  }

  /** For each location; empty if they were not all counted. */
  public Optional<double[]> visits() throws IOException {
    Optional<Metric> visits = ReportMetrics.visits(survey.file());
    return visits.isEmpty() || region.hasInexactVisits() || region.hasInferred()
        ? Optional.empty()
        : Optional.of(Imbalance.rowOf(survey.file(), visits.get(), region.paths()));
  }

  /** The initial threads that have more of it than the workers, who run it on other call paths. */
  public List<Imbalance> slowMainThreads() throws IOException {
    List<CallPath> paths =
        region.paths().stream()
            .sorted(
                Comparator.comparing((CallPath path) -> !isOfInitialThread(path))
                    .thenComparingDouble(path -> -survey.work().own(path)))
            .toList();
    if (!isOfInitialThread(paths.get(0)) || isOfInitialThread(paths.get(paths.size() - 1))) {
      return List.of();
    }
    // Workers above a main thread that only lends a hand are no finding.
    return ImbalanceFinder.acrossThreads(survey, paths, seconds).stream()
        .filter(it -> it.thread().filter(at -> at.rank() == 0 && at.threads() == 1).isPresent())
        .toList();
  }

  /** Whether it lies outside the trees of further threads and of carried tasks. */
  public static boolean isOfInitialThread(CallPath path) {
    for (CallPath at = path; at != null; at = at.parent().orElse(null)) {
      if (SpecialRegions.isThreads(at.region()) || SpecialRegions.isAsync(at.region())) {
        return false;
      }
    }
    return true;
  }

  public static double sum(double[] row, List<Location> locations) {
    return locations.stream().mapToDouble(each -> row[each.id()]).sum();
  }
}
