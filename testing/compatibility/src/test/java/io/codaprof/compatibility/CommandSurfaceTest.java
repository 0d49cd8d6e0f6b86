package io.codaprof.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.cli.CommandBatch;
import io.codaprof.internal.cli.Main;
import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

class CommandSurfaceTest {
  @ParameterizedTest
  @MethodSource("io.codaprof.compatibility.Release#all")
  void everyCommandOfTheManualIsUnderstood(Release release) throws IOException {
    assertThat(refused(release, CommandBatch.commandLine())).isEmpty();
  }

  @Test
  void aRemovedSubcommandFails() throws IOException {
    CommandLine coda = CommandBatch.commandLine();
    coda.getCommandSpec().removeSubcommand("recover");
    assertThat(refused(Release.first(), coda)).singleElement().asString().startsWith("recover ");
  }

  @Test
  void aRenamedOptionFailsEvenWhereUnknownOnesGoToTheJvm() throws IOException {
    CommandLine coda = CommandBatch.commandLine();
    CommandSpec run = coda.getSubcommands().get("run").getCommandSpec();
    OptionSpec jvms = run.findOption("--jvms");
    run.remove(jvms).addOption(jvms.toBuilder().names("--processes").build());
    assertThat(refused(Release.first(), coda)).singleElement().asString().contains("--jvms");
  }

  @Test
  void anAddedOptionPasses() throws IOException {
    CommandLine coda = CommandBatch.commandLine();
    coda.getSubcommands().get("run").getCommandSpec().addOption(OptionSpec.builder("--x").build());
    assertThat(refused(Release.first(), coda)).isEmpty();
  }

  @Test
  void aReaderThatLeavesEarlyGivesStatus141() {
    String profile = Release.first().folder().resolve("files/none").toString();
    // The reader has gone long before the JVM has started.
    Command.Result result =
        Command.of(
                "bash",
                "-c",
                "set -o pipefail; \"$@\" | true",
                "bash",
                Command.java(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "dump",
                profile,
                "--metric",
                "time")
            .run();
    assertThat(result).isEqualTo(new Command.Result(141, "", ""));
  }

  private static List<String> refused(Release release, CommandLine coda) throws IOException {
    List<String> refused = new ArrayList<>();
    for (String line : release.lines("commands.txt")) {
      String[] words = line.split(" ", -1);
      try {
        List<CommandLine> levels = coda.parseArgs(words).asCommandLineList();
        CommandSpec innermost = levels.get(levels.size() - 1).getCommandSpec();
        for (String word : words) {
          // "run" parses any unknown option, as a flag for the JVM.
          if (word.startsWith("-") && !innermost.optionsMap().containsKey(word)) {
            refused.add(line + ": no option " + word);
          }
        }
      } catch (ParameterException e) {
        refused.add(line + ": " + e.getMessage());
      }
    }
    return refused;
  }
}
