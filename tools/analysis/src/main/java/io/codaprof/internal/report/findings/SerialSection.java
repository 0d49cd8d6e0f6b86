package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.Location;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.RegionWork;
import io.codaprof.internal.report.Survey;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Work that initial threads do alone, while their workers have none and cores are free. */
final class SerialSection {
  private static final double NEARLY_ALL = 0.9;

  /** Threads that do less of the work than this are no team that could take over. */
  private static final double TEAM_SHARE = 0.1;

  private SerialSection() {}

  static Optional<Finding> in(Survey survey, List<RegionWork> regions, Gains gains)
      throws IOException {
    double ranks = survey.threads().rankCount();
    double workers = survey.ranks().stream().mapToDouble(RankLoad::workers).sum();
    double worked = survey.ranks().stream().mapToDouble(RankLoad::workerTime).sum();
    if (workers == 0
        || !(worked >= TEAM_SHARE * survey.work().whole())
        || !survey.scope().isWhole()
        || survey.mayHideWaiting()) {
      return Optional.empty();
    }
    // Other tools' workers share the call paths of the initial thread, and a sum its location.
    List<Location> first = survey.file().locations().stream().filter(at -> at.rank() == 0).toList();
    List<RegionWork> serial =
        regions.stream()
            .filter(
                region -> ofInitialThreads(survey, region, first) >= NEARLY_ALL * region.total())
            .toList();
    if (serial.isEmpty()) {
      return Optional.empty();
    }
    double running = survey.overRanks(RankLoad::running) / ranks;
    List<RegionWork> shared = regions.stream().filter(it -> !serial.contains(it)).toList();
    double idle = running - busiestWorker(survey, shared);
    double alone = Math.min(idle, serial.stream().mapToDouble(RegionWork::total).sum() / ranks);
    // In a parallel stream the initial thread takes a worker's share, and a core with it.
    double lent = shared.stream().mapToDouble(it -> ofInitialThreads(survey, it, first)).sum();
    boolean joinsIn = lent / ranks >= worked / workers / 2;
    double team = Math.max(2, workers / ranks + (joinsIn ? 1 : 0));
    double gain = Math.min(gains.ofFreeCores(joinsIn), alone * (1 - 1 / team));
    CallPath path = serial.get(0).path();
    Wording text =
        Wording.of(
                "Serial section: the main thread works alone for %s, most of all in %s, while its workers have nothing to do."
                    .formatted(NumberText.seconds(alone), Blame.place(path)))
            .withRemedy(
                "Sharing that work would save about %s.".formatted(NumberText.seconds(gain)));
    return Optional.of(new Finding(Finding.Kind.SERIAL_SECTION, text, path, alone * workers, gain));
  }

  private static double ofInitialThreads(Survey survey, RegionWork region, List<Location> first) {
    return Math.min(
        region.on(first),
        region.region().paths().stream()
            .filter(RegionWork::isOfInitialThread)
            .mapToDouble(survey.work()::own)
            .sum());
  }

  /** The mean over the ranks of the most work that one thread has in these regions. */
  private static double busiestWorker(Survey survey, List<RegionWork> shared) {
    ToDoubleFunction<Location> perThread =
        at -> {
          boolean withInitial = at.group().locations().size() == 1;
          long workers = at.threads() - (withInitial ? Processes.held(at.group()) : 0);
          return shared.stream().mapToDouble(it -> it.on(List.of(at))).sum() / Math.max(1, workers);
        };
    return survey.overRanks(
            rank -> rank.group().locations().stream().mapToDouble(perThread).max().orElse(0))
        / survey.threads().rankCount();
  }
}
