package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.MessageTable.Count;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.WaitStates;
import io.codaprof.internal.report.Cores;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.OtherLibrary;
import io.codaprof.internal.report.RegionMarks;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Traffic;
import io.codaprof.internal.report.WithoutAgent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Who waits for whom in MPI, in sentences that name no cause. */
final class AwaitedRanks {
  private static final Pattern ENTRY = Pattern.compile("(\\d{1,9}):(\\d+\\.\\d+(E-?\\d+)?)");
  private static final int MOST_PAIRS = 3;

  /** Below this, the time of a message hardly depends on its size. */
  private static final double LARGE_BYTES = 1 << 16;

  private record RankPair(int waiting, int awaited, double seconds) {}

  private AwaitedRanks() {}

  /** The seconds that one instant stands for, or 0 if the file has no analysis of waiting. */
  static double interval(CubeFile file) {
    return file.groups().stream()
        .mapToDouble(group -> RegionMarks.number(group.attributes(), WaitStates.INTERVAL))
        .filter(Double::isFinite)
        .max()
        .orElse(0);
  }

  /** The time that ranks wait for each other, summed over them. */
  private static double waiting(Survey survey) throws IOException {
    double seconds = 0;
    for (MetricDef state : WaitStates.WAITING) {
      seconds += survey.estimates().of(state).whole();
    }
    return seconds;
  }

  /** What to add to a finding about the time in MPI. */
  static Wording sentences(Survey survey, Gains gains, CallPath call) throws IOException {
    double waiting = waiting(survey);
    double transfer = survey.estimates().of(WaitStates.TRANSFER).whole();
    if (waiting + transfer == 0
        || !gains.isNotable((waiting + transfer) / survey.threads().rankCount())) {
      return Wording.NONE;
    }
    String split =
        "About %s of the time in MPI is transfer, and %s waiting for other ranks"
            .formatted(
                Findings.amount(survey.metric(), transfer),
                Findings.amount(survey.metric(), waiting));
    if (waiting < transfer) {
      boolean queued = Cores.lacking(survey) > 0;
      return Wording.of(split + ".")
          .followedBy(volume(survey, call))
          .withFacts(queued ? "With too few cores, transfer includes waiting for one." : "");
    }
    // The pairs are those of the whole run.
    String pairs = survey.scope().isWhole() ? pairs(survey) : "";
    return Wording.of(split + (pairs.isEmpty() ? "" : ": " + pairs) + ".")
        .withRemedy(
            "To follow the waiting back to its cause, %suse coda analyze."
                .formatted(
                    Analysed.traceFolder(survey.file()).filter(Analysed::isPossible).isPresent()
                        ? ""
                        : "run with --trace and "));
  }

  /** How much data the costliest call moves, if the file tells. */
  private static Wording volume(Survey survey, CallPath call) {
    if (!Traffic.isIn(survey.file())) {
      return Wording.NONE;
    }
    Traffic traffic = survey.traffic();
    Count all = Count.NONE;
    for (LocationGroup process : survey.file().groups()) {
      for (Traffic.Bar bar : traffic.bars(process)) {
        all = bar.path().equals(Optional.of(call)) ? all.plus(bar.count()) : all;
      }
    }
    double each = (double) all.bytes() / all.messages();
    return all.bytes() == 0
        ? Wording.NONE
        : Wording.of(
                "Messages of %s have %s bytes on average."
                    .formatted(Blame.place(call), NumberText.count(each)))
            .withRemedy(each >= LARGE_BYTES ? "Send less, or less often." : "");
  }

  private static String pairs(Survey survey) {
    List<RankPair> pairs = new ArrayList<>();
    for (LocationGroup group : survey.file().groups()) {
      Matcher entry = ENTRY.matcher(group.attributes().getOrDefault(WaitStates.WAITED_FOR, ""));
      while (entry.find()) {
        pairs.add(
            new RankPair(
                group.rank(),
                Integer.parseInt(entry.group(1)),
                Double.parseDouble(entry.group(2))));
      }
    }
    return pairs.stream()
        .sorted(Comparator.comparingDouble(RankPair::seconds).reversed())
        .limit(MOST_PAIRS)
        .map(
            pair ->
                "rank %s for rank %s (%s)"
                    .formatted(
                        pair.waiting, pair.awaited, Findings.amount(survey.metric(), pair.seconds)))
        .collect(Collectors.joining(", "));
  }

  /** Why a run on several ranks lacks the analysis, if the file tells. */
  static Optional<String> whyMissing(Survey survey) {
    CubeFile file = survey.file();
    if (file.metric(WaitStates.TRANSFER.name()).isPresent() || survey.threads().rankCount() < 2) {
      return Optional.empty();
    }
    if (file.groups().stream()
        .anyMatch(it -> it.attributes().containsKey(WaitStates.CLOCK_DRIFT))) {
      return Optional.of(
          "The hosts' clocks drifted apart, so waiting in MPI is not told from transfer."
              + " Keep them in step with NTP, or run with --trace.");
    }
    if (OtherLibrary.ran(file)) {
      return Optional.of("Bytes and the causes of waiting are unknown: " + OtherLibrary.REASON);
    }
    return Estimates.areIn(file) && !WithoutAgent.is(file) && survey.value(Activity.MPI) > 0
        ? Optional.of(
            "Waiting in MPI is not told from transfer: that needs all ranks to finalize together.")
        : Optional.empty();
  }
}
