package io.codaprof.internal.predict.output;

import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.output.JsonReport;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Table;
import io.codaprof.internal.predict.calibrate.SelfCheck;
import io.codaprof.internal.predict.calibrate.TracedRun;
import io.codaprof.internal.predict.network.Line;
import io.codaprof.internal.predict.replay.Prediction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How far to trust a prediction: its self-check, and what it leaves out. */
public final class Reliability {
  private final TracedRun run;
  private final LeftOut leftOut;
  private final List<String> assumptions;

  public Reliability(Prediction prediction, TracedRun run) {
    this.run = run;
    assumptions = prediction.assumptions();
    leftOut = new LeftOut(prediction, run);
  }

  public LeftOut leftOut() {
    return leftOut;
  }

  /** That of a failed self-check comes first. */
  public List<String> warnings() {
    Optional<String> failure =
        failedCheck()
            .map(check -> "The self-check failed, so do not rely on this time. " + outcome(check));
    return Stream.concat(failure.stream(), leftOut.warnings().stream()).toList();
  }

  /** What the line with the predicted time must not lack. */
  String headlineWarning() {
    return failedCheck()
        .map(check -> " (warning: the self-check is " + deviation(check) + ")")
        .orElse("");
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Self-check: "
            + run.check()
                .map(Reliability::outcome)
                .orElse("none was possible: " + Table.plain(run.whyUnchecked())));
    lines.addAll(leftOut.lines());
    assumptions.forEach(each -> lines.add(Table.plain(each)));
    return lines;
  }

  Map<String, String> attributes() {
    Map<String, String> attributes = leftOut.attributes();
    run.check()
        .ifPresent(check -> attributes.put(Predicted.ERROR, NumberText.exact(check.error())));
    if (!warnings().isEmpty()) {
      attributes.put(Predicted.CAVEAT, String.join(" ", warnings()));
    }
    return attributes;
  }

  void addTo(JsonReport json) {
    json.put("self_check", run.check().map(Reliability::fields).orElse(null))
        .put("no_self_check", run.check().isPresent() ? null : run.whyUnchecked())
        .put("assumptions", assumptions);
    leftOut.addTo(json);
  }

  private Optional<SelfCheck> failedCheck() {
    return run.check().filter(SelfCheck::failed);
  }

  private static String outcome(SelfCheck check) {
    return "The traced run took %s%s, and its replay %s takes %s: %s."
        .formatted(
            NumberText.seconds(check.measured()),
            check.fromLogs() ? "" : " by its profile",
            check.cores() == 0
                ? "with a core for each thread"
                : "on its " + NumberText.count(check.cores(), "core"),
            NumberText.seconds(check.replayed()),
            deviation(check));
  }

  private static String deviation(SelfCheck check) {
    return NumberText.percent(Math.abs(check.error()))
        + (check.error() < 0 ? " too short" : " too long");
  }

  private static Map<String, @Nullable Object> fields(SelfCheck check) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("measured_seconds", check.measured());
    fields.put("replayed_seconds", check.replayed());
    fields.put("error", check.error());
    fields.put("failed", check.failed());
    fields.put("source", check.fromLogs() ? "trace" : "profile");
    fields.put("cores", check.cores() == 0 ? null : check.cores());
    fields.put("messages", check.messages());
    fields.put("node", fields(check.withinNode()));
    fields.put("network", fields(check.betweenNodes()));
    return fields;
  }

  private static Map<String, Double> fields(Line line) {
    Map<String, Double> fields = new LinkedHashMap<>();
    fields.put("latency", line.latency());
    fields.put("bandwidth", line.bandwidth());
    return fields;
  }
}
