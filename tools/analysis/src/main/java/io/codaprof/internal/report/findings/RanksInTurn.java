package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.WaitStates;
import io.codaprof.internal.report.Cores;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.RegionWork;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import io.codaprof.internal.report.Traffic;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Ranks with even work that do it one after another, since each needs what the one before sends.
 */
final class RanksInTurn {
  private static final double ONE_WAY = 0.9;
  private static final double EVEN = 1.25;

  /** The part of the run for which the end of the chain must wait for senders. */
  private static final double STARVED = 0.2;

  /** Two ranks in strict turns wait for half of the run, and jitter makes them wait far less. */
  private static final double ALL_STARVED = 1 / 3.0;

  private RanksInTurn() {}

  static Optional<Finding> in(Survey survey, List<RegionWork> regions, Optional<Finding> waitCause)
      throws IOException {
    CubeFile file = survey.file();
    List<RankLoad> ranks = survey.ranks();
    if (ranks.size() < 2
        || regions.isEmpty()
        || Processes.hasSums(file)
        || !survey.scope().isWhole()) {
      return Optional.empty();
    }
    // In a pipeline the critical path runs through the main work; a smaller culprit is a real one.
    if (waitCause.flatMap(Finding::path).filter(path -> !isIn(path, regions.get(0))).isPresent()) {
      return Optional.empty();
    }
    if (!hasEvenWork(survey)) {
      return Optional.empty();
    }
    List<Traffic.Pair> pairs =
        file.groups().stream()
            .flatMap(group -> Traffic.pairs(group).stream())
            .filter(pair -> pair.to() != Traffic.UNLISTED)
            .toList();
    boolean up = isChain(pairs, ranks.size(), 1);
    if (!up && !isChain(pairs, ranks.size(), -1)) {
      return Optional.empty();
    }
    Comparator<RankLoad> byRank = Comparator.comparingInt(rank -> rank.group().rank());
    RankLoad first = Collections.min(ranks, up ? byRank : byRank.reversed());
    RankLoad last = Collections.max(ranks, up ? byRank : byRank.reversed());
    Totals late = survey.estimates().of(WaitStates.LATE_SENDER);
    Blame blame = new Blame(survey, late::own);
    double[] row = survey.estimates().row(WaitStates.LATE_SENDER, blame.paths());
    double starved = last.group().locations().stream().mapToDouble(at -> row[at.id()]).sum();
    if (!(starved >= STARVED * last.running())) {
      return Optional.empty();
    }
    double gain = Math.min(starved, ranks.stream().mapToDouble(RankLoad::heldUp).min().orElse(0));
    Wording text =
        Wording.of(
                "Pipeline: the ranks have even work, but do it in turn. Messages flow one way, from rank %d to rank %d, which waits %s for them in %s."
                    .formatted(
                        first.group().rank(),
                        last.group().rank(),
                        NumberText.seconds(starved),
                        blame.methods()))
            .withRemedy(
                "Passing results on in smaller pieces would save up to %s; --trace shows the chain."
                    .formatted(NumberText.seconds(gain)));
    return Optional.of(new Finding(Finding.Kind.PIPELINE, text, blame.path(), late.whole(), gain));
  }

  /** Where messages flow both ways, so that every rank waits for senders while cores are free. */
  static Optional<Finding> backAndForth(Survey survey, Gains gains) throws IOException {
    List<RankLoad> ranks = survey.ranks();
    Totals late = survey.estimates().of(WaitStates.LATE_SENDER);
    if (ranks.size() < 2
        || !gains.isLarge(late.whole())
        || Processes.hasSums(survey.file())
        || !survey.scope().isWhole()
        || !hasEvenWork(survey)
        || Cores.lacking(survey) > 0) {
      return Optional.empty();
    }
    // Otherwise a sender may be late since it is in MPI itself.
    double mean = survey.overRanks(RanksInTurn::work) / ranks.size();
    if (survey.value(Activity.MPI) - late.whole() > mean * ranks.size() / 2) {
      return Optional.empty();
    }
    Blame blame = new Blame(survey, late::own);
    double[] row = survey.estimates().row(WaitStates.LATE_SENDER, blame.paths());
    double least = Double.POSITIVE_INFINITY;
    for (RankLoad rank : ranks) {
      double starved = RegionWork.sum(row, rank.group().locations());
      if (!(starved >= ALL_STARVED * rank.running())) {
        return Optional.empty();
      }
      least = Math.min(least, starved);
    }
    double gain = Math.min(Math.min(least, mean * (ranks.size() - 1)), gains.ofFreeCores());
    if (!gains.isLarge(gain) || gain < least / 2) {
      return Optional.empty();
    }
    // Totals do not tell a chain of dependencies from a load that moves between the ranks. But
    // Sendrecv has sent before it waits, so no other order of the calls helps there.
    boolean hasSent = blame.path().region().name().startsWith("MPI_Sendrecv");
    Wording text =
        Wording.of(
                "The ranks have even work in total, but not at the same time: each waits at least %s for senders, in %s."
                    .formatted(NumberText.seconds(least), blame.methods()))
            .withFacts(
                hasSent
                    ? "The late rank changes from step to step."
                    : "Either the late rank changes from step to step, or each needs another's result to go on.")
            .withRemedy(
                "%s would save up to %s; --trace shows the work that they wait for."
                    .formatted(
                        hasSent
                            ? "Even shares in each step"
                            : "Even shares in each step, or sending before the work and receiving after it,",
                        NumberText.seconds(gain)));
    return Optional.of(new Finding(Finding.Kind.PIPELINE, text, blame.path(), late.whole(), gain));
  }

  private static boolean hasEvenWork(Survey survey) {
    double mean = survey.overRanks(RanksInTurn::work) / survey.ranks().size();
    return survey.ranks().stream().noneMatch(rank -> work(rank) > EVEN * mean);
  }

  private static double work(RankLoad rank) {
    return rank.time(Activity.COMPUTATION) + rank.time(Activity.IO);
  }

  private static boolean isIn(CallPath blamed, RegionWork region) {
    int measured = InferredRegions.measured(blamed).id();
    return region.region().paths().stream()
        .anyMatch(path -> InferredRegions.measured(path).id() == measured);
  }

  /** Whether nearly all messages go in this direction, and all ranks but the ends pass them on. */
  private static boolean isChain(List<Traffic.Pair> pairs, int ranks, int direction) {
    List<Traffic.Pair> along =
        pairs.stream()
            .filter(pair -> Integer.signum(pair.to() - pair.from().rank()) == direction)
            .toList();
    return messages(along) >= ONE_WAY * messages(pairs)
        && along.stream().map(Traffic.Pair::to).distinct().count() == ranks - 1
        && along.stream().map(pair -> pair.from().rank()).distinct().count() == ranks - 1;
  }

  private static double messages(List<Traffic.Pair> pairs) {
    return pairs.stream().mapToDouble(pair -> pair.count().messages()).sum();
  }
}
