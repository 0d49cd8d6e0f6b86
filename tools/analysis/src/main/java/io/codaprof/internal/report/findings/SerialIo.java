package io.codaprof.internal.report.findings;

import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.Survey;
import java.io.IOException;
import java.util.Optional;

/** One rank that reads or writes for all, while the others wait. */
final class SerialIo {
  private static final double NEARLY_ALL = 0.8;

  private SerialIo() {}

  static Optional<Finding> in(Survey survey) throws IOException {
    double others = survey.threads().rankCount() - 1.0;
    if (others < 1 || !survey.scope().isWhole()) {
      return Optional.empty();
    }
    double all = survey.overRanks(rank -> rank.time(Activity.IO));
    RankLoad one =
        survey.ranks().stream()
            .filter(rank -> rank.processes() == 1 && rank.time(Activity.IO) > NEARLY_ALL * all)
            .findFirst()
            .orElse(null);
    if (one == null) {
      return Optional.empty();
    }
    Blame blame =
        new Blame(
            survey, path -> survey.activity(path) == Activity.IO ? survey.work().own(path) : 0);
    if (blame.isEmpty()) {
      return Optional.empty();
    }
    // To format and to parse is part of it, in a method that is mostly I/O.
    double io = one.time(Activity.IO);
    double method = survey.work().withCallees(Blame.responsible(blame.path()));
    double alone = io + (method > io && method < 2 * io ? method - io : 0);
    // Its threads may read and write at the same time.
    alone *= Math.min(1, blame.total() * survey.largestThreadShare(blame.paths()) / io);
    double waiting = survey.overRanks(RankLoad::heldUpInMpi) - one.heldUpInMpi();
    double gain = Math.min(alone, waiting / others) * others / (others + 1);
    Wording text =
        Wording.of(
                "I/O on one rank: rank %d reads or writes for %s, in %s, while the others spend %s each in MPI."
                    .formatted(
                        one.group().rank(),
                        NumberText.seconds(io),
                        blame.methods(),
                        NumberText.seconds(waiting / others)))
            .withRemedy(
                "If each did its own part, the run would save about %s, as far as the storage keeps up."
                    .formatted(NumberText.seconds(gain)));
    return Optional.of(
        new Finding(
            Finding.Kind.SERIAL_IO,
            text,
            Optional.of(blame.path()),
            one.group().locations(),
            Math.min(alone * others, waiting),
            gain));
  }
}
