package io.codaprof.internal.cli;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** picocli's own help command does not reach nested subcommands. */
@Command(
    name = "help",
    helpCommand = true,
    description = "Prints the options and examples of a subcommand.",
    footer = {"  coda help run", "  coda help model eval"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class HelpCommand implements Runnable {
  @Spec private CommandSpec spec;

  /** The subcommands' names, for completion. */
  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Main.commandLine().getSubcommands().keySet().iterator();
    }
  }

  @Parameters(
      paramLabel = "COMMAND",
      completionCandidates = Names.class,
      description = "The subcommand.")
  List<String> names = new ArrayList<>();

  @Override
  public void run() {
    CommandLine command = spec.root().commandLine();
    for (String name : names) {
      CommandLine below = command.getSubcommands().get(name);
      if (below == null) {
        throw new ParameterException(command, "Unknown subcommand '" + name + "'");
      }
      command = below;
    }
    command.usage(spec.commandLine().getOut(), spec.commandLine().getColorScheme());
  }
}
