package io.codaprof.internal.cli;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class ExportCommandTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--format otf2 | name it with -o",
        "--format otf2 -o out --rank 0 | --rank does not go with otf2",
        "--format otf2 -o out --to 1s | --to does not go with otf2",
        "--format chrome --metric visits | --metric is for profiles",
        "--format chrome --from 2 --to 20ms | --to must be later",
        "--from 1 | --from is for --format chrome",
        "--rank 0,1 | --rank takes one number"
      })
  void anOptionThatTheFormatCannotFollowIsRefused(String options, String message) {
    ExportCommand command = new ExportCommand();
    new CommandLine(command).parseArgs(("results " + options).split(" ", -1));
    assertThatThrownBy(command::call)
        .isInstanceOf(CommandLine.ParameterException.class)
        .hasMessageContaining(message);
  }
}
