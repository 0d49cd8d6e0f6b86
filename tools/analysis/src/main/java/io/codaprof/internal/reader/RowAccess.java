package io.codaprof.internal.reader;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.cube.ValueType;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.MetricDef;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;

/**
 * Ways to read an open file that are not public API. Unlike there and in CubeLib, an exclusive
 * integer never wraps around or stops at 0, so exclusive values add up to the stored ones. An
 * extreme of a thread that never came is NaN, even if the file has 0 for it.
 */
public final class RowAccess {
  /** Takes the rows of a sweep. */
  public interface RowConsumer {
    /** The array is reused for the next row, and may be changed. */
    void accept(CallPath path, double[] row) throws IOException;
  }

  private RowAccess() {}

  /** The call path's own cells. A rate is as the file stores it, since none can be subtracted. */
  public static double[] exclusive(CubeFile file, Metric metric, CallPath path) throws IOException {
    return PathSums.isRate(metric) && ((OpenCube) file).own(metric).storedInclusive
        ? file.inclusive(metric, path)
        : exclusive(file, metric, path, 0, file.locations().size());
  }

  /** The exclusive cells of the locations from {@code from} up to, but without, {@code to}. */
  public static double[] exclusive(CubeFile file, Metric metric, CallPath path, int from, int to)
      throws IOException {
    OpenCube cube = (OpenCube) file;
    RowReader reader = cube.reader(metric, from, to, false);
    double[] row = reader.doubles(reader.exclusive(cube.own(path)));
    clearUnvisited(file, metric, path, from, row);
    return row;
  }

  /**
   * Hands on each call path's exclusive row, in no particular order, reading every stored row once.
   * Rows that are wholly neutral may be left out.
   */
  public static void sweep(CubeFile file, Metric metric, Progress progress, RowConsumer consumer)
      throws IOException {
    OpenCube cube = (OpenCube) file;
    RowReader reader = cube.reader(metric, 0, file.locations().size(), false);
    FileMetric own = cube.own(metric);
    if (own.belowZero != null && metric.kind().isSum()) {
      reader.sweep(cube.callTree(), progress, consumer);
      return;
    }
    double[] belowZero = {0};
    reader.sweep(
        cube.callTree(),
        progress,
        (path, row) -> {
          clearUnvisited(file, metric, path, 0, row);
          belowZero[0] += belowZero(row);
          consumer.accept(path, row);
        });
    own.belowZero = belowZero[0];
  }

  /** The sum of the metric's negative exclusive cells. It costs nothing after any sweep. */
  public static double belowZero(CubeFile file, Metric metric) throws IOException {
    FileMetric own = ((OpenCube) file).own(metric);
    if (own.belowZero == null) {
      sweep(file, metric, Progress.NONE, (path, row) -> {});
    }
    return Objects.requireNonNull(own.belowZero);
  }

  /** The sum over all call paths and locations. Inclusive values give it without a pass. */
  public static double total(CubeFile file, Metric metric) throws IOException {
    FileMetric own = ((OpenCube) file).own(metric);
    Double total = own.total;
    if (total == null) {
      total = 0.0;
      for (CallPath root : file.roots()) {
        total += Arrays.stream(file.inclusive(metric, root)).sum();
      }
      own.total = total;
    }
    return total;
  }

  /** Score-P stores 0 as the minimum and the maximum of a thread that never came. */
  private static void clearUnvisited(
      CubeFile file, Metric metric, CallPath path, int from, double[] row) throws IOException {
    if ((metric.kind() != Metric.Kind.MINIMUM && metric.kind() != Metric.Kind.MAXIMUM)
        || file.attributes().containsKey(Attributes.FORMAT)) {
      return;
    }
    Metric visits = file.metric(MetricDef.VISITS.name()).orElse(null);
    if (visits != null && visits.kind().isSum() && hasZero(row) && !isEmpty(file, visits)) {
      double[] came = exclusive(file, visits, path, from, from + row.length);
      for (int i = 0; i < row.length; i++) {
        row[i] = row[i] == 0 && came[i] == 0 ? Double.NaN : row[i];
      }
    }
  }

  private static boolean hasZero(double[] row) {
    for (double value : row) {
      if (value == 0) {
        return true;
      }
    }
    return false;
  }

  private static double belowZero(double[] row) {
    // Nearly all rows have no negative cell, which their sign bits tell without a branch.
    long signs = 0;
    for (double cell : row) {
      signs |= Double.doubleToRawLongBits(cell);
    }
    double sum = 0;
    for (int i = 0; signs < 0 && i < row.length; i++) {
      sum += row[i] < 0 ? row[i] : 0;
    }
    return sum;
  }

  /** How the cells of a metric without a problem are stored. */
  public static ValueType typeOf(CubeFile file, Metric metric) {
    return ((OpenCube) file).own(metric).cellType();
  }

  /** Whether the file has no rows that Coda can read for the metric. Stored zeros count as rows. */
  public static boolean isEmpty(CubeFile file, Metric metric) {
    return ((OpenCube) file).own(metric).rows == null;
  }
}
