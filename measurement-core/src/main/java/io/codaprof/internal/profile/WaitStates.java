package io.codaprof.internal.profile;

import java.util.List;

/**
 * How a profile holds the analysis of waiting in MPI; see docs/mpi.md. All values are estimates for
 * the thread that started a rank's measurement. All of this is part of the stored format.
 */
public final class WaitStates {
  /** On each analysed process: the seconds of the run that one instant stands for. */
  public static final String INTERVAL = "Coda::instant_interval";

  /**
   * On each analysed process, alike: the share of the run, from 0 to 1, that would remain if
   * transfers took no time. This is POP's transfer efficiency.
   */
  public static final String IDEAL_SHARE = "Coda::ideal_share";

  /** On a process: the ranks that it waited for longest, as {@code RANK:SECONDS} between blanks. */
  public static final String WAITED_FOR = "Coda::waited_for";

  /** On a process with a clock of its own: the seconds that it was ahead of rank 0's at first. */
  public static final String CLOCK_OFFSET = "Coda::clock_offset";

  /** Beside the offset: the seconds by which that had grown at the end. */
  public static final String CLOCK_DRIFT = "Coda::clock_drift";

  public static final MetricDef LATE_SENDER =
      seconds("late_sender_time", "Late sender", "waiting for a send that had not begun");
  public static final MetricDef LATE_RECEIVER =
      seconds("late_receiver_time", "Late receiver", "waiting for a receive that had not begun");
  public static final MetricDef AT_BARRIER =
      seconds("barrier_wait_time", "Waiting at a barrier", "in a barrier before all had come");
  public static final MetricDef IN_COLLECTIVE =
      seconds(
          "collective_wait_time",
          "Waiting in a collective",
          "in another collective operation before all had come");
  public static final MetricDef TRANSFER =
      seconds("transfer_time", "Transfer", "in communication with no partner missing");

  /** The parts of the time in MPI that are waiting. */
  public static final List<MetricDef> WAITING =
      List.of(LATE_SENDER, LATE_RECEIVER, AT_BARRIER, IN_COLLECTIVE);

  /** Work, and no part of the time in MPI. */
  public static final MetricDef DELAY =
      seconds(
          "delay_time",
          "Delay caused",
          "by which the run would shorten if all ranks shared this work evenly");

  /** What the analysis adds, in the order of its columns. */
  public static final List<MetricDef> METRICS =
      List.of(LATE_SENDER, LATE_RECEIVER, AT_BARRIER, IN_COLLECTIVE, TRANSFER, DELAY);

  private WaitStates() {}

  private static MetricDef seconds(String name, String displayName, String meaning) {
    return new MetricDef(
        name, displayName, "sec", "Estimate: the time " + meaning, MetricDef.Kind.DOUBLE_SUM);
  }
}
