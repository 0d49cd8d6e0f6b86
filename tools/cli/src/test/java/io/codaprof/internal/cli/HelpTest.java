package io.codaprof.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class HelpTest {
  /** Such as {@code model eval}. */
  private static Stream<String> subcommands(CommandLine parent) {
    return parent.getSubcommands().values().stream()
        .flatMap(
            each ->
                Stream.concat(
                    Stream.of(each.getCommandSpec().qualifiedName().substring("coda ".length())),
                    subcommands(each)));
  }

  @Test
  void everySubcommandHasItsHelp() {
    assertThat(subcommands(Main.commandLine()))
        .contains("run", "model eval")
        .allSatisfy(
            name -> {
              StringWriter out = new StringWriter();
              CommandLine coda = Main.commandLine().setOut(new PrintWriter(out));
              assertThat(coda.execute(("help " + name).split(" ", -1))).isZero();
              assertThat(out.toString().replaceAll("\033\\[[0-9;]*m", ""))
                  .startsWith("Usage: coda " + name);
            });
  }
}
