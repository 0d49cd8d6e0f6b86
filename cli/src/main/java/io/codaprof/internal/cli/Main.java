package io.codaprof.internal.cli;

import io.codaprof.analysis.CubeFileException;
import io.codaprof.internal.Log;
import io.codaprof.internal.Version;
import io.codaprof.internal.cli.launcher.Device;
import io.codaprof.internal.cli.launcher.LaunchException;
import io.codaprof.internal.settings.SettingsException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point: the list of subcommands, and how failures become messages and statuses. */
@Command(
    name = "coda",
    description = "A call-path profiler for Java programs on MPJ Express.",
    version = "coda " + Version.NUMBER,
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    subcommands = {
      DemoCommand.class,
      RunCommand.class,
      ClasspathCommand.class,
      ConfigCommand.class,
      HelpCommand.class
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  coda demo",
      "  coda run -np 4 --aggregation key -cp classes org.example.Main",
      "  coda help run"
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    CommandLine commandLine = commandLine();
    if (args.length == 0) {
      commandLine.usage(commandLine.getErr());
      System.exit(ExitCode.USAGE);
    }
    System.exit(commandLine.execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setExpandAtFiles(false)
        .registerConverter(Device.class, RunCommand::device)
        .setParameterExceptionHandler((e, args) -> usageError(e))
        .setExecutionExceptionHandler((e, command, parsed) -> failure(e));
  }

  private static int usageError(ParameterException e) {
    String hint = "See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.";
    if (e instanceof UnmatchedArgumentException unmatched) {
      List<String> suggestions = unmatched.getSuggestions();
      hint = suggestions.isEmpty() ? hint : "Did you mean " + suggestions.get(0) + "? " + hint;
    }
    Log.error(e.getMessage() + ". " + hint);
    return ExitCode.USAGE;
  }

  private static int failure(Exception e) {
    if (e instanceof SettingsException settings) {
      settings.problems().lines().forEach(Log::error);
      return ExitCode.USAGE;
    }
    boolean forUsers = e instanceof LaunchException || e instanceof CubeFileException;
    Log.error(forUsers ? String.valueOf(e.getMessage()) : e.toString());
    return ExitCode.SOFTWARE;
  }
}
