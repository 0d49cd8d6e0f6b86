package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.Standout;
import io.codaprof.internal.report.Imbalance;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Standouts;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A worker on a shared queue that takes much longer for each item. It is as busy as the others, so
 * totals do not show it.
 */
final class SlowWorker {
  private static final double SLOWER = 2;

  /** Fewer items may be large by chance. */
  private static final int LEAST_VISITS = 8;

  /** Workers that share a queue are busy for about as long as each other. */
  private static final double EQUAL_TOTALS = 1.25;

  /** The items hold at least this part of all work. */
  private static final double LEAST_SHARE = 0.25;

  private static final int MOST_EXAMINED = 32;

  /** A worker's seconds and visits, and the sums of the others'. */
  private record Pace(
      double seconds, double visits, double others, double theirSeconds, double theirVisits) {
    double each() {
      return seconds / visits;
    }

    double usual() {
      return theirSeconds / theirVisits;
    }

    boolean isSlow(double longestVisit) {
      double busier = seconds / (theirSeconds / others);
      return visits >= LEAST_VISITS
          && Math.max(busier, 1 / busier) < EQUAL_TOTALS
          && (seconds - longestVisit) / (visits - 1) >= SLOWER * usual();
    }

    /** At the usual pace the queue would drain sooner, by the items that it would take on. */
    double saving() {
      return seconds * (1 - (theirVisits + visits) / (theirVisits + seconds / usual()));
    }
  }

  private final Survey survey;
  private final CubeFile file;
  private Optional<Finding> best = Optional.empty();

  private SlowWorker(Survey survey) {
    this.survey = survey;
    file = survey.file();
  }

  static Optional<Finding> in(Survey survey) throws IOException {
    Optional<Metric> visits = ReportMetrics.visits(survey.file());
    if (visits.isEmpty() || survey.threads().total() < 2 || survey.mayHideWaiting()) {
      return Optional.empty();
    }
    SlowWorker search = new SlowWorker(survey);
    Totals work = survey.work();
    // Workers that begin in different methods reach their items by different call paths.
    List<PathGroup> items =
        survey.regions().stream()
            .filter(region -> region.withCallees(work) >= LEAST_SHARE * work.whole())
            .filter(region -> !region.hasInferred() && !region.hasInexactVisits())
            .sorted(Comparator.comparingDouble(region -> region.withCallees(work)))
            .limit(MOST_EXAMINED)
            .toList();
    Standouts standouts = new Standouts(survey.scope(), survey.file());
    for (PathGroup region : items) {
      search.inCells(region, visits.get());
      standouts.in(region.paths()).forEach(search::onRecord);
    }
    return search.best;
  }

  private void inCells(PathGroup region, Metric visitsMetric) throws IOException {
    double[] seconds = new double[file.locations().size()];
    double[] longest = new double[seconds.length];
    double[] visits = Imbalance.rowOf(file, visitsMetric, region.outermost());
    Optional<Metric> maxima =
        file.metric(MetricDef.MAX_TIME.name()).filter(it -> it.problem().isEmpty());
    for (CallPath path : region.outermost()) {
      double[] row = file.inclusive(survey.metric(), path);
      Arrays.setAll(seconds, id -> seconds[id] + row[id]);
      if (maxima.isPresent()) {
        double[] most = file.exclusive(maxima.get(), path);
        Arrays.setAll(longest, id -> most[id] > longest[id] ? most[id] : longest[id]);
      }
    }
    CallPath path = region.largest(survey.work());
    Map<Integer, List<Location>> teams = new HashMap<>();
    for (LocationGroup group : file.groups()) {
      List<Location> team = new ArrayList<>(teams.getOrDefault(group.rank(), List.of()));
      for (Location each : group.locations()) {
        if (visits[each.id()] > 0) {
          team.add(each);
        }
      }
      if (!team.isEmpty()) {
        teams.put(group.rank(), team);
      }
    }
    // Where each rank has one worker, the ranks share the queue.
    boolean ofRanks = teams.values().stream().allMatch(team -> team.size() == 1);
    for (List<Location> team :
        ofRanks
            ? List.of(teams.values().stream().flatMap(List::stream).toList())
            : teams.values()) {
      double threads = 0;
      double allSeconds = 0;
      double allVisits = 0;
      for (Location each : team) {
        threads += (double) each.threads();
        allSeconds += seconds[each.id()];
        allVisits += visits[each.id()];
      }
      for (Location each : team) {
        int id = each.id();
        Pace pace =
            new Pace(
                seconds[id],
                visits[id],
                threads - 1,
                allSeconds - seconds[id],
                allVisits - visits[id]);
        if (each.threads() == 1
            && pace.isSlow(Math.max(pace.each(), longest[id]))
            && isBest(pace)) {
          String rank = "rank " + each.group().rank();
          keep(ofRanks ? rank : Imbalance.name(each) + " of " + rank, List.of(each), path, pace);
        }
      }
    }
  }

  private void onRecord(Standouts.Entry entry) {
    Standout it = entry.it();
    Pace pace =
        new Pace(
            it.seconds(),
            it.visits(),
            it.peers() - 1.0,
            it.meanSeconds() * it.peers() - it.seconds(),
            it.meanVisits() * it.peers() - it.visits());
    if (entry.location().isEmpty() && pace.isSlow(pace.each()) && isBest(pace)) {
      keep(it.thread() + " of rank " + it.rank(), entry.holder().locations(), entry.path(), pace);
    }
  }

  private boolean isBest(Pace pace) {
    return best.isEmpty() || Double.compare(pace.saving(), best.get().gain()) > 0;
  }

  private void keep(String who, List<Location> locations, CallPath path, Pace pace) {
    Wording text =
        Wording.of(
                "Slow worker: %s takes %s for each visit of %s, %s times as long as the others. It is as busy as they are, but gets through %s against their mean of %s."
                    .formatted(
                        who,
                        Findings.shortTime(pace.each()),
                        path.region().name(),
                        NumberText.ratio(pace.each() / pace.usual()),
                        NumberText.count(Math.round(pace.visits), "visit"),
                        NumberText.count(pace.theirVisits / pace.others)))
            .withRemedy(
                "At their pace the run would save about %s."
                    .formatted(NumberText.seconds(pace.saving())));
    double lost = pace.seconds - pace.visits * pace.usual();
    best =
        Optional.of(
            new Finding(
                Finding.Kind.SLOW_WORKER, text, Optional.of(path), locations, lost, pace.saving()));
  }
}
