package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.MessageTable.Count;
import io.codaprof.internal.profile.SizeKey.Direction;
import io.codaprof.internal.profile.WaitStates;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.RegionWork;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Traffic;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Messages or collectives so small and so many that the cost of each one adds up. */
final class TinyMessages {
  private static final long TINY_BYTES = 256;

  /** What a rank must send or receive to have a part in it. */
  static final long MANY = 1000;

  /** The part of a call path's messages that must be tiny for its time to be theirs. */
  private static final double NEARLY_ALL = 0.9;

  /** A message that takes longer than this has waited, which fewer messages would not cure. */
  static final double MOST_SECONDS_EACH = 200e-6;

  /** Of the run after start-up. */
  static final double COSTLY = 0.1;

  /** The messages of one call path. */
  private static final class Site {
    long all;
    long tiny;
    Count tinySent = Count.NONE;
  }

  /** What the tiny messages of some call paths cost. */
  private record Cost(double seconds, double gain) {}

  private final Survey survey;
  private final Map<CallPath, Site> pointToPoint = new LinkedHashMap<>();
  private final Map<CallPath, Site> collectives = new LinkedHashMap<>();

  TinyMessages(Survey survey) {
    this.survey = survey;
    if (Traffic.isIn(survey.file())) {
      for (LocationGroup process : survey.file().groups()) {
        for (Traffic.Bar bar : survey.traffic().bars(process)) {
          add(bar);
        }
      }
      keepTiny(pointToPoint);
      keepTiny(collectives);
    }
  }

  Optional<Finding> pointToPoint() throws IOException {
    if (sent(pointToPoint).messages() < MANY) {
      return Optional.empty();
    }
    MessageTime time = MessageTime.ofPointToPoint(survey, pointToPoint.keySet());
    return cost(pointToPoint, time, null)
        .map(
            cost ->
                finding(
                    pointToPoint,
                    cost,
                    "Many tiny messages: %s of %s bytes on average take about %s in all to send and receive. %s come from %s.",
                    "Collect the values in an array, and send that once."));
  }

  Optional<Finding> collectives() throws IOException {
    if (sent(collectives).messages() < MANY) {
      return Optional.empty();
    }
    MessageTime time = MessageTime.ofCollectives(survey, collectives.keySet());
    // Ranks that take turns at being late would wait as long in fewer collectives.
    double[] transfer =
        survey.estimates().of(WaitStates.TRANSFER).whole() > 0
            ? survey.estimates().row(WaitStates.TRANSFER, List.copyOf(collectives.keySet()))
            : null;
    return cost(collectives, time, transfer)
        .map(
            cost ->
                finding(
                    collectives,
                    cost,
                    "Many tiny collectives: %s calls with %s bytes on average take about %s in all. %s come from %s.",
                    "Collect values that do not depend on each other in an array, and make fewer calls."));
  }

  /** Empty if it is small. The run gains no more than the largest transfer, if that is given. */
  private Optional<Cost> cost(
      Map<CallPath, Site> sites, MessageTime time, double @Nullable [] transfer) {
    double seconds = 0;
    // The rank that loses least sets the pace: the others' time in these calls may be waiting.
    double gain = Double.POSITIVE_INFINITY;
    // In a call with a root, one rank may transfer while the others wait for it to do so.
    double mostTransfer = transfer == null ? Double.POSITIVE_INFINITY : 0;
    for (LocationGroup process : survey.file().groups()) {
      if (transfer != null) {
        mostTransfer =
            Math.max(
                mostTransfer,
                RegionWork.sum(transfer, process.locations()) / Processes.held(process));
      }
    }
    for (LocationGroup process : survey.file().groups()) {
      long messages =
          survey.traffic().bars(process).stream()
              .filter(bar -> isTiny(bar) && bar.path().filter(sites::containsKey).isPresent())
              .mapToLong(bar -> bar.count().messages())
              .sum();
      double cost = Math.min(time.total(process), messages * MOST_SECONDS_EACH);
      cost = Math.min(cost, mostTransfer * Processes.held(process));
      seconds += cost;
      if (messages >= MANY * Processes.held(process) && cost > 0) {
        gain = Math.min(gain, time.longest(process) * cost / time.total(process));
      }
    }
    double running = survey.overRanks(RankLoad::running) / survey.threads().rankCount();
    return Double.isInfinite(gain) || gain < COSTLY * running
        ? Optional.empty()
        : Optional.of(new Cost(seconds, gain));
  }

  private static Finding finding(Map<CallPath, Site> sites, Cost cost, String form, String remedy) {
    Count sent = sent(sites);
    Map.Entry<CallPath, Site> most =
        Collections.max(
            sites.entrySet(),
            Comparator.comparingLong(each -> each.getValue().tinySent.messages()));
    long own = most.getValue().tinySent.messages();
    String facts =
        form.formatted(
            NumberText.count((double) sent.messages()),
            NumberText.count((double) sent.bytes() / sent.messages()),
            NumberText.seconds(cost.seconds),
            own == sent.messages() ? "They" : NumberText.count((double) own),
            Blame.place(most.getKey()));
    return new Finding(
        Finding.Kind.TINY_MESSAGES,
        Wording.of(facts).withRemedy(remedy),
        most.getKey(),
        cost.seconds,
        cost.gain);
  }

  private static Count sent(Map<CallPath, Site> sites) {
    Count sent = Count.NONE;
    for (Site site : sites.values()) {
      sent = sent.plus(site.tinySent);
    }
    return sent;
  }

  private void add(Traffic.Bar bar) {
    CallPath path = bar.path().orElse(null);
    if (path == null || !survey.scope().contains(path)) {
      return;
    }
    Direction direction = bar.key().direction();
    Site site =
        (direction == Direction.COLLECTIVE ? collectives : pointToPoint)
            .computeIfAbsent(path, any -> new Site());
    site.all += bar.count().messages();
    site.tiny += isTiny(bar) ? bar.count().messages() : 0;
    if (isTiny(bar) && direction != Direction.RECEIVED) {
      site.tinySent = site.tinySent.plus(bar.count());
    }
  }

  private static void keepTiny(Map<CallPath, Site> sites) {
    // A call that is rarely made, such as the receipt of a result, may have waited long.
    sites.values().removeIf(site -> site.tiny < MANY / 10 || site.tiny < NEARLY_ALL * site.all);
  }

  private static boolean isTiny(Traffic.Bar bar) {
    return bar.key().mostBytes() < TINY_BYTES;
  }
}
