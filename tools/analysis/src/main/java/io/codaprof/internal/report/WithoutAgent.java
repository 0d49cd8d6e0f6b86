package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.report.Imbalance.Across;
import java.util.Optional;

/** What a report can say of a run without the agent, in which waiting looks like work. */
public final class WithoutAgent {
  public static final String NOTICE =
      "The run had no agent, so MPI calls, waiting and I/O were not measured. Unless the program marked them with a Region.Role, they count as computation of the region around them.";

  private WithoutAgent() {}

  /** What such a run did not measure. */
  public static String notice(CubeFile file) {
    if (!Estimates.areIn(file)) {
      return NOTICE;
    }
    return "The run had no agent. Unless the program marked them with a Region.Role, MPI calls, waiting and I/O are estimates from samples."
        + (Estimates.haveStacks(file) ? "" : " Set CODA_SAMPLING=10ms to see methods too.");
  }

  public static boolean is(CubeFile file) {
    String stated = file.attributes().get(Attributes.AGENT);
    if (stated != null) {
      return stated.equals("false");
    }
    // A run of 0.1.0 states its device, and has methods or MPI_Init only with the agent.
    return file.attributes().containsKey(Attributes.DEVICE)
        && file.callPaths().stream().map(CallPath::region).noneMatch(WithoutAgent::needsAgent);
  }

  private static boolean needsAgent(CodeRegion region) {
    return region.paradigm().equals(RegionDef.PARADIGM_COMPILER)
        || Activity.of(region) == Activity.STARTUP;
  }

  /**
   * Describes uneven ranks without blaming one, unless marked waiting shows that the others wait
   * for it. One that works in A while another waits in B gives the same profile as the reverse.
   */
  public static Optional<String> undecided(Survey survey, Imbalance largest) {
    // The delay of one rank among n puts each of the others only 1/n of it above the mean.
    Optional<Imbalance> rival =
        survey.imbalances().stream()
            .filter(each -> each.across() == Across.RANKS)
            .filter(each -> each.rank().rank() != largest.rank().rank())
            .filter(each -> each.excess() >= largest.excess() / largest.peers() / 2)
            .findFirst();
    if (isWaitedFor(survey, largest)
        && rival.filter(each -> each.excess() >= largest.excess() / 2).isEmpty()) {
      return Optional.empty();
    }
    String text =
        rival.isEmpty()
            ? place(largest)
                + ". Waiting was not measured: if that region calls MPI, the rank may only wait there."
            : "%s, and %s. Waiting was not measured: a rank whose region calls MPI may only wait there, and then the other is the slow one."
                .formatted(place(largest), place(rival.get()));
    return Optional.of("Uneven ranks: " + text);
  }

  private static boolean isWaitedFor(Survey survey, Imbalance imbalance) {
    double mean = survey.overRanks(WithoutAgent::blocked) / imbalance.peers();
    return survey.ranks().stream()
        .filter(rank -> rank.group().rank() == imbalance.rank().rank())
        .allMatch(rank -> mean - blocked(rank) >= imbalance.excess() / 2);
  }

  private static double blocked(RankLoad rank) {
    return rank.time(Activity.MPI) + rank.time(Activity.WAITING);
  }

  private static String place(Imbalance it) {
    return "%s is longest in %s (%s against a mean of %s)"
        .formatted(
            it.culprit(),
            it.path().region().name(),
            NumberText.seconds(it.worst()),
            NumberText.seconds(it.mean()));
  }
}
