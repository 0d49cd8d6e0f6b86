package io.codaprof.internal.scaling;

import static io.codaprof.internal.output.NumberText.percent;

import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.output.JsonReport;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.output.Sheet.Style;
import io.codaprof.internal.output.Table;
import io.codaprof.internal.report.render.ReportText;
import io.codaprof.internal.scaling.ScalingStudy.Loss;
import io.codaprof.internal.scaling.ScalingStudy.Step;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** A scaling study as text, CSV and JSON. */
public final class ScalingReport {
  public static final int TEXT_PATHS = 10;
  private static final int JSON_VERSION = 1;
  private static final int LABEL_WIDTH = 56;

  /** POP's threshold. */
  private static final double ACCEPTABLE = 0.8;

  private final ScalingStudy study;
  private final Sheet<Step> steps;
  private final Sheet<Loss> paths;

  public ScalingReport(ScalingStudy study, int limit) {
    this.study = study;
    steps = steps();
    paths = paths(limit);
  }

  public void writeText(Writer out) throws IOException {
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s scaling against %s, without start-up"
            .formatted(study.weak ? "Weak" : "Strong", ranks(study.base())));
    lines.addAll(steps.text().lines());
    lines.add("");
    lines.addAll(ReportText.wrap("", verdict()));
    study.notes().forEach(note -> lines.addAll(ReportText.wrap("", note)));
    lines.add("");
    lines.add("Call paths that lose time on " + ranks(study.last()) + ", against perfect scaling");
    List<String> table = paths.text().lines();
    lines.addAll(table.size() > 1 || paths.omitted() > 0 ? table : List.of("None does."));
    if (paths.omitted() > 0) {
      lines.add(NumberText.count(paths.omitted(), "more row") + "; --top 0 shows all.");
    }
    for (String line : lines) {
      out.append(line).append('\n');
    }
  }

  public void writeCsv(Writer out, boolean ofPaths) throws IOException {
    (ofPaths ? paths : steps).csv().writeCsv(out);
  }

  public void writeJson(Writer out) throws IOException {
    new JsonReport("coda-scaling", JSON_VERSION, NumberText::exact)
        .put("scaling", study.weak ? "weak" : "strong")
        .put("text", verdict())
        .put("notes", study.notes())
        .put("rows", steps)
        .put("call_paths", paths)
        .put("omitted_call_paths", paths.omitted())
        .write(out);
  }

  private String verdict() {
    Step last = study.last();
    Step base = study.base();
    double efficiency = study.efficiency(last);
    String text = "On %s, scaling efficiency is %s.".formatted(ranks(last), percent(efficiency));
    if (efficiency >= ACCEPTABLE) {
      return text + " 80% or more is acceptable.";
    }
    ToDoubleFunction<ToDoubleFunction<ScalingRun>> kept = it -> last.median(it) / base.median(it);
    double balance = kept.applyAsDouble(run -> run.ofRanks().loadBalance());
    double communication = kept.applyAsDouble(run -> run.ofRanks().communication());
    double computation = study.computation(last);
    if (Double.isNaN(balance + communication + computation)) {
      return text;
    }
    if (computation <= Math.min(balance, communication)) {
      return text
          + " Most is lost because the useful time of all ranks is %s times the ideal: they repeat work, or compete for cores or memory."
              .formatted(NumberText.ratio(1 / computation));
    }
    return text
        + (balance <= communication
            ? " Most is lost to uneven work: load balance falls most."
            : " Most is lost in MPI, to transfers or to ranks that wait for each other in turn.");
  }

  private Sheet<Step> steps() {
    Sheet<Step> sheet =
        new Sheet<>(study.steps)
            .column("ranks", "ranks", Style.COUNT, Step::ranks)
            .column("runs", "runs", Style.COUNT, step -> step.runs().size())
            .column("time", "time s", Style.REAL, Step::time)
            .field("min_time", step -> extreme(step, -1))
            .field("max_time", step -> extreme(step, 1))
            .column(
                "",
                "range",
                Style.SHARE,
                step ->
                    step.runs().size() == 1
                        ? Double.NaN
                        : (extreme(step, 1) - extreme(step, -1)) / step.time())
            .column(
                "speedup",
                "speed-up",
                Style.RATIO,
                step -> study.efficiency(step) * study.idealSpeedup(step))
            .field("ideal_speedup", study::idealSpeedup)
            .column("scaling_efficiency", "scaling", Style.SHARE, study::efficiency)
            .column("computation_scaling", "computation", Style.SHARE, study::computation);
    median(sheet, "parallel_efficiency", "parallel", run -> run.ofRanks().parallel());
    median(sheet, "load_balance", "balance", run -> run.ofRanks().loadBalance());
    median(
        sheet, "communication_efficiency", "communication", run -> run.ofRanks().communication());
    median(sheet, "thread_parallel_efficiency", "threads", run -> run.ofThreads().parallel());
    median(sheet, "thread_load_balance", "", run -> run.ofThreads().loadBalance());
    median(sheet, "thread_communication_efficiency", "", run -> run.ofThreads().communication());
    return sheet.field(
        "files", step -> step.runs().stream().map(run -> run.file().toString()).toList());
  }

  private static void median(
      Sheet<Step> sheet, String key, String heading, ToDoubleFunction<ScalingRun> value) {
    sheet.column(key, heading, Style.SHARE, step -> step.median(value));
  }

  /** The longest time for the sign 1, and the shortest for -1. */
  private static double extreme(Step step, int sign) {
    return sign * step.runs().stream().mapToDouble(run -> sign * run.time()).max().orElseThrow();
  }

  private Sheet<Loss> paths(int limit) {
    List<Loss> losses = study.losses();
    ShortNames names = new ShortNames(losses.stream().map(loss -> loss.path().name).toList());
    int last = study.steps.size() - 1;
    return new Sheet<>("", losses, limit)
        .field("region", loss -> loss.path().name)
        .field("path", loss -> String.join(" > ", loss.path().names()))
        .field("activity", loss -> loss.path().activity.name().toLowerCase(Locale.ROOT))
        .column("lost", "lost s", Style.REAL, Loss::last)
        .column("share", "of run", Style.SHARE, loss -> loss.last() / study.last().time())
        .column("", "s on " + study.base().ranks(), Style.REAL, loss -> loss.seconds().get(0))
        .column("", "s on " + study.last().ranks(), Style.REAL, loss -> loss.seconds().get(last))
        .field("time_by_ranks", Loss::seconds)
        .field("lost_by_ranks", Loss::lost)
        .left("call path", loss -> label(loss.path().names(), names));
  }

  /** As many of the last steps as fit. */
  private static String label(List<String> path, ShortNames names) {
    String label = names.withoutPackages(path.get(path.size() - 1));
    for (int i = path.size() - 2; i >= 0; i--) {
      String longer = names.withoutPackages(path.get(i)) + " > " + label;
      if (longer.length() > LABEL_WIDTH) {
        return Table.plain("... > " + label);
      }
      label = longer;
    }
    return Table.plain(label);
  }

  private static String ranks(Step step) {
    return NumberText.count(step.ranks(), "rank");
  }
}
