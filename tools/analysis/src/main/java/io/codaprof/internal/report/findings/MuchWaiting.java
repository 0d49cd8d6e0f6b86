package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.analysis.WaitKind;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.WaitStates;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import io.codaprof.internal.report.TracedWaits;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Time in MPI and in waits that no cause explains. */
final class MuchWaiting {
  private MuchWaiting() {}

  static Optional<Finding> in(
      Survey survey, List<PathGroup> regions, Gains gains, List<Finding> causes, TracedWaits traced)
      throws IOException {
    double ranks = survey.threads().rankCount();
    double ofMaster =
        gains
            .idleMaster()
            .filter(any -> survey.scope().isWhole())
            .map(RankLoad::heldUpInMpi)
            .orElse(0.0);
    // Waiting costs nothing beside an initial thread that works, or for threads that keep the cores
    // busy.
    double heldUp = survey.overRanks(RankLoad::heldUp) / ranks;
    double ofMpi =
        Math.min(survey.value(Activity.MPI), survey.overRanks(RankLoad::heldUpInMpi)) / ranks;
    double ofThreads =
        Math.min(
            Math.min(survey.value(Activity.WAITING) / ranks, heldUp - ofMpi), gains.ofFreeCores());
    boolean withThreads = gains.isNotable(ofThreads);
    boolean hasWaitCause = causes.stream().anyMatch(it -> it.kind() == Finding.Kind.WAIT_CAUSE);
    // A delay explains its waiting even where there are too few cores to save it.
    double delay = hasWaitCause ? survey.estimates().of(WaitStates.DELAY).whole() : 0;
    double explained =
        Math.max(
            Gains.sum(causes),
            traced.exist() ? traced.of(WaitKind.allWaiting()).whole() / ranks : delay);
    double lost =
        ofMpi
            + (ofThreads > 0 && (withThreads || gains.keepsAll()) ? ofThreads : 0)
            - ofMaster / ranks;
    // The savings of causes overlap, and may together explain all of it.
    double gain = lost > explained ? lost - explained : 0;
    if (!gains.keepsAll() && (!gains.isBeyondJitter(gain) || gain < explained)) {
      return Optional.empty();
    }
    Totals totals = survey.totals();
    double seconds =
        survey.value(Activity.MPI) + (withThreads ? survey.value(Activity.WAITING) : 0);
    for (PathGroup region : regions) {
      Activity activity = Activity.of(region.region());
      if ((activity == Activity.MPI || (withThreads && activity == Activity.WAITING))
          && region.own(totals) > 0) {
        CallPath path = region.largest(totals);
        Wording text =
            Wording.of(
                "Threads spend %s of their time in MPI%s, most of all in %s."
                    .formatted(
                        NumberText.percent(totals.share(seconds)),
                        withThreads ? " or waiting for others" : "",
                        InferredRegions.cause(path.region()).isPresent()
                            ? Blame.place(path)
                            : region.name() + (gains.keepsAll() ? "" : caller(path))));
        if (!hasWaitCause && !traced.exist()) {
          text = text.followedBy(AwaitedRanks.sentences(survey, gains, path));
        }
        return Optional.of(new Finding(Finding.Kind.WAITING, text, path, seconds, gain));
      }
    }
    return Optional.empty();
  }

  private static String caller(CallPath call) {
    CallPath method = Blame.responsible(call);
    return Activity.of(method.region()) == Activity.COMPUTATION
        ? ", whose costliest call is in " + method.region().name()
        : "";
  }
}
