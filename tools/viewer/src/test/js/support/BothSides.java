import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.cli.Main;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.report.MixedCaptures;
import io.codaprof.internal.report.render.Report;
import io.codaprof.internal.report.render.View;
import java.io.Writer;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;

/**
 * Takes a directory and profiles. For the nth, it writes the viewer's page as n.html, and the JSON
 * of coda report for each metric and view as the array n.json. One JVM for all keeps that quick.
 */
public class BothSides {
  private static final List<View> OF_SUMS =
      List.of(View.TREE, View.FLAT, View.CALLERS, View.THREADS, View.ACTIVITIES);

  public static void main(String[] args) throws Exception {
    Method commandLine = Main.class.getDeclaredMethod("commandLine");
    commandLine.setAccessible(true);
    CommandLine coda = (CommandLine) commandLine.invoke(null);
    for (int n = 1; n < args.length; n++) {
      if (coda.execute("view", args[n], "--export", args[0] + "/" + n + ".html") != 0) {
        throw new IllegalStateException("No page for " + args[n]);
      }
      try (CubeFile file = CubeFile.open(Path.of(args[n]));
          Writer out = Files.newBufferedWriter(Path.of(args[0], n + ".json"))) {
        out.write('[');
        report(file, Optional.empty(), Optional.empty()).writeJson(out);
        for (Metric metric : file.metrics()) {
          if (metric.problem().isEmpty()) {
            boolean sums = PathSums.isSummable(metric) && !MixedCaptures.areIn(metric, file.callPaths());
            for (View view : sums ? OF_SUMS : List.of(View.SPREAD)) {
              out.write(',');
              report(file, Optional.of(view), Optional.of(metric.name())).writeJson(out);
            }
          }
        }
        out.write(']');
      }
    }
  }

  private static Report report(CubeFile file, Optional<View> view, Optional<String> metric)
      throws Exception {
    Report.Request all =
        new Report.Request(view, metric, Optional.empty(), Optional.empty(), List.of());
    return Report.of(file, all, Integer.MAX_VALUE, Progress.NONE);
  }
}
