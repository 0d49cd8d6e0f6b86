package io.codaprof.internal.predict.output;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.output.JsonReport;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.output.Table;
import io.codaprof.internal.predict.links.Utilisation;
import io.codaprof.internal.predict.replay.Prediction;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.report.Scope;
import io.codaprof.internal.report.render.Delays;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** What {@code coda predict} prints. It reads the written file, and so agrees with its reports. */
public final class Overview {
  private static final int ROWS = 3;
  private static final int JSON_VERSION = 1;

  private Overview() {}

  public static List<String> lines(Prediction prediction, Reliability reliability, CubeFile file)
      throws IOException {
    List<String> lines = new ArrayList<>();
    lines.add(
        Table.plain(
            "Predicted time on %s: %s for %s%s"
                .formatted(
                    Predicted.machine(file).orElseThrow(),
                    NumberText.seconds(prediction.seconds()),
                    NumberText.count(prediction.ranks().size(), "rank"),
                    reliability.headlineWarning())));
    if (prediction.seconds() > 0) {
      lines.add(shares(file));
    }
    lines.add("");
    lines.addAll(reliability.lines());
    lines.addAll(new Delays(file, Scope.all(file), ROWS).lines(UnaryOperator.identity()));
    Utilisation.of(prediction.network(), prediction.seconds())
        .ifPresent(links -> lines.addAll(busiest(links)));
    return lines;
  }

  public static JsonReport json(
      Prediction prediction, Reliability reliability, CubeFile file, List<String> warnings) {
    JsonReport json =
        new JsonReport("coda-prediction", JSON_VERSION, NumberText::exact)
            .put("file", file.path())
            .put("machine", Predicted.machine(file).orElseThrow())
            .put("ranks", prediction.ranks().size())
            .put("seconds", prediction.seconds());
    reliability.addTo(json);
    return json.put("warnings", warnings);
  }

  private static List<String> busiest(Utilisation links) {
    List<Utilisation.Load> loads = links.busiest(ROWS);
    if (loads.isEmpty()) {
      return List.of("", "No byte went from one node to another.");
    }
    Table table =
        new Sheet<>(loads)
            .right("busy", load -> NumberText.percent(load.share()))
            .right("bytes", load -> NumberText.count((double) load.bytes()))
            .left("link", Utilisation.Load::name)
            .text();
    List<String> lines = new ArrayList<>(List.of("", "Busiest links"));
    table.lines().forEach(line -> lines.add("  " + line));
    return lines;
  }

  private static String shares(CubeFile file) throws IOException {
    double[] time = sums(file, MetricDef.TIME);
    double all = Arrays.stream(time).sum();
    double mpi = 0;
    for (CallPath path : file.callPaths()) {
      mpi += Activity.of(path.region()) == Activity.MPI ? time[path.id()] : 0;
    }
    double waiting = Arrays.stream(sums(file, Predicted.WAIT_TIME)).sum();
    return "Work %s, waiting %s, transfer %s"
        .formatted(share(all - mpi, all), share(waiting, all), share(mpi - waiting, all));
  }

  private static String share(double part, double all) {
    return NumberText.percent(Math.max(0, part) / all);
  }

  private static double[] sums(CubeFile file, MetricDef metric) throws IOException {
    return PathSums.exclusive(
        file, PathSums.summable(file, metric.name()), file.locations(), Progress.NONE);
  }
}
