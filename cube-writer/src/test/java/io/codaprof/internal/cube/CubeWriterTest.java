package io.codaprof.internal.cube;

import static io.codaprof.internal.cube.Fixtures.NAMES;
import static io.codaprof.internal.cube.Fixtures.PARENTS;
import static io.codaprof.internal.cube.Fixtures.STATS;
import static io.codaprof.internal.cube.Fixtures.TIME;
import static io.codaprof.internal.cube.Fixtures.VISITS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.CubeCheck;
import io.codaprof.internal.testing.CubeCheck.Cell;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.InflaterInputStream;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;

class CubeWriterTest {
  private static final int[] RANK_OF_LOCATION = {0, 1, 1};
  private static final int[] DEPTH = {0, 1, 1, 2, 2, 3, 2};

  @TempDir Path directory;

  @Test
  void theTwoRowOrdersAreThoseOfTheFormat() {
    assertThat(Arrays.stream(RowOrder.EXCLUSIVE.callPaths(PARENTS)).mapToObj(id -> NAMES[id]))
        .containsExactly("main", "a", "b", "c", "d", "e", "f");
    assertThat(Arrays.stream(RowOrder.INCLUSIVE.callPaths(PARENTS)).mapToObj(id -> NAMES[id]))
        .containsExactly("main", "a", "e", "b", "d", "c", "f");
  }

  /** A pax threshold of 100 bytes sends small members down the paths of those over 8 GiB. */
  @ParameterizedTest
  @CsvSource({"false,8589934591", "true,8589934591", "false,100", "true,100"})
  void everyCellOfEveryTypeLandsInItsPlace(boolean compress, long paxAbove) throws IOException {
    CubeDefinitions definitions =
        Fixtures.lopsided(
            VISITS,
            TIME,
            STATS,
            CubeMetric.of("min_time", ValueType.MINDOUBLE, RowOrder.EXCLUSIVE, "sec"),
            CubeMetric.of("max_time", ValueType.MAXDOUBLE, RowOrder.EXCLUSIVE, "sec"),
            CubeMetric.of("balance", ValueType.INT64, RowOrder.INCLUSIVE, "occ"),
            CubeMetric.of("bytes_sent", ValueType.UINT64, RowOrder.EXCLUSIVE, "bytes"));
    int[][] rows = new int[7][];
    Arrays.setAll(rows, m -> definitions.callPaths(definitions.metrics.get(m).order()));
    rows[0] = new int[] {5, 6, 2};
    rows[5] = new int[] {0, 2, 3};
    rows[6] = new int[0];
    Path file = directory.resolve("p.cubex");
    List<Cell> intended = new ArrayList<>();
    List<CubeWriter.Option> options = compress ? List.of(CubeWriter.Option.COMPRESS) : List.of();
    try (CubeWriter writer = new CubeWriter(file, definitions, 3, options, paxAbove)) {
      for (int m = 0; m < rows.length; m++) {
        CubeMetric metric = definitions.metrics.get(m);
        MetricWriter values = writer.beginMetric(m, rows[m]);
        for (int id : rows[m]) {
          for (int location = 0; location < 3; location++) {
            String text =
                writeCell(
                    values, metric.type(), 1000L * (81 >> (2 * DEPTH[id])) + 10L * id + location);
            String path = Fixtures.path(PARENTS, NAMES, id);
            intended.add(
                new Cell(metric.name(), path, RANK_OF_LOCATION[location], "t" + location, text));
          }
        }
        values.end();
      }
      twoHostsInReverse(writer.beginSystemTree());
      assertThat(writer.commit()).isEqualTo(Files.size(file));
    }
    CubeCheck.assertValid(file);
    assertThat(CubeCheck.dump(file)).hasSize(3 * (4 * 7 + 2 * 3)).isEqualTo(intended);
  }

  private static String writeCell(MetricWriter values, ValueType type, long n) throws IOException {
    return switch (type) {
      case UINT64 -> {
        values.writeLongs(-n);
        yield Long.toUnsignedString(-n);
      }
      case INT64 -> {
        values.writeLongs(-n);
        yield "-" + n;
      }
      case DOUBLE, MINDOUBLE, MAXDOUBLE -> {
        values.writeDoubles(n + 0.25);
        yield n + ".25";
      }
      case TAU_ATOMIC -> {
        long count = n % 10 * 2_000_000_000L;
        values.writeTuple(count, 1.5, 2.5, n + 0.5, 4.5);
        yield count == 0
            ? "(0, 1.7976931348623157e+308, -1.7976931348623157e+308, 0.0, 0.0)"
            : "(" + count + ", 1.5, 2.5, " + n + ".5, 4.5)";
      }
      default -> throw new AssertionError(type);
    };
  }

  private static void twoHostsInReverse(SystemTreeWriter system) throws IOException {
    system.beginNode("cluster", "machine");
    system.beginNode("rack 0", "rack");
    system.beginNode("x", "node");
    system.beginGroup("rank 1", 1, Map.of());
    system.location(2, "t2", 1, Map.of());
    system.location(1, "t1", 0, Map.of());
    system.end();
    system.end();
    system.end();
    system.beginNode("y", "node");
    system.beginGroup("rank 0", 0, Map.of());
    system.location(0, "t0", 0, Map.of());
    system.end();
    system.end();
    system.end();
  }

  @Test
  void awkwardNamesStayTextEverywhere() throws Exception {
    String kept =
        "<init> a&b \"q\" 'r' ]]> </script> =1+1 \uD83D\uDE00 &#10; <!-- &lt; <![CDATA[ é";
    String given = kept + "|\r\n\t|\0\u001b\u0085|\uDC00\uFFFE\uFFFF\uD800";
    String stored = kept + "|   |\uFFFD\uFFFD\uFFFD|\uFFFD\uFFFD\uFFFD\uFFFD";
    Map<String, String> attribute = Map.of(given, given);
    CubeDefinitions definitions = new CubeDefinitions();
    definitions.attribute(given, given);
    definitions.addMetric(
        new CubeMetric(given, given, ValueType.UINT64, RowOrder.EXCLUSIVE, given, given));
    definitions.addRegion(new CubeRegion(given, given, given, given, given, 3, 9, attribute));
    definitions.addCallPath(
        -1, 0, List.of(CubeParameter.of(given, given), CubeParameter.of("n", -7)));
    Path file = directory.resolve("p.cubex");
    try (CubeWriter writer = CubeWriter.create(file, definitions, 1)) {
      SystemTreeWriter system = writer.beginSystemTree();
      system.beginNode(given, given);
      system.beginGroup(given, 4, attribute);
      system.location(0, given, 0, attribute);
      system.end();
      system.end();
      MetricWriter values = writer.beginMetric(0);
      values.writeLongs(5);
      values.end();
      writer.commit();
    }
    Document anchor = Fixtures.xml(Fixtures.members(file).get("anchor.xml"));
    XPath xpath = XPathFactory.newInstance().newXPath();
    String places =
        """
        cube/attr/@key cube/attr/@value disp_name uom metric/descr region/@mod mangled_name paradigm
        role region/attr/@value systemtreenode/name class locationgroup/name
        locationgroup/attr/@value location/attr/@value parameter[@partype='string']/@parvalue""";
    assertThat(places.split("\\s+"))
        .allSatisfy(place -> assertThat(xpath.evaluate("//" + place, anchor)).isEqualTo(stored));
    assertThat(
            xpath.evaluate("concat(//@begin, //@end, //*[@partype='numeric']/@parvalue)", anchor))
        .isEqualTo("39-7");
    CubeCheck.assertValid(file);
    assertThat(CubeCheck.dump(file))
        .containsExactly(
            new Cell(stored, stored + "[" + stored + "=" + stored + "][n=-7]", 4, stored, "5"));
  }

  /** Passes the sizes of all internal buffers: by the length of a row, then by their number. */
  @ParameterizedTest
  @CsvSource({"1,70000,false", "1,70000,true", "2500,1,true"})
  void longRowsAndManyRowsSurvive(int paths, int locations, boolean compress) throws IOException {
    int[] parents = IntStream.range(0, paths).map(id -> id == 0 ? -1 : 0).toArray();
    String[] names = IntStream.range(0, paths).mapToObj(id -> "r" + id).toArray(String[]::new);
    long[] numbers = new Random(1).longs((long) paths * locations, 0, Long.MAX_VALUE).toArray();
    Path file = directory.resolve("p.cubex");
    List<CubeWriter.Option> options = compress ? List.of(CubeWriter.Option.COMPRESS) : List.of();
    CubeDefinitions definitions = Fixtures.tree(parents, names, VISITS);
    try (CubeWriter writer =
        new CubeWriter(file, definitions, locations, options, TarWriter.MAX_USTAR_SIZE)) {
      MetricWriter values = writer.beginMetric(0);
      values.writeLongs(numbers);
      values.end();
      Fixtures.oneProcess(writer, locations);
      writer.commit();
    }
    byte[] data = Fixtures.members(file).get("0.data");
    byte[] plain =
        compress ? inflate(data) : Arrays.copyOfRange(data, "CUBEX.DATA".length(), data.length);
    ByteBuffer intended =
        ByteBuffer.allocate(numbers.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    intended.asLongBuffer().put(numbers);
    assertThat(plain).isEqualTo(intended.array());
  }

  /** Finds rows by the table's offsets, as CubeLib does. */
  private static byte[] inflate(byte[] data) throws IOException {
    ByteBuffer table =
        ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).position("ZCUBEX.DATA".length());
    int rows = (int) table.getLong();
    int start = table.position() + 24 * rows;
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    for (int row = 0; row < rows; row++) {
      assertThat(table.getLong()).isEqualTo(plain.size());
      try (var in =
          new InflaterInputStream(
              new ByteArrayInputStream(
                  data, start + (int) table.getLong(), (int) table.getLong()))) {
        in.transferTo(plain);
      }
    }
    return plain.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyAFileWithTimeHasARemappingSpec(boolean withTime) throws IOException {
    Path file = directory.resolve("p.cubex");
    try (CubeWriter writer =
        CubeWriter.create(file, Fixtures.lopsided(withTime ? TIME : VISITS), 1)) {
      writer.beginMetric(0, new int[0]).end();
      Fixtures.oneProcess(writer, 1);
      writer.commit();
    }
    Map<String, byte[]> members = Fixtures.members(file);
    if (withTime) {
      assertThat(members).containsOnlyKeys("anchor.xml", "remapping.spec");
      assertThat(new String(members.get("remapping.spec"), UTF_8))
          .contains(">time_computation<", ">time_mpi_collective<", ">time_waiting<", ">time_io<");
    } else {
      assertThat(members).containsOnlyKeys("anchor.xml");
    }
  }

  @Test
  void neitherRowsNorTheSystemTreeAreHeldInMemory() throws IOException {
    Path file = directory.resolve("p.cubex");
    Command.Result result =
        Command.of(
                Command.java(),
                "-Xmx8m",
                "-cp",
                System.getProperty("java.class.path"),
                Wide.class.getName(),
                file)
            .run();
    assertThat(result.status()).as(result.all()).isZero();
    Map<String, byte[]> members = Fixtures.members(file);
    assertThat(inflate(members.get("0.data")).length).isEqualTo(36 * Wide.LOCATIONS);
    assertThat(
            new String(members.get("anchor.xml"), UTF_8)
                .lines()
                .filter(line -> line.startsWith("<location "))
                .count())
        .isEqualTo(Wide.LOCATIONS);
  }

  /** Writes one row that is larger than its heap. */
  static final class Wide {
    static final int LOCATIONS = 300_000;

    private Wide() {}

    public static void main(String[] args) throws IOException {
      CubeDefinitions definitions = Fixtures.tree(new int[] {-1}, NAMES, STATS);
      try (CubeWriter writer =
          CubeWriter.create(Path.of(args[0]), definitions, LOCATIONS, CubeWriter.Option.COMPRESS)) {
        MetricWriter values = writer.beginMetric(0);
        for (int i = 0; i < LOCATIONS; i++) {
          values.writeTuple(1, i, i, i, 0);
        }
        values.end();
        Fixtures.oneProcess(writer, LOCATIONS);
        writer.commit();
      }
    }
  }
}
