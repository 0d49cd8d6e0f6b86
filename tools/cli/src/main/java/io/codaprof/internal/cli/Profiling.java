package io.codaprof.internal.cli;

import io.codaprof.internal.Log;
import io.codaprof.internal.cli.launcher.Device;
import io.codaprof.internal.cli.launcher.Job;
import io.codaprof.internal.cli.launcher.LaunchException;
import io.codaprof.internal.cli.launcher.LaunchMethod;
import io.codaprof.internal.cli.launcher.Launcher;
import io.codaprof.internal.cli.launcher.Program;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.meter.Counters;
import io.codaprof.internal.settings.LauncherProperties;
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
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code run} and {@code demo} share: their options, and how Coda gets into a program. */
final class Profiling {
  /** The arguments travel as one word, whose length the system limits. */
  private static final int LONGEST_COMMAND_LINE = 16_000;

  private static final String OFF =
      "-D" + LauncherProperties.PREFIX + Setting.ENABLE.property() + "=off";

  @Option(
      names = "--aggregation",
      paramLabel = "S",
      description = "none, sum, set, key, callpath or cluster. Wins over CODA_AGGREGATION.")
  @Nullable String aggregation;

  @Option(
      names = "--keep-processes",
      paramLabel = "N",
      description = "Keep this many ranks in full, such as 10%%. Wins over CODA_KEEP_PROCESSES.")
  @Nullable String keepProcesses;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Write DIR/profile.cubex. Wins over CODA_EXPERIMENT_DIRECTORY.")
  @Nullable String directory;

  @Option(
      names = "--filter",
      paramLabel = "FILE",
      description = "A filter file in Score-P's format. Wins over CODA_FILTERING_FILE.")
  @Nullable String filter;

  @Option(
      names = "--include",
      paramLabel = "PATTERNS",
      description = "Measure only these classes and methods, such as 'org.example.*'.")
  List<String> include = new ArrayList<>();

  @Option(
      names = "--exclude",
      paramLabel = "PATTERNS",
      description = "Leave these classes and methods out. Commas separate patterns.")
  List<String> exclude = new ArrayList<>();

  @Option(names = "--trace", description = "Also write a trace, to analyze, view or replay.")
  boolean trace;

  @Option(
      names = "--no-agent",
      description = "Measure only what the program marks with Coda's API.")
  boolean noAgent;

  /** The settings that a rank with these system properties would see. Prints their warnings. */
  static Settings checkedSettings(String agentArguments, Map<String, String> properties)
      throws SettingsException {
    Settings settings = Settings.of(agentArguments, withOwn(properties), System.getenv());
    settings.warnings().forEach(Log::warn);
    return settings;
  }

  /** Our own properties come from JAVA_TOOL_OPTIONS, which the ranks read too. */
  private static Map<String, String> withOwn(Map<String, String> properties) {
    Map<String, String> all = new HashMap<>();
    System.getProperties().forEach((name, value) -> all.put(name.toString(), value.toString()));
    all.putAll(properties);
    return all;
  }

  /**
   * Checks the settings, and gives the program Coda's library and flags.
   *
   * @param likeThisMachine whether the ranks have this machine's counters, unlike a login node's
   */
  Program attachTo(Program program, String defaultDirectory, boolean likeThisMachine)
      throws SettingsException {
    Optional<String> ownAgent = AgentFlag.argumentsIn(program.jvmFlags());
    Map<Setting<?>, String> options = options();
    Map<String, String> properties = properties(program);
    options.forEach((setting, value) -> properties.put(setting.property(), value));
    // A faulty setting must not stop a job that is not measured.
    Settings enable = Settings.only(Setting.ENABLE, ownAgent.orElse(""), withOwn(properties));
    if (!enable.get(Setting.ENABLE)) {
      Log.info(
          "%s has switched Coda off, so there will be no profile."
              .formatted(enable.source(Setting.ENABLE)));
      List<String> flags = new ArrayList<>(List.of("--enable-native-access=ALL-UNNAMED", OFF));
      flags.addAll(program.jvmFlags());
      return program.with(flags, Installation.find().runtime());
    }
    Settings settings = checkedSettings(ownAgent.orElse(""), properties);
    if (likeThisMachine) {
      Counters.check(settings);
    }
    warnOfIdleOptions(settings, ownAgent.isPresent());
    String named = settings.get(Setting.EXPERIMENT_DIRECTORY);
    Path experiment = Path.of(named.isEmpty() ? defaultDirectory : named).toAbsolutePath();
    requireWritable(experiment);
    String runId = settings.get(Setting.RUN_ID);

    Map<String, String> shared = new LinkedHashMap<>();
    options.forEach((setting, value) -> shared.put(setting.property(), value));
    shared.put(LauncherProperties.PROGRAM, program.mainClass());
    if (settings.get(Setting.STORE_ARGUMENTS)) {
      shared.put(LauncherProperties.ARGUMENTS, arguments(program));
    }
    shared.put(Setting.RUN_ID.property(), runId.isEmpty() ? ExperimentDirectory.newRunId() : runId);
    shared.put(Setting.EXPERIMENT_DIRECTORY.property(), experiment.toString());
    shared.put(Setting.AGGREGATION.property(), settings.get(Setting.AGGREGATION).keyword());

    List<String> flags = new ArrayList<>(List.of("--enable-native-access=ALL-UNNAMED"));
    shared.forEach(
        (name, value) -> flags.add("-D" + LauncherProperties.PREFIX + name + "=" + value));
    flags.addAll(program.jvmFlags());
    Path runtime = Installation.find().runtime();
    if (!noAgent && ownAgent.isEmpty()) {
      flags.add(AgentFlag.of(runtime, JvmFlags.inEffect(program.jvmFlags())));
    }
    if (!noAgent || ownAgent.isPresent()) {
      flags.add(StackFlag.of(JvmFlags.inEffect(program.jvmFlags())));
    }
    flags.addAll(CompilerFlags.after(JvmFlags.inEffect(program.jvmFlags())));
    return program.with(flags, runtime);
  }

  private void warnOfIdleOptions(Settings settings, boolean ownAgent) {
    for (Setting<?> setting : options().keySet()) {
      if (settings.source(setting).equals(setting.name())) {
        Log.warn("the agent argument %s= wins over the option for it.".formatted(setting.name()));
      }
    }
    if (noAgent && ownAgent) {
      Log.warn("--no-agent has no effect, since your own -javaagent flag attaches Coda.");
    } else if (noAgent && !(include.isEmpty() && exclude.isEmpty())) {
      Log.warn("--include and --exclude need the agent. Use --filter for manual regions.");
    }
  }

  /** Returns the job's exit status, or 1 if that is 0 and its profile is missing. */
  static int run(Program program, Device device, int ranks, int jvms, LaunchMethod method)
      throws InterruptedException {
    Job job = job(program, device, ranks, jvms);
    if (isOff(program)) {
      return Launcher.run(job, method, null, () -> {}).status();
    }
    AutomaticRecovery recovery = new AutomaticRecovery(properties(program));
    recovery.begin();
    Launcher.JobEnd end = Launcher.run(job, method, recovery.nodeResults(), recovery);
    if (end.status() == 0 && !end.measured()) {
      // Such a run is the baseline to compare with, so no profile was asked for.
      Log.info(
          "there is no profile, since the program ran without the agent and never called Coda.");
      return 0;
    }
    return recovery.exitStatus(end.status());
  }

  /** Whether {@link #attachTo} found Coda switched off. */
  static boolean isOff(Program attached) {
    return attached.jvmFlags().contains(OFF);
  }

  static Job job(Program program, Device device, int ranks, int jvms) {
    Installation installation = Installation.find();
    List<Path> shared = List.of(installation.starter(), installation.runtime());
    return new Job(
        device == Device.NATIVE ? NativeLibrary.addTo(program, installation) : program,
        device,
        ranks,
        jvms,
        java(),
        installation.mpj(),
        shared,
        installation.command());
  }

  private static String arguments(Program program) {
    String line = String.join(" ", program.arguments());
    return line.length() <= LONGEST_COMMAND_LINE
        ? line
        : line.substring(0, LONGEST_COMMAND_LINE) + "...";
  }

  /** The properties that the flags give, with those of the launcher under their plain names. */
  static Map<String, String> properties(Program program) {
    Map<String, String> properties = new HashMap<>();
    for (String flag : program.jvmFlags()) {
      int equals = flag.indexOf('=');
      if (flag.startsWith("-D") && equals > 0) {
        properties.put(flag.substring(2, equals), flag.substring(equals + 1));
      }
    }
    Map.copyOf(properties)
        .forEach(
            (name, value) -> {
              if (name.startsWith(LauncherProperties.PREFIX)) {
                properties.put(name.substring(LauncherProperties.PREFIX.length()), value);
              }
            });
    return properties;
  }

  /** The settings that were given as options. */
  private Map<Setting<?>, String> options() {
    Map<Setting<?>, String> options = new LinkedHashMap<>();
    options.put(Setting.AGGREGATION, Objects.toString(aggregation, ""));
    options.put(Setting.KEEP_PROCESSES, Objects.toString(keepProcesses, ""));
    options.put(Setting.EXPERIMENT_DIRECTORY, Objects.toString(directory, ""));
    options.put(Setting.FILTERING_FILE, Objects.toString(filter, ""));
    options.put(Setting.INCLUDE, String.join(",", include));
    options.put(Setting.EXCLUDE, String.join(",", exclude));
    options.put(Setting.TRACE, trace ? "on" : "");
    options.values().removeIf(String::isBlank);
    return options;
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
