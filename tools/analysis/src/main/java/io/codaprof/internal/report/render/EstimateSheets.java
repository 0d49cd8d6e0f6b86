package io.codaprof.internal.report.render;

import static io.codaprof.internal.output.Sheet.Style.COUNT;
import static io.codaprof.internal.output.Sheet.Style.RATIO;
import static io.codaprof.internal.output.Sheet.Style.REAL;
import static io.codaprof.internal.output.Sheet.Style.TEXT;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.report.Branch;
import io.codaprof.internal.report.Cores;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.HotLine;
import io.codaprof.internal.report.JvmFacts;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The views of what only sampling tells: source lines, the states of threads, and the JVMs. */
final class EstimateSheets {
  private record State(MetricDef metric, String label) {}

  /** They divide the time. */
  private static final List<State> STATES =
      List.of(
          new State(Inferred.CPU_TIME, "CPU"),
          new State(Inferred.RUNNABLE_TIME, "no core"),
          new State(Inferred.BLOCKED_TIME, "blocked"),
          new State(Inferred.WAITING_TIME, "asleep"),
          new State(Inferred.GC_TIME, "collections"));

  private EstimateSheets() {}

  static Sheet<HotLine> lines(List<HotLine> lines, int limit) {
    return new Sheet<>(
            "Hottest source lines, estimated, with the JDK methods that they call", lines, limit)
        .column("cpu_time", "CPU s", RATIO, HotLine::seconds)
        .field("file", HotLine::file)
        .field("line", HotLine::line)
        .left("line", HotLine::place)
        .column("method", "method", TEXT, HotLine::method);
  }

  static Sheet<JvmFacts> jvms(CubeFile file, int limit) {
    return new Sheet<>(
            "JVMs, each under one of its ranks; times in seconds", JvmFacts.in(file), limit)
        .column(
            "rank",
            "",
            COUNT,
            jvm -> Processes.isSum(jvm.group()) ? Double.NaN : jvm.group().rank())
        .right("of", jvm -> Processes.label(jvm.group()))
        .column("jvms", "JVMs", COUNT, jvm -> jvm.number(Inferred.JVM_COUNT))
        .column("gc_pauses", "collections", COUNT, jvm -> jvm.number(Inferred.JVM_GC_PAUSES))
        .column("gc_seconds", "paused", REAL, jvm -> jvm.number(Inferred.JVM_GC_SECONDS))
        .column("jit_seconds", "JIT", REAL, jvm -> jvm.number(Inferred.JVM_JIT_SECONDS))
        .column("classes_loaded", "classes", COUNT, jvm -> jvm.number(Inferred.JVM_CLASSES))
        .column(
            "startup_seconds",
            "before measuring",
            REAL,
            jvm -> jvm.number(Inferred.JVM_STARTUP_SECONDS))
        .column("node", "node", TEXT, jvm -> jvm.group().node().name());
  }

  /** Adds each state's columns. Text has the values with callees. */
  static Sheet<Branch> states(Sheet<Branch> sheet, Survey survey) throws IOException {
    add(sheet, "", "total s", survey.totals());
    for (State state : STATES) {
      add(sheet, "_" + state.metric.name(), state.label, survey.estimates().of(state.metric));
    }
    add(
        sheet,
        "_" + Inferred.GC_CAUSED.name(),
        "caused",
        survey.estimates().of(Inferred.GC_CAUSED));
    add(
        sheet,
        "_" + Inferred.INTERPRETED_TIME.name(),
        "",
        survey.estimates().of(Inferred.INTERPRETED_TIME));
    Totals bytes = survey.estimates().of(Inferred.ALLOCATED);
    add(sheet, "_" + Inferred.ALLOCATED.name(), "", bytes);
    return sheet.column("", "new MB", COUNT, branch -> branch.group().withCallees(bytes) / 1e6);
  }

  private static void add(Sheet<Branch> sheet, String suffix, String heading, Totals totals) {
    sheet
        .column("inclusive" + suffix, heading, RATIO, branch -> branch.group().withCallees(totals))
        .field("exclusive" + suffix, branch -> branch.group().own(totals));
  }

  /** The summary's lines on the states and the JVMs. */
  static List<String> overview(Survey survey) throws IOException {
    if (!Estimates.areIn(survey.file()) || !ReportMetrics.isTime(survey.metric())) {
      return List.of();
    }
    List<String> lines = new ArrayList<>();
    List<String> states = new ArrayList<>();
    for (State state : STATES) {
      double seconds = survey.estimates().of(state.metric).whole();
      if (seconds >= 0.005) {
        states.add(state.label + " " + NumberText.ratio(seconds) + " s");
      }
    }
    if (!states.isEmpty()) {
      lines.add("Estimated: " + String.join(", ", states));
    }
    double lacking = Cores.lacking(survey);
    if (lacking > 0) {
      lines.add(
          "Too few cores: threads waited for one during about %s of their work."
              .formatted(NumberText.percent(lacking)));
      double used = survey.estimates().of(Inferred.CPU_TIME).whole() / survey.wall();
      if (survey.scope().isWhole() && used < survey.cores().available() / 2) {
        lines.add(
            "Yet they used under half: other processes or the JVM itself may have held them up.");
      }
    }
    List<JvmFacts> jvms = JvmFacts.in(survey.file());
    if (!jvms.isEmpty() && survey.scope().isWhole()) {
      lines.add(
          "%s: %s s before measuring, %s classes, JIT %s s, %s paused it for %s s"
              .formatted(
                  JvmFacts.count(jvms) > 1 ? "Mean JVM" : "JVM",
                  NumberText.ratio(JvmFacts.mean(jvms, Inferred.JVM_STARTUP_SECONDS)),
                  NumberText.count(JvmFacts.mean(jvms, Inferred.JVM_CLASSES)),
                  NumberText.ratio(JvmFacts.mean(jvms, Inferred.JVM_JIT_SECONDS)),
                  NumberText.count(
                      Math.round(JvmFacts.mean(jvms, Inferred.JVM_GC_PAUSES)), "collection"),
                  NumberText.ratio(JvmFacts.mean(jvms, Inferred.JVM_GC_SECONDS))));
    }
    return lines;
  }
}
