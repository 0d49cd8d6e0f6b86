package io.codaprof.internal.report.render;

import io.codaprof.internal.MessageText;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.position.JobPosition;
import io.codaprof.internal.position.RankState;
import io.codaprof.internal.snapshot.MpiOperation;
import io.codaprof.internal.snapshot.RankList;
import io.codaprof.internal.snapshot.RankPosition;
import io.codaprof.internal.snapshot.ThreadPosition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Where the ranks stood, in a bounded number of lines: how a partial report opens, and a status.
 */
public final class PositionText {
  private static final int MOST_CYCLES = 3;
  private static final int LONGEST_CYCLE = 6;
  private static final int MOST_FATES = 5;
  private static final int MOST_PLACES = 8;
  private static final int MOST_WAITS = 4;
  private static final int MOST_OPERATIONS = 3;

  private final JobPosition job;
  private final List<String> lines = new ArrayList<>();
  private final IdentityHashMap<int[], String> phrases = new IdentityHashMap<>();

  private PositionText(JobPosition job) {
    this.job = job;
  }

  /** Begins with an empty line. None if no rank has a position. */
  public static List<String> lines(JobPosition job, UnaryOperator<String> bold) {
    if (job.ranks().isEmpty()) {
      return List.of();
    }
    PositionText text = new PositionText(job);
    text.lines.addAll(List.of("", bold.apply("Where the ranks stood")));
    text.addAll(
        "  ",
        job.deadlocks(),
        MOST_CYCLES,
        "deadlock",
        cycle -> text.add("  ", "Deadlock: " + chain(cycle) + "."));
    job.openCycles().stream().limit(1).forEach(text::addOpenCycle);
    List<JobPosition.Fate> ended =
        job.fates().stream().filter(fate -> !fate.clause().isEmpty()).toList();
    text.addAll(
        "  ",
        ended,
        MOST_FATES,
        "ending",
        fate -> text.add("  ", "R" + fate.clause().substring(1) + "."));
    text.addAll("  ", job.places(), MOST_PLACES, "place", text::addPlace);
    text.addRest();
    return text.lines;
  }

  private <T> void addAll(String indent, List<T> items, int most, String noun, Consumer<T> adder) {
    items.stream().limit(most).forEach(adder);
    if (items.size() > most) {
      add(
          indent,
          "and "
              + NumberText.count(items.size() - most, "more " + noun)
              + "; --format json has all.");
    }
  }

  private void add(String indent, String text) {
    lines.addAll(ReportText.wrap(indent, text));
  }

  private static String chain(List<Integer> cycle) {
    if (cycle.size() == 1) {
      return "rank " + cycle.get(0) + " waits for itself";
    }
    StringBuilder text =
        new StringBuilder("rank " + cycle.get(0) + " waits for rank " + cycle.get(1));
    cycle.stream()
        .limit(LONGEST_CYCLE)
        .skip(2)
        .forEach(rank -> text.append(", which waits for rank ").append(rank));
    return text
        + (cycle.size() > LONGEST_CYCLE
            ? ", and so on through " + cycle.size() + " ranks back to rank "
            : ", which waits for rank ")
        + cycle.get(0);
  }

  private void addOpenCycle(List<Integer> cycle) {
    Set<Integer> members = new HashSet<>(cycle);
    job.ranks().stream()
        .filter(state -> !state.position().busyThread().isEmpty())
        .min(Comparator.comparing(state -> !members.contains(state.rank())))
        .ifPresent(
            state ->
                add(
                    "  ",
                    "In a cycle, %s. Only another thread can end it, such as '%s' of rank %s, which was active."
                        .formatted(chain(cycle), state.position().busyThread(), state.rank())));
  }

  private void addPlace(JobPosition.Place place) {
    int[] ranks = place.ranks();
    List<JobPosition.Occupant> occupants = place.occupants();
    ThreadPosition first = occupants.get(0).thread();
    long threads = occupants.stream().mapToLong(each -> each.thread().count()).sum();
    String who = "";
    if (threads > ranks.length) {
      who = " (%s, such as '%s')".formatted(NumberText.count(threads, "thread"), first.name());
    } else if (!first.name().matches("main|\\d+")) {
      who = " (thread '%s')".formatted(first.name());
    }
    add(
        "  ",
        subject(ranks)
            + (ranks.length == 1 ? " was in " : " were in ")
            + first.region()
            + duration(occupants)
            + who);
    if (place.path().size() > 1) {
      add("    ", String.join(" > ", place.path()));
    }
    Map<String, SortedSet<Integer>> waits = new LinkedHashMap<>();
    for (JobPosition.Occupant each : occupants) {
      if (!each.thread().awaited().isEmpty()) {
        waits.computeIfAbsent(awaited(each), key -> new TreeSet<>()).add(each.rank());
      }
    }
    addAll(
        "    ",
        List.copyOf(waits.entrySet()),
        MOST_WAITS,
        "wait",
        wait ->
            add(
                "    ",
                RankList.phrase(wait.getValue().stream().mapToInt(Integer::intValue).toArray())
                    + (wait.getValue().size() == 1 ? " waits " : " wait ")
                    + wait.getKey()));
  }

  private String awaited(JobPosition.Occupant occupant) {
    List<MpiOperation> operations = occupant.thread().awaited();
    return operations.stream()
            .limit(MOST_OPERATIONS)
            .map(each -> awaited(occupant, each))
            .collect(Collectors.joining(" or "))
        + (operations.size() > MOST_OPERATIONS
            ? " or " + NumberText.count(operations.size() - MOST_OPERATIONS, "other request")
            : "");
  }

  private String awaited(JobPosition.Occupant occupant, MpiOperation operation) {
    int[] ranks = job.awaitedBy(occupant, operation);
    String whom = ranks.length == 0 ? "" : phrases.computeIfAbsent(ranks, RankList::phrase);
    String communicator =
        operation.world()
            ? "MPI_COMM_WORLD"
            : "communicator "
                + operation.context()
                + (operation.members().isEmpty()
                    ? ""
                    : " of ranks " + ReportText.cut(operation.members(), 40));
    String tag = operation.tag() == MpiOperation.ANY ? "any tag" : "tag " + operation.tag();
    return switch (operation.kind()) {
      case SEND -> "for %s to receive (%s, %s)".formatted(whom, tag, communicator);
      case RECEIVE ->
          "for %s to send (%s, %s)"
              .formatted(
                  operation.peer() == MpiOperation.ANY ? "any rank" : whom, tag, communicator);
      case SYNCHRONIZING, COLLECTIVE, FINALIZE ->
          (whom.isEmpty() ? "for it to end" : "for " + whom + " to join")
              + " ("
              + (operation.peer() == MpiOperation.ANY ? "" : "root " + operation.peer() + ", ")
              + communicator
              + ")";
    };
  }

  private void addRest() {
    int[] outside =
        job.ranks().stream()
            .filter(
                state ->
                    state.position().threads().isEmpty()
                        && state.position().ending() != RankPosition.Ending.EXCEPTION
                        && state.position().ending() != RankPosition.Ending.MAIN_ENDED)
            .mapToInt(RankState::rank)
            .toArray();
    if (outside.length > 0) {
      add("  ", subject(outside) + " had no region open");
    }
    long omitted = job.ranks().stream().mapToLong(state -> state.position().omittedThreads()).sum();
    if (omitted > 0) {
      add(
          "  ",
          "The snapshots leave out the places of "
              + NumberText.count(omitted, "more thread")
              + ".");
    }
    LongSummaryStatistics times =
        job.ranks().stream().mapToLong(RankState::takenAtMillis).summaryStatistics();
    if (times.getMax() - times.getMin() > 2000) {
      add(
          "  ",
          "The snapshots were taken up to "
              + seconds(times.getMax() - times.getMin())
              + " s apart.");
    }
  }

  private static String duration(List<JobPosition.Occupant> occupants) {
    LongSummaryStatistics millis =
        occupants.stream()
            .mapToLong(each -> each.thread().millis())
            .filter(each -> each >= 0)
            .summaryStatistics();
    if (millis.getCount() == 0) {
      return "";
    }
    String least = seconds(millis.getMin());
    String most = seconds(millis.getMax());
    return " for " + (least.equals(most) ? "" : least + " to ") + most + " s";
  }

  private static String seconds(long millis) {
    return MessageText.fixed(millis / 1000.0, 1);
  }

  private static String subject(int[] ranks) {
    return "R" + RankList.phrase(ranks).substring(1);
  }
}
