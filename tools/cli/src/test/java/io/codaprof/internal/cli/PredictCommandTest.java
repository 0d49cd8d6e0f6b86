package io.codaprof.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.report.Notices;
import io.codaprof.internal.testing.Command;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PredictCommandTest {
  private static final String SIMPLE = "format = 1\n[network]\nlatency = 1\nbandwidth = 1000\n";

  @TempDir Path directory;

  @BeforeEach
  void prepare() throws IOException {
    Files.createDirectory(directory.resolve("run"));
    Files.createDirectory(directory.resolve("out"));
    machine(SIMPLE);
  }

  private void machine(String text) throws IOException {
    Files.writeString(directory.resolve("big.toml"), text);
  }

  private static Consumer<SyntheticThread> receiveFrom(int peer) {
    return own -> own.receive(peer, 0, 1000, 0);
  }

  /** Rank 0 does the first, while rank 1 receives from it and then ends with the rest. */
  private void trace(int run, Consumer<SyntheticThread> first, Consumer<SyntheticThread> rest)
      throws IOException {
    for (int rank = 0; rank < 2; rank++) {
      Header header = new Header(String.valueOf(run), rank, 2, run, Map.of());
      SyntheticThread.write(
          directory.resolve("run"), header, rank == 0 ? first : receiveFrom(0).andThen(rest));
    }
  }

  private Command.Result predict(String... more) {
    return Command.of(
            List.of(Command.java(), "-cp", System.getProperty("java.class.path")),
            List.of(Main.class.getName(), "predict", "run", "--machine", "big.toml"),
            List.of("-o", "out/big.cubex"),
            List.of(more))
        .in(directory)
        .run();
  }

  private void assertRefused(Command.Result result, String... words) {
    assertThat(result.err()).hasLineCount(1).contains(words).doesNotContain("bug in Coda");
    assertThat(result.status()).isEqualTo(1);
    assertThat(directory.resolve("out")).isEmptyDirectory();
  }

  @Test
  void theLatestRunIsReplayedAndItsLinksPlotted() throws IOException {
    trace(1, receiveFrom(1), own -> {});
    trace(2, PredictCommandTest::send, own -> {});
    machine(SIMPLE + "topology = 'mesh'\ndimensions = [2]\n[processors.regions]\nabsent = 2\n");
    Command.Result result = predict("--plot", "out/links.svg");
    assertThat(result.err()).contains("1 earlier run", "'absent' matches no region");
    assertThat(result.out()).contains("Predicted time on big", "Busiest links", "1,000");
    assertThat(directory.resolve("out").toFile().list())
        .containsExactlyInAnyOrder("big.cubex", "links.svg");
    assertThat(predict().err()).contains("--force");
  }

  @Test
  void aFailedSelfCheckComesFirstAndStaysInTheFile() throws IOException {
    trace(1, PredictCommandTest::send, own -> {});
    trace(
        2,
        PredictCommandTest::send,
        own -> own.compute(1_000_000_000).idleUntil(4_000_000_000L).compute(1));
    Command.Result text = predict();
    assertThat(text.err().lines().findFirst().orElseThrow())
        .contains("warning: The self-check failed", "4.000 s", "75.0% too short");
    assertThat(text.out().lines().findFirst().orElseThrow())
        .contains("Predicted time on big: 3.000 s", "warning", "75.0% too short");
    try (CubeFile file = CubeFile.open(directory.resolve("out/big.cubex"))) {
      assertThat(Notices.of(file)).singleElement().asString().contains("75.0% too short");
    }
    JsonObject json =
        JsonParser.parseString(predict("--force", "--format", "json").out()).getAsJsonObject();
    assertThat(json.get("format").getAsString()).isEqualTo("coda-prediction");
    assertThat(json.get("seconds").getAsDouble()).isBetween(2.999, 3.001);
    assertThat(json.getAsJsonObject("self_check").get("error").getAsDouble())
        .isBetween(-0.751, -0.749);
    assertThat(json.get("left_out").toString()).contains("\"warm_up\",\"seconds\":null");
    assertThat(json.getAsJsonArray("warnings").get(0).getAsString()).contains("self-check");
  }

  @Test
  void noLogs() {
    assertRefused(predict(), "CODA_TRACE=on");
  }

  @Test
  void aDeadlock() throws IOException {
    trace(1, receiveFrom(1), own -> {});
    assertRefused(predict(), "deadlock", "MPI_Recv");
  }

  @Test
  void aLogThatIsCutShort() throws IOException {
    trace(1, PredictCommandTest::send, SyntheticThread::crash);
    assertRefused(predict(), "rank 1", "MPI_Recv");
  }

  @Test
  void aBadMachine() throws IOException {
    trace(1, PredictCommandTest::send, own -> {});
    assertRefused(predict("--plot", "out/links.svg"), "without links");
    machine(SIMPLE + "latncy = 1\n");
    assertRefused(predict(), "big.toml:5", "latency");
  }

  @Test
  void workOnOtherThreadsNeedsConsent() throws IOException {
    // The main thread ends after 2 s.
    trace(1, PredictCommandTest::send, own -> own.thread("helper").compute(4_000_000_000L));
    assertRefused(predict(), "--ignore-threads");
    Command.Result result = predict("--ignore-threads");
    assertThat(result.status()).isZero();
    assertThat(result.err()).contains("other threads is left out: 2.000 s on rank 1");
  }

  private static void send(SyntheticThread own) {
    own.send(1, 0, 1000, 0);
  }
}
