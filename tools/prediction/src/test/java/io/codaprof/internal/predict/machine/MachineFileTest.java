package io.codaprof.internal.predict.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.codaprof.internal.predict.network.Line;
import io.codaprof.internal.predict.network.Network;
import io.codaprof.internal.predict.network.SimpleNetwork;
import io.codaprof.internal.profile.RegionDef;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MachineFileTest {
  private static final Path DOCS = Path.of(System.getProperty("test.checkout"), "docs");

  @TempDir Path directory;

  @Test
  void theDefaultsAreThoseOfTheManual() throws IOException {
    Machine machine = read("format = 1");

    assertThat(machine.name()).isEqualTo("m");
    assertThat(read("format = 1;name = ''").name()).isEqualTo("m");
    assertThat(machine.processors().speed()).isEqualTo(1);
    assertThat(machine.overhead()).isZero();
    assertThat(machine.eagerLimit()).isEqualTo(128 << 10);
    SimpleNetwork network = (SimpleNetwork) machine.wiring().connect(100_000);
    assertThat(network.withinNode()).isEqualTo(new Line(0.5e-6, 10e9));
    assertThat(network.betweenNodes()).isEqualTo(new Line(2e-6, 12.5e9));
  }

  @ParameterizedTest
  @CsvSource({
    "TIME,2 us,2e-6",
    "TIME,2µs,2e-6",
    "TIME,2 μs,2e-6",
    "TIME,1.5 msec,1.5e-3",
    "TIME,100ns,1e-7",
    "TIME,3e-6,3e-6",
    "SIZE,128 KiB,131072",
    "SIZE,2 MB,2e6",
    "SIZE,512m,536870912",
    "SIZE,1.5G,1610612736",
    "SIZE,2 mb,2e6",
    "TIME,1.5 min,90",
    "SIZE,512 bytes,512",
    "RATE,12.5 GB/s,12.5e9",
    "RATE,100 Gbit/s,12.5e9",
    "RATE,100Gbps,12.5e9",
    "RATE,8 Mb/s,1e6",
    "RATE,1 GiB/s,1073741824",
    "FACTOR,2x,2"
  })
  void unitsAreRead(Quantity kind, String typed, double value) {
    assertThat(kind.parse(typed)).isCloseTo(value, withinPercentage(1e-10));
  }

  @ParameterizedTest
  @CsvSource({
    "TIME,-1",
    "TIME,2 GB",
    "TIME,'1,500 us'",
    "TIME,1e999",
    "SIZE,8 Kb",
    "RATE,10 gb/s",
    "RATE,10 GB",
    "RATE,10G/s",
    "RATE,0",
    "FACTOR,NaN"
  })
  void doubtfulQuantitiesAreRefused(Quantity kind, String typed) {
    assertThat(kind.parse(typed)).isNaN();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          name = 'x'                                   | 1 | Begin the file with format = 1
          format = 2;novelty = 1                       | 1 | Use a newer Coda
          format = 1;overhead = 2 us                   | 2 | in straight quotes
          format = 1;[network];bandwith = 1            | 3 | Did you mean bandwidth, under [network]
          format = 1;[network];placement = 'block'     | 3 | placement, above the first heading
          format = 1;[regions];solve = 2               | 3 | under [processors.regions]
          format = 1;[processors.regions];solve = 0    | 3 | a factor above 0
          format = 1;eager_limit = -1                  | 2 | "none" if no message is eager
          format = 1;ranks_per_node = 1.5              | 2 | a whole number
          format = 1;network.topology = 'ring'         | 2 | "torus", "fat-tree"
          format = 1;network.topology = 'mesh'         | 2 | dimensions = [8, 8]
          format = 1;network.arity = 4                 | 2 | set topology to "fat-tree"
          format = 1;network = {topology = 'mesh', dimensions = [4, 0]}       | 2 | along each side
          format = 1;network = {topology = 'mesh', dimensions = [1e6, 1e6]}   | 2 | Make it smaller
          format = 1;network = {topology = 'Fat Tree', arity = 4, uplinks = 5} | 2 | from 1 to 4
          format = 1;nodes = 3;ranks_per_node = 2      | 2 | 7 ranks, and there is room for 6
          format = 1;[network];topology = 'torus';dimensions = '2x3' | 4 | Raise network.dimensions
          """)
  void errorsNameTheLineAndTheRemedy(String lines, int line, String remedy) {
    assertThatThrownBy(() -> read(lines).wiring().connect(7))
        .isInstanceOf(MachineException.class)
        .hasMessageStartingWith(directory.resolve("m.toml") + ":" + line + ": ")
        .hasMessageContaining(remedy);
  }

  @Test
  void whatIsNoMachineFileIsRefused() throws IOException {
    Path file = directory.resolve("wide.toml");
    assertThatThrownBy(() -> MachineFile.read(file)).hasMessageContaining("does not exist");
    Files.writeString(file, "format = 1", StandardCharsets.UTF_16LE);
    assertThatThrownBy(() -> MachineFile.read(file)).hasMessageContaining("in UTF-8");
    assertThatThrownBy(() -> MachineFile.read(directory)).hasMessageContaining("not a machine");
  }

  @Test
  void readsUnicodeAndNamesAnyOtherEncoding() throws IOException {
    Path file = directory.resolve("saved.toml");
    String text = "format = 1\noverhead = '2 µs'";
    Files.writeString(file, text, StandardCharsets.UTF_16);
    assertThat(MachineFile.read(file).overhead()).isEqualTo(2e-6);
    Files.writeString(file, text);
    assertThat(MachineFile.read(file).overhead()).isEqualTo(2e-6);
    Files.writeString(file, " # für", StandardCharsets.ISO_8859_1, StandardOpenOption.APPEND);
    assertThat(MachineFile.read(file).overhead()).isEqualTo(2e-6);
    Files.writeString(file, text, StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> MachineFile.read(file)).hasMessageContainingAll(":2:", "not UTF-8");
  }

  @Test
  void theEagerLimitMayBeAWord() throws IOException {
    assertThat(read("\uFEFFformat = 1\r;eager_limit = 'none'").eagerLimit()).isEqualTo(-1);
    assertThat(read("format = 1;eager_limit = 'unlimited'").eagerLimit()).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void ranksArePlaced() throws IOException {
    assertThat(nodesOfFive("placement = 'block'")).containsExactly(0, 0, 1, 1, 2);
    assertThat(nodesOfFive("placement = 'round-robin'")).containsExactly(0, 1, 2, 0, 1);
    assertThat(nodesOfFive("placement = 'round_robin';nodes = 4")).containsExactly(0, 1, 2, 3, 0);
  }

  @Test
  void theLastMatchingRegionHoldsAndAnUnusedOneIsReported() throws IOException {
    Processors processors =
        read("format = 1;[processors.regions];'app.*' = 3;app.Cg.dot = 5;'slove' = 2").processors();

    assertThat(processors.speedIn(region("app.Cg.dot"))).hasValue(5);
    assertThat(processors.speedIn(region("app.Cg.norm"))).hasValue(3);
    assertThat(processors.speedIn(region("solve"))).isEmpty();
    assertThat(processors.warnings(List.of(region("app.Cg.dot"), region("solve"))))
        .singleElement()
        .asString()
        .contains("m.toml:5: 'slove' matches no region");
  }

  @Test
  void theExamplesHaveRoomFor64Ranks() throws IOException {
    String manual = Files.readString(DOCS.resolve("prediction.md"));
    assertThat(read(manual.split("```toml", -1)[1].split("```", -1)[0]).name())
        .isEqualTo("Small torus");
    try (Stream<Path> listing = Files.list(DOCS.resolve("machines"))) {
      List<Path> files = listing.toList();
      assertThat(files).isNotEmpty();
      for (Path file : files) {
        assertThat(MachineFile.read(file).wiring().connect(64).latency(0, 63)).isPositive();
        assertThat(manual).contains("(machines/" + file.getFileName() + ")");
      }
    }
  }

  private int[] nodesOfFive(String lines) throws IOException {
    Network network = read("format = 1;ranks_per_node = 2;" + lines).wiring().connect(5);
    return IntStream.range(0, 5).map(network::nodeOf).toArray();
  }

  private static RegionDef region(String name) {
    return RegionDef.of("user", name, "function");
  }

  private Machine read(String lines) throws IOException {
    return MachineFile.read(
        Files.writeString(directory.resolve("m.toml"), lines.replace(';', '\n')));
  }
}
