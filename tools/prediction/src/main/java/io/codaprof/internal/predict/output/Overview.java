package io.codaprof.internal.predict.output;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.output.JsonReport;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.output.Table;
import io.codaprof.internal.predict.links.Utilisation;
import io.codaprof.internal.predict.replay.Prediction;
import io.codaprof.internal.predict.replay.RankTotals;
import io.codaprof.internal.report.Scope;
import io.codaprof.internal.report.render.Delays;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** What {@code coda predict} prints. Its tables come from the written file, as in reports. */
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
      lines.add(shares(prediction));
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

  /** Divides the time of the main threads. */
  private static String shares(Prediction prediction) {
    double waiting = 0;
    double transfer = 0;
    double idle = 0;
    for (Prediction.Rank rank : prediction.ranks()) {
      for (int path = 0; path < rank.paths().size(); path++) {
        RankTotals.Entry entry = rank.ledger().of(path);
        Activity activity = Activity.of(rank.paths().region(path));
        waiting += entry.waiting;
        transfer += activity == Activity.MPI ? entry.time - entry.waiting - entry.callWork : 0;
        idle += activity == Activity.WAITING ? entry.time : 0;
      }
    }
    double all = prediction.seconds() * prediction.ranks().size();
    return "Work %s, waiting for ranks %s, transfer %s%s"
        .formatted(
            share(all - waiting - transfer - idle, all),
            share(waiting, all),
            share(transfer, all),
            idle > 0 ? ", sleep and waits for threads " + share(idle, all) : "");
  }

  private static String share(double part, double all) {
    return NumberText.percent(Math.max(0, part) / all);
  }
}
