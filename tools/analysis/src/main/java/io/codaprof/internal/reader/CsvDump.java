package io.codaprof.internal.reader;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import java.io.IOException;
import java.io.Writer;

/** Writes every cell of a metric as CSV, without loss of digits. */
public final class CsvDump {
  private CsvDump() {}

  public static void write(CubeFile file, String metricName, boolean inclusive, Writer out)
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
            ? "cnode,location,count,minimum,maximum,sum,sum_of_squares\n"
            : "cnode,location,value\n");
    int locations = file.locations().size();
    for (CallPath path : file.callPaths()) {
      Row row = inclusive ? reader.inclusive(path) : reader.exclusive(path);
      for (int location = 0; location < locations; location++) {
        out.write(path.id() + "," + location + "," + row.text(location) + "\n");
      }
    }
  }
}
