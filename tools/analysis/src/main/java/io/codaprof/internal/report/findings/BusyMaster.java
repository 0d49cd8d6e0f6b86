package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.SizeKey.Direction;
import io.codaprof.internal.report.Imbalance;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Traffic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One rank that all others talk to, and that is too busy with work of its own to keep up. */
final class BusyMaster {
  private static final double NEARLY_ALL = 0.8;

  /** Fewer messages for each other rank are a distribution of input or a collection of results. */
  private static final long LEAST_MESSAGES_EACH = 8;

  /** The part of its run that a master must spend on work that the others do not have. */
  private static final double BUSY = 0.5;

  /** The messages with which a rank takes part, and with how many ranks, by direction. */
  private static final class Contacts {
    long messages;
    long senders;
    long receivers;
  }

  private BusyMaster() {}

  static Optional<Finding> in(Survey survey) throws IOException {
    long others = survey.threads().rankCount() - 1;
    if (others < 2 || !survey.scope().isWhole() || !Traffic.isIn(survey.file())) {
      return Optional.empty();
    }
    List<Imbalance> unshared = new ArrayList<>();
    for (Imbalance each : survey.imbalances()) {
      if (each.across() == Imbalance.Across.RANKS
          && each.worst() >= NEARLY_ALL * each.mean() * each.peers()) {
        unshared.add(each);
      }
    }
    if (unshared.isEmpty()) {
      return Optional.empty();
    }
    Map<Integer, Contacts> contacts = new HashMap<>();
    long all = 0;
    for (LocationGroup process : survey.file().groups()) {
      for (Traffic.Pair pair : Traffic.pairs(process)) {
        all += pair.count().messages();
        Contacts to = contacts.computeIfAbsent(pair.to(), rank -> new Contacts());
        to.messages += pair.count().messages();
        to.senders += Processes.held(process);
        if (!Processes.isSum(process) && pair.to() != process.rank()) {
          Contacts from = contacts.computeIfAbsent(process.rank(), rank -> new Contacts());
          from.messages += pair.count().messages();
          from.receivers++;
        }
      }
    }
    for (RankLoad rank : survey.ranks()) {
      Contacts own = contacts.getOrDefault(rank.group().rank(), new Contacts());
      if (rank.processes() == 1
          && own.messages >= Math.max(NEARLY_ALL * all, (double) LEAST_MESSAGES_EACH * others)
          && Math.max(own.senders, own.receivers) >= NEARLY_ALL * others) {
        return ifBusy(survey, rank, unshared, others, (double) own.messages / all);
      }
    }
    return Optional.empty();
  }

  private static Optional<Finding> ifBusy(
      Survey survey, RankLoad master, List<Imbalance> unshared, long others, double share)
      throws IOException {
    int rank = master.group().rank();
    List<Imbalance> alone = unshared.stream().filter(each -> each.rank().rank() == rank).toList();
    double work = Math.min(master.running(), alone.stream().mapToDouble(Imbalance::worst).sum());
    if (!(work > BUSY * master.running())) {
      return Optional.empty();
    }
    List<LocationGroup> served =
        survey.file().groups().stream().filter(group -> group.rank() != rank).toList();
    Traffic traffic = survey.traffic();
    Set<CallPath> calls = new LinkedHashSet<>();
    for (LocationGroup process : served) {
      traffic.bars(process).stream()
          .filter(bar -> bar.key().direction() != Direction.COLLECTIVE)
          .forEach(bar -> bar.path().ifPresent(calls::add));
    }
    MessageTime time = MessageTime.ofPointToPoint(survey, calls);
    double waiting = served.stream().mapToDouble(time::total).sum();
    double each =
        served.stream().mapToDouble(group -> time.longest(group) * Processes.held(group)).sum()
            / others;
    // The others would stop waiting, but each would get its share of the master's work.
    double gain = Math.min(each, work) - work / others;
    CallPath path = alone.get(0).path();
    Wording text =
        Wording.of(
                "Rank %d serves all others and cannot keep up: %s of the messages are to or from it, and it works alone for %s, most of all in %s, while the other %d spend %s each in sends and receives."
                    .formatted(
                        rank,
                        NumberText.percent(share),
                        NumberText.seconds(work),
                        place(path),
                        others,
                        NumberText.seconds(each)))
            .withRemedy("Move that work to them.");
    return Optional.of(
        new Finding(
            Finding.Kind.BUSY_MASTER,
            text,
            Optional.of(path),
            master.group().locations().subList(0, 1),
            waiting,
            gain));
  }

  /** The others may run the same method for another purpose, which its caller tells apart. */
  private static String place(CallPath path) {
    String place = Blame.place(path);
    return path.parent()
        .filter(caller -> caller.parent().isPresent() && place.equals(path.region().name()))
        .map(caller -> place + " (below " + caller.region().name() + ")")
        .orElse(place);
  }
}
