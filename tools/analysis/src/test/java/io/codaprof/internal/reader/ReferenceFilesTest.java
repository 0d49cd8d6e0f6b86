package io.codaprof.internal.reader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.analysis.Tuple;
import io.codaprof.internal.testing.Prerequisites;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Compares every cell of other tools' files with what CubeLib's cube_dump prints. */
class ReferenceFilesTest {
  private static final Pattern TUPLE =
      Pattern.compile("\\((\\d+),([^,]+),([^,]+)\\):([^,]+),([^,]+)");

  /** One column: a tuple with its deviation, or text whose commas are all in brackets. */
  private static final Pattern COLUMN =
      Pattern.compile(",(\\(\\d+,[^, ]+,[^, ]+\\):[^,]+,[^,]+|(?:\\([^)]*\\)|[^,])*)");

  @TestFactory
  List<DynamicTest> everyCellEqualsCubeLibs() throws IOException {
    try (Stream<Path> files = Files.list(Prerequisites.shared("cube/files"))) {
      return files
          .sorted()
          .map(
              file ->
                  DynamicTest.dynamicTest(
                      file.getFileName().toString(),
                      () -> {
                        try (CubeFile cube = CubeFile.open(file)) {
                          compare(cube, false);
                          compare(cube, true);
                        }
                      }))
          .toList();
    }
  }

  private static void compare(CubeFile cube, boolean inclusive) throws IOException {
    List<List<String>> lines = expected(cube.path(), inclusive);
    int width = cube.locations().size();
    assertThat(lines).hasSize(1 + cube.callPaths().size() * width);
    assertThat(lines.get(0).subList(2, lines.get(0).size()))
        .isEqualTo(cube.metrics().stream().map(Metric::name).toList());
    for (int m = 0; m < cube.metrics().size(); m++) {
      Metric metric = cube.metrics().get(m);
      if (metric.problem().isPresent()) {
        assertThat(metric.name())
            .isIn("RATE", "HISTOGRAM5", "NDOUBLES10", "SCALE_FUNC3", "COMPLEX");
        continue;
      }
      double[][] rows = new double[cube.callPaths().size()][];
      double[][] whole = new double[rows.length][];
      for (CallPath path : cube.callPaths()) {
        whole[path.id()] = cube.inclusive(metric, path);
        rows[path.id()] = inclusive ? whole[path.id()] : cube.exclusive(metric, path);
      }
      for (List<String> line : lines.subList(1, lines.size())) {
        int path = Integer.parseInt(line.get(0));
        int location = Integer.parseInt(line.get(1));
        String text = line.get(2 + m);
        double actual = rows[path][location];
        // 8-bit values that are white space are missing there; the INT16 column has the same.
        double wanted = text.isEmpty() ? Double.parseDouble(line.get(4)) : number(metric, text);
        double tolerance =
            text.matches("-?\\d+") && metric.kind() == Metric.Kind.INTEGER_SUM
                ? 0
                : 6e-6 * Math.abs(wanted) + 1e-14 * Math.abs(whole[path][location]);
        if (Double.compare(actual, wanted) != 0 && !(Math.abs(actual - wanted) <= tolerance)) {
          assertThat(actual)
              .as("%s, inclusive %s, call path %d, location %d", metric, inclusive, path, location)
              .isEqualTo(wanted);
        }
        Matcher tuple = TUPLE.matcher(text);
        if (tuple.matches() && !Double.isNaN(wanted)) {
          CallPath callPath = cube.callPaths().get(path);
          List<Tuple> cells =
              inclusive
                  ? ((TupleRow) ((OpenCube) cube).reader(metric).inclusive(callPath)).tuples()
                  : cube.tuples(metric, callPath);
          Tuple cell = cells.get(location);
          double[] fields = {
            (double) cell.count(), cell.minimum(), cell.maximum(), cell.mean(), cell.deviation()
          };
          for (int i = 0; i < fields.length; i++) {
            assertThat(fields[i]).isCloseTo(Double.parseDouble(tuple.group(i + 1)), within(1e-4));
          }
        }
      }
    }
  }

  private static double number(Metric metric, String text) {
    // cube_dump prints 8-bit integers as characters.
    if (metric.name().endsWith("INT8")) {
      return metric.name().equals("INT8") ? (byte) text.charAt(0) : text.charAt(0);
    }
    String number = text.startsWith("(") ? TUPLE.matcher(text).replaceFirst("$4") : text;
    return number.equals("-") ? Double.NaN : Double.parseDouble(number);
  }

  private static List<List<String>> expected(Path file, boolean inclusive) throws IOException {
    String name =
        file.getFileName()
            .toString()
            .replaceFirst("\\.cube.*", inclusive ? ".incl.csv.gz" : ".excl.csv.gz");
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(Prerequisites.shared("cube/expected/" + name)))) {
      String text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
      return Stream.of(text.split("\n"))
          .map(line -> COLUMN.matcher("," + line).results().map(column -> column.group(1)).toList())
          .toList();
    }
  }
}
