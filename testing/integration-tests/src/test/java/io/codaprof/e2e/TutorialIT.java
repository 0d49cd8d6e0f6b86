package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A newcomer's way from the archive to a cause and a gain, as the README and tutorial have it. */
class TutorialIT extends EndToEnd {
  /** This build has made the archive and runs the tests, and {@link SlurmIT} has the cluster. */
  private static final Pattern RUN_ELSEWHERE = Pattern.compile("(mvn|scripts/test|sbatch)\\b");

  @Test
  void leadsFromTheArchiveToTheCauseAndTheGain() throws IOException {
    String readme = Files.readString(Sandbox.CHECKOUT.resolve("README.md"));
    String tutorial = Files.readString(Sandbox.CHECKOUT.resolve("docs/tutorial.md"));
    String[] halves = tutorial.split("```diff\n", -1);
    assertThat(halves).hasSize(2);
    List<String> before = lines(halves[0], "sh");
    List<String> after = lines(halves[1], "sh");
    // The README's other commands are the tutorial's, and run there.
    List<String> install =
        lines(readme, "sh").stream()
            .filter(line -> !RUN_ELSEWHERE.matcher(line).lookingAt() && !before.contains(line))
            .toList();
    Files.createSymbolicLink(
        sandbox.file("distribution"), Sandbox.CHECKOUT.resolve("distribution"));

    String slow = shell(install, before, List.of("declare -p PATH PWD > ~/session"));
    edit("primes/Primes.java", lines(tutorial, "diff"));
    String fast = shell(List.of(". ~/session", "cd \"$PWD\""), after);

    String count = first("\\d+ primes", tutorial).group();
    assertThat(slow)
        .contains(count, "Findings\n  - Ranks wait for extra work in Primes.isPrime on rank 0.");
    assertThat(fast).contains(count);
    assertThat(sandbox.file("primes/change.html")).isNotEmptyFile();
    assertGain(fast);
    assertThat(lines(readme + tutorial, "text"))
        .isNotEmpty()
        .allSatisfy(sample -> assertThat(wording(slow + fast)).contains(wording(sample)));
  }

  /** What stays the same from run to run. */
  private static String wording(String output) {
    return output.replaceAll("[^\\p{Alpha}]", "");
  }

  /** The load of the machine may change between the runs, so each is judged by its own shares. */
  private static void assertGain(String diff) {
    MatchResult waiting = row("MPI_Allreduce", diff);
    MatchResult work = row("Primes.isPrime", diff);
    assertThat(number(waiting, 1) / number(work, 1)).as(diff).isGreaterThan(0.8);
    assertThat(number(waiting, 2) / number(work, 2)).as(diff).isLessThan(0.5);
  }

  private static MatchResult row(String region, String diff) {
    return first("(?m)^ *([\\d.]+) +([\\d.]+) +[-+].* > " + Pattern.quote(region) + "$", diff);
  }

  private static double number(MatchResult row, int column) {
    return Double.parseDouble(row.group(column));
  }

  private static MatchResult first(String pattern, String text) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .findFirst()
        .orElseThrow(() -> new AssertionError("No " + pattern + " in:\n" + text));
  }

  /** The lines of a page's code blocks in one language. */
  private static List<String> lines(String page, String language) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(page)
        .results()
        .flatMap(block -> block.group(1).lines())
        .toList();
  }

  private void edit(String file, List<String> diff) throws IOException {
    assertThat(diff).map(line -> line.charAt(0)).containsExactly('-', '+');
    String source = Files.readString(sandbox.file(file));
    assertThat(source).containsOnlyOnce(diff.get(0).substring(1));
    sandbox.write(file, source.replace(diff.get(0).substring(1), diff.get(1).substring(1)));
  }

  private String shell(List<?>... parts) {
    StringBuilder script = new StringBuilder();
    for (List<?> part : parts) {
      part.forEach(line -> script.append(line).append('\n'));
    }
    Command shell =
        sandbox
            .command("bash", "-e", "-c", script.toString())
            .env("HOME", sandbox.directory())
            // No process may go on writing a class-data archive into this home after the test.
            .env("JAVA_OPTS", "-Xshare:auto -XX:TieredStopAtLevel=1")
            .timeout(Duration.ofMinutes(4));
    return succeed(shell).out();
  }
}
