package io.codaprof.internal.reader;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.cube.ValueType;
import java.io.IOException;

/** Ways to read an open file that are not public API. */
public final class RowAccess {
  /** Takes the rows of a sweep. */
  public interface RowConsumer {
    /** The array is reused for the next row, and may be changed. */
    void accept(CallPath path, double[] row) throws IOException;
  }

  private RowAccess() {}

  /** The exclusive cells of the locations from {@code from} up to, but without, {@code to}. */
  public static double[] exclusive(CubeFile file, Metric metric, CallPath path, int from, int to)
      throws IOException {
    OpenCube cube = (OpenCube) file;
    RowReader reader = cube.reader(metric, from, to);
    return reader.doubles(reader.exclusive(cube.own(path)));
  }

  /**
   * Hands on each call path's exclusive row, in no particular order, reading every stored row once.
   * Rows that are wholly neutral may be left out.
   */
  public static void sweep(CubeFile file, Metric metric, Progress progress, RowConsumer consumer)
      throws IOException {
    OpenCube cube = (OpenCube) file;
    cube.reader(metric).sweep(cube.callTree(), progress, consumer);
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
