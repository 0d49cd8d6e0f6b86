package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.Version;
import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.Prerequisites;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What all subcommands share. */
class CommandIT extends EndToEnd {
  private static final String ESCAPE = "\033[";

  private Command bash(String script) {
    return sandbox.command("bash", "-c", script, Sandbox.CODA);
  }

  private Command onTerminal(String line) {
    String spawn = "import pty, sys; pty.spawn(sys.argv[1:])";
    return sandbox
        .command("python3", "-c", spawn, "sh", "-c", line, Sandbox.CODA)
        .env("TERM", "xterm")
        .withoutEnv("NO_COLOR");
  }

  @Test
  void coloursOnlyATerminalThatWantsIt() {
    assertThat(onTerminal("\"$0\" --help").run().out()).contains(ESCAPE);
    for (String line :
        new String[] {"\"$0\" --help | cat", "NO_COLOR=1 \"$0\" -h", "TERM=dumb \"$0\" -h"}) {
      assertThat(onTerminal(line).run().out()).contains("Usage").doesNotContain(ESCAPE);
    }
  }

  @Test
  void endsQuietlyWhenTheReaderHasLeft() {
    Command.Result result = bash("exec > >(:); wait $!; \"$0\" config").run();

    assertThat(result.status()).isEqualTo(141);
    assertThat(result.err()).isEmpty();
  }

  @Test
  void reportsAFullDisk() {
    Prerequisites.require(Files.exists(Path.of("/dev/full")), "this test needs /dev/full");

    Command.Result result = bash("\"$0\" config >/dev/full").run();

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).hasLineCount(1).contains("cannot write the output");
  }

  @Test
  void takesJvmOptions() {
    String options = "-Xmx77m -XX:+UseParallelGC -XshowSettings:vm";

    Command.Result result = succeed(sandbox.coda("--version").env("JAVA_OPTS", options));

    assertThat(result.out()).isEqualTo("coda " + Version.NUMBER + "\n");
    assertThat(result.err()).containsPattern("Max. Heap Size: 7[78]");
  }

  @Test
  void completesInBash() {
    String script =
        """
        source <("$0" completion)
        COMP_LINE='coda run --agg' COMP_WORDS=(coda run --agg) COMP_CWORD=2
        _complete_coda
        echo "${COMPREPLY[@]}"
        COMP_LINE='coda model eval --fu' COMP_WORDS=(coda model eval --fu) COMP_CWORD=3
        _complete_coda
        echo "${COMPREPLY[@]}"
        COMP_LINE='coda help mo' COMP_WORDS=(coda help mo) COMP_CWORD=2
        _complete_coda
        echo "${COMPREPLY[@]}"
        """;

    assertThat(succeed(bash(script)).out()).isEqualTo("--aggregation\n--function\nmodel\n");
  }

  @Test
  void aggregatesAndDumpsAFile() {
    Path input = Prerequisites.shared("cube/files/bt-mz.cubex");
    Command aggregate = sandbox.coda("aggregate", input, "--aggregation", "SUM", "-o", "s.cubex");
    assertThat(succeed(aggregate).out()).contains("compression ratio", "8 threads in 2 locations");
    assertThat(aggregate.run().err()).hasLineCount(1).contains("--force");
    assertThat(succeed(sandbox.coda("dump", "s.cubex", "--metric", "visits")).out())
        .startsWith("cnode,location,value\n0,0,1\n0,1,1\n");
    Command.Result unknown = sandbox.coda("dump", "s.cubex", "--metric", "tim").run();
    assertThat(unknown.status()).isNotZero();
    assertThat(unknown.err()).hasLineCount(1).contains("time", "num_threads");
  }
}
