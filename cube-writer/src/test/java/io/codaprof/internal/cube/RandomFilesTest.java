package io.codaprof.internal.cube;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.CubeCheck;
import io.codaprof.internal.testing.CubeCheck.Cell;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

class RandomFilesTest {
  private Path file;

  @BeforeProperty
  void makeAFile() throws IOException {
    file = Files.createTempFile("random", ".cubex");
  }

  @AfterProperty
  void removeIt() throws IOException {
    Files.delete(file);
  }

  @Property(seed = "2", tries = 10, shrinking = ShrinkingMode.OFF)
  void anyTreeWithAnyRowsCutAnywhereReadsBack(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 40) int paths,
      @ForAll @IntRange(min = 1, max = 9) int locations,
      @ForAll boolean compress)
      throws IOException {
    Random random = new Random(seed);
    int[] parents = new int[paths];
    String[] names = new String[paths];
    boolean[] hasRow = new boolean[paths];
    for (int id = 0; id < paths; id++) {
      parents[id] = id == 0 ? -1 : random.nextInt(id);
      names[id] = "r" + id;
      hasRow[id] = id == 0 || (hasRow[parents[id]] && random.nextInt(6) > 0);
    }
    CubeDefinitions definitions = Fixtures.tree(parents, names);
    for (RowOrder order : RowOrder.values()) {
      definitions.addMetric(CubeMetric.of(order.name(), ValueType.INT64, order, "occ"));
    }
    CubeWriter.Option second = compress ? CubeWriter.Option.COMPRESS : CubeWriter.Option.REPLACE;
    List<Cell> intended = new ArrayList<>();
    try (CubeWriter writer =
        CubeWriter.create(file, definitions, locations, CubeWriter.Option.REPLACE, second)) {
      int metric = 0;
      for (RowOrder order : RowOrder.values()) {
        int[] rows = Arrays.stream(order.callPaths(parents)).filter(id -> hasRow[id]).toArray();
        int size = rows.length * locations * Long.BYTES;
        ByteBuffer bytes =
            random.nextBoolean() ? ByteBuffer.allocate(size) : ByteBuffer.allocateDirect(size);
        for (int id : rows) {
          for (int location = 0; location < locations; location++) {
            long value = random.nextLong();
            bytes.order(ByteOrder.LITTLE_ENDIAN).putLong(value);
            intended.add(
                new Cell(
                    order.name(),
                    Fixtures.path(parents, names, id),
                    0,
                    "t" + location,
                    "" + value));
          }
        }
        writeInPieces(writer.beginMetric(metric++, rows), bytes.flip(), random);
      }
      Fixtures.oneProcess(writer, locations);
      writer.commit();
    }
    CubeCheck.assertValid(file);
    assertThat(CubeCheck.dump(file)).isEqualTo(intended);
  }

  @Property(seed = "3", tries = 100)
  void anyCharactersGiveWellFormedText(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    int[] rangeStarts = {0, 0x20, 0x70, 0xD7E0, 0xDBE0, 0xDFE0, 0xFFC0};
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < 60; i++) {
      name.append((char) (rangeStarts[random.nextInt(rangeStarts.length)] + random.nextInt(64)));
    }
    CubeDefinitions definitions =
        Fixtures.tree(new int[] {-1}, new String[] {name.toString()}, Fixtures.VISITS);
    try (CubeWriter writer = CubeWriter.create(file, definitions, 1, CubeWriter.Option.REPLACE)) {
      writer.beginMetric(0, new int[0]).end();
      Fixtures.oneProcess(writer, 1);
      writer.commit();
    }
    byte[] anchor = Fixtures.members(file).get("anchor.xml");
    assertThat(Fixtures.xml(anchor).getElementsByTagName("name").item(0).getTextContent())
        .isEqualTo(
            name.toString()
                .replaceAll("[\t\r\n]", " ")
                .replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]", "\uFFFD"));
  }

  private static void writeInPieces(MetricWriter values, ByteBuffer bytes, Random random)
      throws IOException {
    while (bytes.hasRemaining()) {
      int length = Math.min(bytes.remaining(), random.nextInt(100));
      values.write(bytes.slice(bytes.position(), length));
      bytes.position(bytes.position() + length);
    }
    values.end();
  }
}
