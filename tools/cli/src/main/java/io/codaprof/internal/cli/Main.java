package io.codaprof.internal.cli;

import io.codaprof.internal.Log;
import io.codaprof.internal.UserPaths;
import io.codaprof.internal.Version;
import io.codaprof.internal.cli.launcher.Device;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ScopeType;

/** The entry point: the list of subcommands. */
@Command(
    name = "coda",
    description = "A call-path profiler for Java programs on MPJ Express.",
    version = "coda " + Version.NUMBER,
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  coda demo",
      "  coda run -np 4 --aggregation key -cp classes org.example.Main",
      "  coda help run"
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Terminal.takeOverStandardError();
    // Spares picocli the search for classes that no option has.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    System.setProperty("picocli.disable.closures", "true");
    // The one locale in which formatting loads no locale data.
    Locale.setDefault(Locale.Category.FORMAT, Locale.US);
    int status = execute(args);
    ClassArchive.afterCommand(
        status == 0
            && Collections.disjoint(List.of(args), List.of("-h", "--help", "-V", "--version")));
    System.exit(Terminal.outputFailure().map(Failures::output).orElse(status));
  }

  private static int execute(String[] args) {
    // Starting picocli would take a quarter of the commonest command. An archive needs its classes.
    boolean plain = args.length == 2 && args[0].equals("report") && !args[1].startsWith("-");
    return plain && !ClassArchive.isListing() ? report(args) : parseAndExecute(args);
  }

  private static int report(String[] args) {
    ReportCommand command = new ReportCommand();
    try {
      command.file = path(args[1]);
    } catch (IllegalArgumentException e) {
      return parseAndExecute(args); // That words the error.
    }
    try {
      Log.useSystemErr();
      return command.call();
    } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
      return Failures.execution(e);
    }
  }

  private static Path path(String typed) {
    return Path.of(UserPaths.resolve(typed));
  }

  private static int parseAndExecute(String[] args) {
    PrintWriter out = new PrintWriter(Terminal.out());
    CommandLine commandLine =
        commandLine(neededFor(args))
            .setOut(out)
            .setColorScheme(Help.defaultColorScheme(Terminal.colour() ? Ansi.ON : Ansi.OFF));
    if (args.length == 0) {
      commandLine.usage(System.err, Ansi.OFF);
      return ExitCode.USAGE;
    }
    try {
      return commandLine.execute(args);
    } catch (OutOfMemoryError | StackOverflowError e) {
      return Failures.execution(e);
    } finally {
      out.flush();
    }
  }

  private static List<Class<?>> allSubcommands() {
    return List.of(
        DemoCommand.class,
        RunCommand.class,
        ReportCommand.class,
        ViewCommand.class,
        AnalyzeCommand.class,
        DumpCommand.class,
        DiffCommand.class,
        ScalingCommand.class,
        ExportCommand.class,
        FilterCommand.class,
        AggregateCommand.class,
        ModelCommand.class,
        PredictCommand.class,
        StatusCommand.class,
        RecoverCommand.class,
        AvailCommand.class,
        ClasspathCommand.class,
        ConfigCommand.class,
        CompletionCommand.class,
        HelpCommand.class);
  }

  /** picocli builds each subcommand by reflection, which would take most of a short command. */
  private static List<Class<?>> neededFor(String[] args) {
    for (Class<?> each : allSubcommands()) {
      boolean listsOthers = each == HelpCommand.class || each == CompletionCommand.class;
      String name = each.getSimpleName().replace("Command", "").toLowerCase(Locale.ROOT);
      if (!listsOthers && args.length > 0 && args[0].equals(name)) {
        return List.of(each);
      }
    }
    return allSubcommands();
  }

  static CommandLine commandLine() {
    return commandLine(allSubcommands());
  }

  private static CommandLine commandLine(List<Class<?>> subcommands) {
    Log.useSystemErr();
    CommandLine coda = new CommandLine(new Main());
    for (Class<?> each : subcommands) {
      coda.addSubcommand(each);
    }
    return coda.setExpandAtFiles(false)
        .registerConverter(Path.class, Main::path)
        .registerConverter(Device.class, RunCommand::device)
        .setParameterExceptionHandler((e, args) -> Failures.usage(e))
        .setExecutionExceptionHandler((e, command, parsed) -> Failures.execution(e));
  }
}
