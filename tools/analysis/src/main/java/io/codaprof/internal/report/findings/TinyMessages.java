package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.MessageTable.Count;
import io.codaprof.internal.profile.SizeKey.Direction;
import io.codaprof.internal.profile.WaitStates;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Traffic;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Messages or collectives so small and so many that the cost of each one adds up. */
final class TinyMessages {
  private static final long TINY_BYTES = 256;

  /** What a rank must send or receive to have a part in it. */
  private static final long MANY = 1000;

  /** The part of a call path's messages that must be tiny for its time to be theirs. */
  private static final double NEARLY_ALL = 0.9;

  /** A message that takes longer than this has waited, which fewer messages would not cure. */
  private static final double MOST_SECONDS_EACH = 200e-6;

  /** Of the run after start-up. */
  private static final double COSTLY = 0.1;

  /** The messages of one call path. */
  private static final class Site {
    long all;
    long tiny;
    Count tinySent = Count.NONE;
  }

  private TinyMessages() {}

  static Optional<Finding> in(Survey survey, boolean collectives) throws IOException {
    if (!Traffic.isIn(survey.file())) {
      return Optional.empty();
    }
    Traffic traffic = new Traffic(survey.file());
    Map<CallPath, Site> sites = sites(survey, traffic, collectives);
    Count sent = sites.values().stream().map(site -> site.tinySent).reduce(Count.NONE, Count::plus);
    if (sent.messages() < MANY) {
      return Optional.empty();
    }
    MessageTime time = new MessageTime(survey, sites.keySet(), !collectives);
    // Ranks that take turns at being late would wait as long in fewer collectives.
    double[] transfer =
        collectives && survey.estimates().of(WaitStates.TRANSFER).whole() > 0
            ? survey.estimates().row(WaitStates.TRANSFER, List.copyOf(sites.keySet()))
            : null;
    double seconds = 0;
    // The rank that loses least sets the pace: the others' time in these calls may be waiting.
    double gain = Double.POSITIVE_INFINITY;
    for (LocationGroup process : survey.file().groups()) {
      long messages =
          traffic.bars(process).stream()
              .filter(bar -> isTiny(bar) && bar.path().filter(sites::containsKey).isPresent())
              .mapToLong(bar -> bar.count().messages())
              .sum();
      double cost = Math.min(time.total(process), messages * MOST_SECONDS_EACH);
      if (transfer != null) {
        cost =
            Math.min(cost, process.locations().stream().mapToDouble(at -> transfer[at.id()]).sum());
      }
      seconds += cost;
      if (messages >= MANY * Processes.held(process) && cost > 0) {
        gain = Math.min(gain, time.longest(process) * cost / time.total(process));
      }
    }
    double running = survey.overRanks(RankLoad::running) / survey.threads().rankCount();
    if (Double.isInfinite(gain) || gain < COSTLY * running) {
      return Optional.empty();
    }
    Map.Entry<CallPath, Site> most =
        Collections.max(
            sites.entrySet(),
            Comparator.comparingLong(each -> each.getValue().tinySent.messages()));
    long own = most.getValue().tinySent.messages();
    String text =
        (collectives
                ? "Many tiny collectives: %s calls with %s bytes on average take about %s in all. %s come from %s. Collect values that do not depend on each other in an array, and make fewer calls."
                : "Many tiny messages: %s of %s bytes on average take about %s in all to send and receive. %s come from %s. Collect the values in an array, and send that once.")
            .formatted(
                NumberText.count((double) sent.messages()),
                NumberText.count((double) sent.bytes() / sent.messages()),
                NumberText.seconds(seconds),
                own == sent.messages() ? "They" : NumberText.count((double) own),
                Blame.place(most.getKey()));
    return Optional.of(new Finding(Finding.Kind.TINY_MESSAGES, text, most.getKey(), seconds, gain));
  }

  private static Map<CallPath, Site> sites(Survey survey, Traffic traffic, boolean collectives) {
    Map<CallPath, Site> sites = new LinkedHashMap<>();
    for (LocationGroup process : survey.file().groups()) {
      List<Traffic.Bar> bars = traffic.bars(process);
      bars.removeIf(bar -> (bar.key().direction() == Direction.COLLECTIVE) != collectives);
      bars.removeIf(bar -> bar.path().filter(survey.scope()::contains).isEmpty());
      for (Traffic.Bar bar : bars) {
        Site site = sites.computeIfAbsent(bar.path().orElseThrow(), path -> new Site());
        site.all += bar.count().messages();
        site.tiny += isTiny(bar) ? bar.count().messages() : 0;
        if (isTiny(bar) && bar.key().direction() != Direction.RECEIVED) {
          site.tinySent = site.tinySent.plus(bar.count());
        }
      }
    }
    // A call that is rarely made, such as the receipt of a result, may have waited long.
    sites.values().removeIf(site -> site.tiny < MANY / 10 || site.tiny < NEARLY_ALL * site.all);
    return sites;
  }

  private static boolean isTiny(Traffic.Bar bar) {
    return bar.key().mostBytes() < TINY_BYTES;
  }
}
