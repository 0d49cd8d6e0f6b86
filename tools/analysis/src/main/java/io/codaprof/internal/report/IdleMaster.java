package io.codaprof.internal.report;

import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.profile.MessageTable;
import java.util.Optional;

/**
 * A rank that only hands out work or collects results. It waits by design, and is no peer of those
 * that it serves.
 */
public final class IdleMaster {
  /** It has less than this part of the mean rank's work. */
  private static final double IDLE = 0.15;

  /** Fewer messages for each other rank are a distribution of input. */
  private static final long LEAST_MESSAGES_EACH = 8;

  private static final double NEARLY_ALL = 0.8;

  private IdleMaster() {}

  public static Optional<RankLoad> in(Survey survey) {
    long others = survey.threads().rankCount() - 1;
    double mean = survey.overRanks(rank -> rank.time(Activity.COMPUTATION)) / (others + 1);
    return survey.ranks().stream()
        .filter(rank -> others > 1 && rank.processes() == 1)
        .filter(rank -> rank.time(Activity.COMPUTATION) < IDLE * mean)
        .filter(rank -> serves(rank, others) || collects(survey, rank, others))
        .findFirst();
  }

  private static boolean collects(Survey survey, RankLoad rank, long others) {
    return survey.file().groups().stream()
            .filter(Traffic::isIn)
            .flatMap(group -> Traffic.pairs(group).stream())
            .filter(pair -> pair.to() == rank.group().rank())
            .filter(pair -> pair.count().messages() >= LEAST_MESSAGES_EACH)
            .count()
        >= others * NEARLY_ALL;
  }

  private static boolean serves(RankLoad rank, long others) {
    return Traffic.isIn(rank.group())
        && Traffic.pairs(rank.group()).stream()
                .filter(pair -> pair.count().messages() >= LEAST_MESSAGES_EACH)
                .count()
            >= Math.min(others, MessageTable.MOST_STORED) * NEARLY_ALL;
  }
}
