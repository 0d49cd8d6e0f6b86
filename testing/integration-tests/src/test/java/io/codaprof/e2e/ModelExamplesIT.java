package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.CubeCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Models of the annotated examples predict the bytes of a run that they have not seen. */
class ModelExamplesIT extends EndToEnd {
  private static final String PACKAGE = "io.codaprof.examples.models.";
  private static final int REPEATS = 2;

  @Test
  void theSolversModelPredictsALargerRunOnMoreRanks() throws IOException {
    assertThat(modelOfSmallRuns("ConjugateGradient", 2))
        .contains(
            "bytes = 8 * n  # mean of bytes in solves > cg > send",
            "snd(length) = latency + length / bandwidth",
            "cg() = cg_trips * (multiply() + 2 * reduce() + 2 * send() + 2 * update())",
            "cg_trips = ncg",
            "send() = max(snd(bytes), send_measured())");

    String iterations = find("(\\d+) iterations", run("ConjugateGradient", "niodev", 3, 50));

    // No small run shows how a reduction depends on the ranks, so that is stated.
    assertThat(REPEATS * predict("cg", "n=50", "p=3", "ncg=" + iterations, "reduce()=8*p"))
        .isCloseTo(bytesBelow("cg") / 3, withinPercentage(1e-3));
    assertThat(predict("send", "n=50", "latency=1000")).isEqualTo(1000 + 8 * 50);
    assertThat(predict("ncg", "n=50"))
        .isCloseTo(Double.parseDouble(iterations), withinPercentage(15));
  }

  @Test
  void theSweepsModelPredictsALargerRun() throws IOException {
    assertThat(modelOfSmallRuns("Wavefront", 4))
        .contains(
            "sweep() = wait(px, py, grind()) + solve()",
            "solve() = solve_trips * (grind() + pass())",
            "grind_trips = cells / blocks");

    assertThat(run("Wavefront", "niodev", 4, 50)).contains("13 blocks through 2 x 2");

    assertThat(predict("sweeps", "n=50"))
        .isCloseTo(bytesBelow("sweeps") / 4, withinPercentage(1e-3));
  }

  @ParameterizedTest
  @CsvSource({"ConjugateGradient, 1", "ConjugateGradient, 5", "Wavefront, 6"})
  void theResultIsRightWithoutTheAgentAndOnUnequalParts(String program, int ranks) {
    assertThat(succeed(sandbox.run("multicore", ranks, PACKAGE + program, 13)).out())
        .contains(ranks + " ranks", "verified");
  }

  @Test
  void aSizeBelowTheNumberOfRanksIsRefused() {
    Command.Result result = sandbox.run("multicore", 2, PACKAGE + "Wavefront", 1).run();

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("Usage: Wavefront");
  }

  private List<String> modelOfSmallRuns(String program, int ranks) throws IOException {
    Files.createDirectory(sandbox.file("runs"));
    for (int size : List.of(16, 22, 28)) {
      run(program, "multicore", ranks, size);
      Files.move(sandbox.file("out"), sandbox.file("runs/app.p" + ranks + ".n" + size));
    }
    succeed(sandbox.coda("model", "generate", "runs", "--metric", "bytes_sent", "-o", "app.model"));
    return Files.readAllLines(sandbox.file("app.model"));
  }

  private String run(String program, String device, int ranks, int size) {
    String printed =
        succeed(sandbox.runWithAgent(device, ranks, PACKAGE + program, size, REPEATS)).out();
    assertThat(printed).contains("verified");
    return printed;
  }

  private double predict(String function, String... given) {
    Command eval =
        sandbox.command(
            Sandbox.CODA, "model", "eval", "app.model", "--function", function, List.of(given));
    return Double.parseDouble(find(" = (\\S+)", succeed(eval).out()));
  }

  private double bytesBelow(String block) {
    return CubeCheck.dump(sandbox.file("out/profile.cubex"), "bytes_sent").stream()
        .filter(cell -> cell.belowRoot().contains(" > " + block + " > "))
        .mapToDouble(CubeCheck.Cell::value)
        .sum();
  }

  private static String find(String pattern, String text) {
    Matcher match = Pattern.compile(pattern).matcher(text);
    assertThat(match.find()).as(text).isTrue();
    return match.group(1);
  }
}
