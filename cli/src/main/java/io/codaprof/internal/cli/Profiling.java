package io.codaprof.internal.cli;

import io.codaprof.internal.Log;
import io.codaprof.internal.cli.launcher.Device;
import io.codaprof.internal.cli.launcher.Job;
import io.codaprof.internal.cli.launcher.LaunchException;
import io.codaprof.internal.cli.launcher.Launcher;
import io.codaprof.internal.cli.launcher.Program;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.settings.SettingsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code run} and {@code demo} share: their options, and how Coda gets into a program. */
final class Profiling {
  /** The command line travels as one word, whose length the system limits. */
  private static final int LONGEST_COMMAND_LINE = 16_000;

  @Option(
      names = "--aggregation",
      paramLabel = "S",
      description = "none, sum, set, key or callpath. Wins over CODA_AGGREGATION.")
  @Nullable String aggregation;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Write DIR/profile.cubex. Wins over CODA_EXPERIMENT_DIRECTORY.")
  @Nullable String directory;

  /** The settings that a rank with these system properties would see. Prints their warnings. */
  static Settings checkedSettings(Map<String, String> properties) throws SettingsException {
    Map<String, String> all = new HashMap<>();
    // Our own come from JAVA_TOOL_OPTIONS, which the ranks read too.
    System.getProperties().forEach((name, value) -> all.put(name.toString(), value.toString()));
    all.putAll(properties);
    Settings settings = Settings.of("", all, System.getenv());
    settings.warnings().forEach(Log::warn);
    return settings;
  }

  /** Checks the settings, and gives the program Coda's library and flags. */
  Program attachTo(Program program, String defaultDirectory) throws SettingsException {
    Settings settings = checkedSettings(properties(program));
    String named = settings.get(Setting.EXPERIMENT_DIRECTORY);
    Path experiment = Path.of(named.isEmpty() ? defaultDirectory : named).toAbsolutePath();
    requireWritable(experiment);
    String runId = settings.get(Setting.RUN_ID);

    Map<String, String> shared = new LinkedHashMap<>();
    shared.put(Settings.LAUNCHER_PROPERTY, "coda");
    shared.put(Settings.COMMAND_PROPERTY, commandLine(program));
    shared.put(Setting.RUN_ID.property(), runId.isEmpty() ? ExperimentDirectory.newRunId() : runId);
    shared.put(Setting.EXPERIMENT_DIRECTORY.property(), experiment.toString());
    shared.put(Setting.AGGREGATION.property(), settings.get(Setting.AGGREGATION).keyword());

    List<String> flags = new ArrayList<>(List.of("--enable-native-access=ALL-UNNAMED"));
    shared.forEach((name, value) -> flags.add("-D" + name + "=" + value));
    for (String flag : program.jvmFlags()) {
      if (shared.keySet().stream().noneMatch(name -> flag.startsWith("-D" + name + "="))) {
        flags.add(flag);
      }
    }
    return program.with(flags, Layout.find().runtime());
  }

  /** Returns the job's exit status. */
  static int run(Program program, Device device, int ranks, int jvms) throws InterruptedException {
    Layout layout = Layout.find();
    return Launcher.run(
        new Job(program, device, ranks, jvms, java(), layout.mpj(), layout.starter()));
  }

  private static String commandLine(Program program) {
    String line = (program.mainClass() + " " + String.join(" ", program.arguments())).strip();
    return line.length() <= LONGEST_COMMAND_LINE
        ? line
        : line.substring(0, LONGEST_COMMAND_LINE) + "...";
  }

  private Map<String, String> properties(Program program) {
    Map<String, String> properties = new HashMap<>();
    for (String flag : program.jvmFlags()) {
      int equals = flag.indexOf('=');
      if (flag.startsWith("-D") && equals > 0) {
        properties.put(flag.substring(2, equals), flag.substring(equals + 1));
      }
    }
    if (aggregation != null) {
      properties.put(Setting.AGGREGATION.property(), aggregation);
    }
    if (directory != null) {
      properties.put(Setting.EXPERIMENT_DIRECTORY.property(), directory);
    }
    return properties;
  }

  /** Creates nothing, since a job that fails to start should leave nothing. */
  private static void requireWritable(Path experiment) {
    Path existing = experiment;
    while (existing != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
      existing = existing.getParent();
    }
    if (existing == null || !Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw new LaunchException(
          "cannot write the profile to %s, as %s is not a writable directory. Choose another with -o."
              .formatted(experiment, existing));
    }
  }

  private static Path java() {
    String home = System.getenv("JAVA_HOME");
    return home == null || home.isEmpty() ? Path.of("java") : Path.of(home, "bin", "java");
  }
}
