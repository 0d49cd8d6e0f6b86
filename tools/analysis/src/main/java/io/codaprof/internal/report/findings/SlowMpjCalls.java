package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.RegionMarks;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Calls that MPJ Express makes far slower than a reader of the MPI standard would expect. */
final class SlowMpjCalls {
  private static final Set<String> DEVICES = Set.of("multicore", "niodev", "hybdev");

  private static final Set<String> SPINNING = Set.of("MPI_Probe", "MPI_Waitany", "MPI_Waitsome");

  /** The part of the ranks' wall time from which a call is worth a warning. */
  private static final double COSTLY = 0.1;

  private SlowMpjCalls() {}

  static List<Finding> in(Survey survey, List<PathGroup> regions, Gains gains, List<Finding> causes)
      throws IOException {
    String device = survey.file().attributes().getOrDefault(Attributes.DEVICE, "");
    if (!DEVICES.contains(device)) {
      return List.of();
    }
    double wall = survey.overRanks(RankLoad::wall);
    List<Finding> traps = new ArrayList<>();
    for (PathGroup region : regions) {
      String name = region.region().name();
      double time = region.own(survey.totals());
      Optional<Wording> trap = time >= COSTLY * wall ? costly(name, device) : Optional.empty();
      if (trap.isPresent() && !isWorthAvoiding(survey, region, gains, causes)) {
        trap = Optional.empty();
      }
      if (isPolledSlowly(survey, region)) {
        trap =
            Optional.of(
                Wording.of(
                        "receives from ANY_SOURCE, for which hybdev looks only every 2 s. That can pass for imbalance.")
                    .withRemedy("Name the source, or use niodev."));
      }
      if (trap.isPresent()) {
        Wording text =
            Wording.of("MPJ trap: %s (%s)".formatted(name, NumberText.seconds(time)))
                .followedBy(trap.get());
        traps.add(
            new Finding(
                Finding.Kind.TRAP,
                text,
                region.largest(survey.totals()),
                time,
                saving(survey, region, gains)));
      }
    }
    return traps;
  }

  /** A call that spins must wait anyway. It costs only the core that it takes from work. */
  private static double saving(Survey survey, PathGroup call, Gains gains) throws IOException {
    double gain = gains.of(call.paths(), call.own(survey.totals()));
    if (!SPINNING.contains(call.name())
        || !Estimates.areIn(survey.file())
        || isPolledSlowly(survey, call)) {
      return gain;
    }
    Totals runnable = survey.estimates().of(Inferred.RUNNABLE_TIME);
    List<CallPath> work =
        survey.scope().paths().stream().filter(path -> survey.work().own(path) > 0).toList();
    double queued = work.stream().mapToDouble(runnable::own).sum();
    return queued > 0 ? Math.min(gain, gains.of(work, queued)) : 0;
  }

  private static boolean isPolledSlowly(Survey survey, PathGroup call) {
    return "hybdev".equals(survey.file().attributes().get(Attributes.DEVICE))
        && RegionMarks.receivedFromAnySource(call.region());
  }

  /**
   * Isend does not help a Send that is busy copying, or whose receiver is held up by a known cause.
   */
  private static boolean isWorthAvoiding(
      Survey survey, PathGroup call, Gains gains, List<Finding> causes) throws IOException {
    double time = call.own(survey.totals());
    double gain = gains.of(call.paths(), time);
    if (!call.name().equals("MPI_Send")) {
      return gains.isNotable(gain);
    }
    double running = 0;
    for (MetricDef state : List.of(Inferred.CPU_TIME, Inferred.RUNNABLE_TIME, Inferred.GC_TIME)) {
      running += call.own(survey.estimates().of(state));
    }
    return gains.isNotable(gain) && running < time / 2 && Gains.sum(causes) < gain / 2;
  }

  private static Optional<Wording> costly(String call, String device) {
    if (SPINNING.contains(call)) {
      return Optional.of(
          Wording.of("spins on a core while it waits.").withRemedy("Recv and Wait sleep instead."));
    }
    return Optional.ofNullable(
        switch (call) {
          case "MPI_Testall" ->
              Wording.of("sleeps 500 ms whenever a request is unfinished.")
                  .withRemedy("Test each request instead.");
          case "MPI_Send" ->
              device.equals("multicore")
                  ? Wording.of(
                          "blocks on multicore until the receive is posted, however small the message.")
                      .withRemedy("Use Isend, or post the receive earlier.")
                  : null;
          default -> null;
        });
  }
}
