package io.codaprof.internal.reader;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.output.Table;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.snapshot.RankList;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Writes every cell of a metric as CSV, without loss of digits. */
public final class CsvDump {
  private CsvDump() {}

  /** Which values of the metric are estimates, since the table has no place to say so. */
  public static Optional<String> estimates(CubeFile file, String metricName) {
    if (MetricDef.indexOf(Inferred.ESTIMATES, metricName) >= 0
        && file.attributes().containsKey(Attributes.FORMAT)
        && file.metric(metricName).isPresent()) {
      return Optional.of("All values of " + metricName + " come from sampling.");
    }
    int[] inferred =
        file.callPaths().stream()
            .filter(path -> path.region().isInferred())
            .mapToInt(CallPath::id)
            .toArray();
    return inferred.length > 0 && metricName.equals(MetricDef.TIME.name())
        ? Optional.of(
            "These cnodes are inferred, so their time is an estimate: " + RankList.ranges(inferred))
        : Optional.empty();
  }

  /** With {@code names}, each line ends with those of its call path and location. */
  public static void write(
      CubeFile file, String metricName, boolean inclusive, boolean names, Writer out)
      throws IOException {
    Metric metric = file.metric(metricName).orElse(null);
    if (metric == null) {
      String known = String.join(", ", file.metrics().stream().map(Metric::name).toList());
      throw Unreadable.explain(
          file.path(),
          new Unreadable("has no metric '" + metricName + "'. Its metrics are: " + known + "."));
    }
    RowReader reader = ((OpenCube) file).reader(metric);
    out.write(
        metric.kind() == Metric.Kind.TUPLE
            ? "cnode,location,count,minimum,maximum,sum,sum_of_squares"
            : "cnode,location,value");
    out.write(names ? ",region,call_path,rank,location_name\n" : "\n");
    List<String> ofLocations =
        file.locations().stream().map(each -> names ? namesOf(each) : "").toList();
    int locations = file.locations().size();
    for (CallPath path : file.callPaths()) {
      Row row = inclusive ? reader.inclusive(path) : reader.exclusive(path);
      String ofPath = names ? namesOf(path) : "";
      for (int location = 0; location < locations; location++) {
        out.write(path.id() + "," + location + "," + row.text(location));
        out.append(ofPath).append(ofLocations.get(location)).append('\n');
      }
    }
  }

  private static String namesOf(CallPath path) {
    Deque<String> chain = new ArrayDeque<>();
    for (CallPath at = path; at != null; at = at.parent().orElse(null)) {
      chain.push(at.region().name() + (at.parameters().isEmpty() ? "" : " " + at.parameters()));
    }
    return ","
        + Table.csvText(path.region().name())
        + ","
        + Table.csvText(String.join(" > ", chain));
  }

  private static String namesOf(Location location) {
    String rank =
        Processes.isSum(location.group()) ? "" : Integer.toString(location.group().rank());
    return "," + rank + "," + Table.csvText(location.name());
  }
}
