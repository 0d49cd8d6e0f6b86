package io.codaprof.internal.cli;

import io.codaprof.internal.Shell;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.settings.SettingsException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "config",
    description = "Lists and checks the settings, and prints the flags for a job script.",
    footer = {"  CODA_AGGREGATION=key coda config", "  coda config -Dcoda.compress=on --flags"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ConfigCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "-D", paramLabel = "coda.NAME=VALUE", description = "A setting, as for java.")
  Map<String, String> properties = new LinkedHashMap<>();

  @Option(names = "--flags", description = "Print only the flags, quoted for a shell.")
  boolean onlyFlags;

  @Override
  public Integer call() throws SettingsException {
    Settings settings = Profiling.checkedSettings("", properties);
    PrintWriter out = spec.commandLine().getOut();
    String flags = flags(settings);
    if (onlyFlags) {
      out.println(flags);
      return ExitCode.OK;
    }
    for (Setting<?> setting : Setting.ALL) {
      String source = settings.source(setting);
      out.printf(
          "%s = %s  (%s)%n    %s%n    Values: %s. Default: %s.%n%n",
          setting.variable(),
          orUnset(settings.text(setting)),
          source.equals(Settings.DEFAULT) ? source : "from " + source,
          setting.help(),
          setting.validValues(),
          orUnset(setting.defaultText()));
    }
    out.println(
        flags.isEmpty()
            ? "Every setting has its default, so a job script needs no flags."
            : "MPJ's daemon does not pass the environment on. Add this to the mpjrun line:\n    "
                + flags);
    return ExitCode.OK;
  }

  private static String flags(Settings settings) {
    StringJoiner flags = new StringJoiner(" ");
    for (Setting<?> setting : Setting.ALL) {
      if (!settings.source(setting).equals(Settings.DEFAULT)) {
        flags.add(Shell.word("-D" + setting.property() + "=" + settings.text(setting)));
      }
    }
    return flags.toString();
  }

  private static String orUnset(String text) {
    return text.isEmpty() ? "unset" : text;
  }
}
