package io.codaprof.internal.cube;

import static io.codaprof.internal.cube.Fixtures.STATS;
import static io.codaprof.internal.cube.Fixtures.TIME;
import static io.codaprof.internal.cube.Fixtures.VISITS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.internal.testing.CubeCheck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MisuseTest {
  @TempDir Path directory;

  @Test
  void badDefinitions() throws IOException {
    CubeDefinitions definitions = Fixtures.lopsided(VISITS);
    refused(() -> definitions.addMetric(VISITS), "already a metric named visits");
    refused(() -> definitions.addCallPath(-1, 0), "only root");
    refused(() -> definitions.addCallPath(7, 0), "has parent 7");
    refused(() -> definitions.addCallPath(0, 7), "no region 7");
    refused(
        () -> CubeMetric.of("m", ValueType.MINDOUBLE, RowOrder.INCLUSIVE, "sec"),
        "must be EXCLUSIVE");
    refused(() -> new CubeParameter("n", "1.5", true), "must be an integer");
    refused(() -> create(new CubeDefinitions(), 1), "at least one metric");
    refused(() -> create(definitions, 0), "at least one location");
    create(definitions, 1).close();
    refused(() -> definitions.addCallPath(0, 0), "before creating the writer");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void badRows() throws IOException {
    try (CubeWriter writer = create(Fixtures.lopsided(VISITS, TIME, STATS), 1)) {
      refused(() -> writer.beginMetric(3), "no metric 3");
      refused(() -> writer.beginMetric(0, new int[] {7}), "no call path 7");
      refused(() -> writer.beginMetric(0, new int[] {1, 1}), "repeated");
      refused(() -> writer.beginMetric(0, new int[] {2, 4}), "out of EXCLUSIVE row order");
      refused(() -> writer.beginMetric(1, new int[] {0, 1, 4, 2}), "out of INCLUSIVE row order");
      refused(() -> writer.beginMetric(1, new int[] {0, 3}), "its parent 2");
      refused(() -> writer.beginMetric(2, new int[] {0}), "each of the 7 call paths");
      MetricWriter tuples = writer.beginMetric(2);
      refused(() -> tuples.writeTuple(1L << 32, 0, 0, 0, 0), "32 bits");
    }
  }

  @Test
  void moreCellsThanReadersCanAddress() throws IOException {
    try (CubeWriter writer = create(Fixtures.lopsided(VISITS), 1 << 30)) {
      refused(() -> writer.beginMetric(0, new int[] {0, 1, 2, 3}), "at most 4294967295 cells");
      assertThat(writer.beginMetric(0, new int[] {0, 1, 2}).remainingBytes()).isEqualTo(24L << 30);
    }
  }

  @Test
  void refusedValuesLeaveTheFileRight() throws IOException {
    try (CubeWriter writer = create(Fixtures.lopsided(VISITS), 2)) {
      refused(writer::commit, "metric visits was not written");
      MetricWriter values = writer.beginMetric(0, new int[] {3});
      refused(() -> values.writeDoubles(1), "does not take doubles");
      refused(() -> values.writeLongs(1, 2, 3), "only 16 more fit");
      values.write(new byte[] {9, 0, 0}, 0, 3);
      refused(() -> values.writeLongs(1), "inside a cell");
      refused(values::end, "only 3 of 16 bytes");
      refused(writer::beginSystemTree, "end it first");
      refused(writer::commit, "end it first");
      values.write(new byte[5], 0, 5);
      values.writeLongs(4);
      values.end();
      refused(values::end, "already ended");
      refused(() -> writer.beginMetric(0), "already been written");
      refused(writer::commit, "system tree was not written");
      Fixtures.oneProcess(writer, 2);
      writer.commit();
    }
    assertThat(CubeCheck.dump(file())).extracting(CubeCheck.Cell::text).containsExactly("9", "4");
  }

  @Test
  void refusedSystemTreeCallsLeaveTheFileRight() throws IOException {
    Map<String, String> none = Map.of();
    try (CubeWriter writer = create(Fixtures.lopsided(VISITS), 2)) {
      SystemTreeWriter system = writer.beginSystemTree();
      refused(system::end, "no node or group is open");
      refused(() -> system.beginGroup("p", 0, none), "inside a node");
      system.beginNode("m", "machine");
      refused(() -> system.location(0, "t", 0, none), "inside a group");
      refused(() -> system.beginGroup("p", -1, none), "negative");
      system.beginGroup("p", 0, none);
      refused(system::end, "at least one location");
      refused(() -> system.beginNode("n", "node"), "end the group first");
      refused(() -> system.location(2, "t", 0, none), "outside 0..1");
      system.location(1, "t", 0, none);
      refused(() -> system.location(1, "t", 1, none), "two locations have id 1");
      system.end();
      refused(system::end, "first missing id is 0");
      refused(() -> writer.beginMetric(0), "system tree is incomplete");
      system.beginNode("n", "node");
      refused(() -> system.beginGroup("p", 0, none), "two groups have rank 0");
      system.beginGroup("p", 1, none);
      system.location(0, "t", 0, none);
      system.end();
      system.end();
      refused(() -> system.beginGroup("p", 2, none), "before its child nodes");
      system.end();
      refused(() -> system.beginNode("m", "machine"), "one root");
      refused(writer::beginSystemTree, "already been written");
      writer.beginMetric(0, new int[0]).end();
      writer.commit();
    }
    CubeCheck.assertValid(file());
  }

  private Path file() {
    return directory.resolve("p.cubex");
  }

  private CubeWriter create(CubeDefinitions definitions, int locations) throws IOException {
    return CubeWriter.create(file(), definitions, locations);
  }

  private static void refused(ThrowingCallable call, String message) {
    assertThatThrownBy(call)
        .isInstanceOfAny(IllegalArgumentException.class, IllegalStateException.class)
        .hasMessageContaining(message);
  }
}
