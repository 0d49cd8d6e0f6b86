package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.profile.MessageTable;
import io.codaprof.internal.profile.SizeKey;
import io.codaprof.internal.report.findings.Finding;
import io.codaprof.internal.report.render.View;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessagesTest {
  @TempDir Path directory;

  /** The attributes of a rank that sends and receives so many messages of one size. */
  private static Map<String, String> counts(String peers, long sent, long received, long size) {
    return Map.of(
        MessageTable.PEERS,
        peers,
        MessageTable.SIZES,
        bar("MPI_Send", 's', sent, size) + " " + bar("MPI_Recv", 'r', received, size));
  }

  private static String bar(String call, char direction, long messages, long size) {
    String path = Long.toHexString(SizeKey.ofCallee(SizeKey.ROOT, "mpi", call));
    return SizeKey.text(path, direction, SizeKey.classOf(size))
        + ":%d:%d".formatted(messages, messages * size);
  }

  private List<Finding> findings(Sketch sketch, Finding.Kind kind) throws IOException {
    try (CubeFile file = sketch.open(directory)) {
      return ReportTest.findings(file).stream().filter(each -> each.kind() == kind).toList();
    }
  }

  @Test
  void theRestHasARowAndDamageIsSkipped() throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .time("main", 1)
            .process(
                0, Map.of(MessageTable.PEERS, "1:2:64 *:3:9 1:x", MessageTable.SIZES, "*.s2:3:9 ."))
            .process(1, Map.of(MessageTable.PEERS, "*:0:0"));
    try (CubeFile file = sketch.open(directory)) {
      assertThat(ReportTest.csv(file, View.MESSAGES))
          .isEqualTo("from,to,messages,bytes,processes\n0,1,2,64,1\n0,,3,9,1\n");
      assertThat(ReportTest.text(file, View.MESSAGES)).contains("512 busiest", "others");
      assertThat(ReportTest.text(file, View.SIZES)).contains("2-3", "(other call paths)");
    }
  }

  @Test
  void aRunWithoutTheAgentSaysWhatItLacks() throws IOException {
    Sketch sketch = new Sketch(2, 1).time("main", 1).attribute("Coda::agent", "false");
    try (CubeFile file = sketch.open(directory)) {
      assertThatThrownBy(() -> ReportTest.text(file, View.MESSAGES))
          .hasMessageContaining("the run had no agent");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "100000, 8, 8, true",
    // Large messages, a receiver that waits for a sender's work, and few messages that wait long.
    "100000, 8000, 8, false",
    "100000, 8, 0.3, false",
    "2000, 8, 8, false"
  })
  void tinyMessagesAreNamedOnlyIfFewerWouldHelp(
      long messages, long size, double sending, boolean named) throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .time("main", 10 - sending, 1)
            .time("main/MPI_Send", sending, 0)
            .time("main/MPI_Recv", 0, 9)
            .process(0, counts("1:" + messages + ":" + messages * size, messages, 0, size))
            .process(1, counts("*:0:0", 0, messages, size));
    List<Finding> found = findings(sketch, Finding.Kind.TINY_MESSAGES);
    assertThat(found).hasSize(named ? 1 : 0);
    if (named) {
      assertThat(found.get(0).text()).contains("100,000 of 8 bytes", "from main");
      assertThat(found.get(0).path().orElseThrow().region().name()).isEqualTo("MPI_Send");
      assertThat(found.get(0).seconds()).isCloseTo(17, within(1e-9));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "9, 1, 0, 100, true",
    // A master that keeps up, ranks that talk among themselves, and one distribution of input.
    "1, 9, 0, 100, false",
    "9, 1, 2, 100, false",
    "9, 1, 0, 1, false"
  })
  void aMasterIsNamedOnlyIfItHoldsTheOthersUp(
      double serving, double working, int peer, long each, boolean named) throws IOException {
    double idle = 10 - working;
    Sketch sketch =
        new Sketch(4, 1)
            .time("main", 0)
            .time("main/p.M.prepare", serving, 0, 0, 0)
            .time("main/work", 0, working, working, working)
            .time("main/MPI_Send", 0)
            .time("main/MPI_Recv", 10 - serving, idle, idle, idle);
    String sent = ":" + each + ":" + 8 * each;
    sketch.process(0, counts("1" + sent + " 2" + sent + " 3" + sent, 3 * each, 3 * each, 8));
    for (int rank = 1; rank < 4; rank++) {
      sketch.process(rank, counts((peer == 0 ? 0 : rank % 3 + 1) + sent, each, each, 8));
    }
    List<Finding> found = findings(sketch, Finding.Kind.BUSY_MASTER);
    assertThat(found).hasSize(named ? 1 : 0);
    if (named) {
      assertThat(found.get(0).path().orElseThrow().region().name()).isEqualTo("p.M.prepare");
      assertThat(found.get(0).seconds()).isCloseTo(27, within(1e-9));
      assertThat(found.get(0).gain()).isCloseTo(6, within(1e-9));
    }
  }
}
