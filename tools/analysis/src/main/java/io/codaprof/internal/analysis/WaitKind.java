package io.codaprof.internal.analysis;

import io.codaprof.internal.profile.MetricDef;
import java.util.List;
import java.util.stream.Stream;

/** The ways to wait in MPI that a trace tells apart. The metrics have Scalasca's names. */
public enum WaitKind {
  LATE_SENDER("mpi_latesender", "Late sender", "for a send to begin", "latesender"),
  LATE_RECEIVER("mpi_latereceiver", "Late receiver", "for a receive to begin", "latereceiver"),
  BARRIER("mpi_barrier_wait", "Wait at barrier", "for the last to reach a barrier", "barrier"),
  N_TO_N("mpi_wait_nxn", "Wait at N x N", "for the last to reach a collective", "n2n"),
  LATE_BROADCAST("mpi_latebroadcast", "Late broadcast", "for the root of a collective", "12n"),
  EARLY_REDUCE("mpi_earlyreduce", "Early reduce", "as the root, for the last member", "n21"),
  EARLY_SCAN("mpi_earlyscan", "Early scan", "for lower ranks to reach a scan", "scan"),
  FINALIZE("mpi_finalize_wait", "Wait at finalize", "for the last to finish", "finalize");

  private final String metric;
  private final String title;
  private final String reason;
  private final String suffix;

  WaitKind(String metric, String title, String reason, String suffix) {
    this.metric = metric;
    this.title = title;
    this.reason = reason;
    this.suffix = suffix;
  }

  public String title() {
    return title;
  }

  /** Completes "ranks wait". */
  public String reason() {
    return reason;
  }

  public MetricDef waiting() {
    return seconds(metric, title, "Time waiting " + reason);
  }

  /** The waiting of this kind that a call path's extra time caused at first hand. */
  public MetricDef shortTermCost() {
    return seconds(
        "delay_" + suffix,
        title + ": direct delay costs",
        "Waiting " + reason + " that extra time here caused");
  }

  /** The waiting of any kind that followed from that. */
  public MetricDef longTermCost() {
    return seconds(
        "delay_" + suffix + "_longterm",
        title + ": delay costs handed on",
        "Further waiting that followed from the direct delay costs");
  }

  public static List<MetricDef> allWaiting() {
    return Stream.of(values()).map(WaitKind::waiting).toList();
  }

  public static List<MetricDef> allLongTermCosts() {
    return Stream.of(values()).map(WaitKind::longTermCost).toList();
  }

  public static List<MetricDef> allCosts() {
    return Stream.of(values())
        .flatMap(kind -> Stream.of(kind.shortTermCost(), kind.longTermCost()))
        .toList();
  }

  private static MetricDef seconds(String name, String title, String description) {
    return new MetricDef(name, title, "sec", description, MetricDef.Kind.DOUBLE_SUM);
  }
}
