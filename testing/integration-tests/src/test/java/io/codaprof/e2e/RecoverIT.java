package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code coda run} recovers its own job, and every command tells that the result is partial. */
@Tag("every-jdk")
class RecoverIT extends EndToEnd {
  private static final String MISSING = "rank 1 is missing";

  @Test
  void aCrashGivesAPartialProfileAndItsStatus() {
    withLastWordsOfRankOne("Runtime.getRuntime().halt(7);");
    sandbox.write("out/snapshots/other/rank-1.snapshot", "of another run");

    Command.Result run = sandbox.runWithAgent("niodev", 2, "Main").run();

    assertThat(run.status()).as(run.err()).isEqualTo(7);
    assertThat(run.err()).contains("ended without its profile", MISSING).doesNotContain("other/");
    assertThat(coda("report", "out").replaceAll("\\s+", " ")).contains(MISSING);
    assertThat(coda("diff", "out", "out")).contains(MISSING);
    assertThat(coda("dump", "out", "--metric", "visits")).contains(MISSING);
    assertThat(coda("export", "out")).contains(MISSING);
    assertThat(coda("filter", "out")).contains(MISSING);
    assertThat(coda("aggregate", "out", "--aggregation", "sum", "-o", "s.cubex")).contains(MISSING);
    assertThat(coda("report", "s.cubex", "--format", "json")).contains("\"missing_ranks\": \"1\"");
    Command.Result mixed = sandbox.coda("recover", "out").run();
    assertThat(mixed.status()).isOne();
    assertThat(mixed.err()).contains("several runs", "other");
  }

  @ParameterizedTest
  @CsvSource({"coda-rescue, out", "coda-rescue-tester, out coda-rescue"})
  void sigtermRecoversFromAFallbackDirectory(String fallback, String blocked) {
    withLastWordsOfRankOne(
        """
        for (String name : "%s".split(" ")) {
          if (Files.exists(Path.of(name))) Files.move(Path.of(name), Path.of("gone-" + name));
          Files.createFile(Path.of(name));
        }
        ProcessHandle.current().parent().orElseThrow().destroy();
        """
            .formatted(blocked));
    String temporary = "-Djava.io.tmpdir=" + sandbox.directory();

    Command.Result run =
        sandbox.runWithAgent("multicore", 2, temporary, "-Duser.name=tester", "Main").run();

    assertThat(run.status()).as(run.err()).isEqualTo(143);
    assertThat(run.err()).contains(fallback + "/profile.cubex is partial", "no rank is missing");
    assertThat(coda("recover", "new", fallback, "--aggregation", "sum")).contains("2 ranks");
    assertThat(sandbox.file("new/profile.cubex")).isNotEmptyFile();
  }

  private void withLastWordsOfRankOne(String code) {
    sandbox.withMain(
        """
        MPI.Init(args);
        MPI.COMM_WORLD.Barrier();
        if (MPI.COMM_WORLD.Rank() == 1) { %s }
        Thread.sleep(60_000);
        """
            .formatted(code));
  }

  private String coda(Object... words) {
    return Sandbox.succeed(sandbox.coda(words)).all();
  }
}
