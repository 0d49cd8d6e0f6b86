package io.codaprof.internal.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Prints the script that completes commands and options in bash and zsh.",
    footer = "  source <(coda completion)")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CompletionCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    CommandSpec coda = spec.root();
    String script = AutoComplete.bash(coda.name(), coda.commandLine());
    // picocli has bash offer files only for a Path, but -cp, -o and a program's words name some
    // too.
    spec.commandLine().getOut().print(script.replace("compopt +o default", "compopt -o default"));
  }
}
