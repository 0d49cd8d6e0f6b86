package io.codaprof.internal.settings;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.Log;
import io.codaprof.internal.filter.CodeSelection;
import io.codaprof.internal.filter.FilterException;
import io.codaprof.internal.filter.FilterFile;
import io.codaprof.internal.profile.Clustering;
import io.codaprof.internal.profile.KeptProcesses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The checked value of every setting. An agent argument wins, then a system property, a {@code
 * CODA_} variable, Score-P's variable and the default. A blank value counts as unset.
 */
public final class Settings {
  /** The {@link #source} of a setting that nobody set. */
  public static final String DEFAULT = "default";

  private record Choice(String text, String source) {}

  private final Map<Setting<?>, Choice> choices = new HashMap<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private CodeSelection selection = CodeSelection.EVERYTHING;

  private Settings() {}

  public static Settings defaults() {
    return new Settings();
  }

  /** The settings of this JVM. Prints the warnings, unless somebody else has. */
  public static Settings ofThisJvm(String agentArguments) throws SettingsException {
    Map<String, String> properties = new HashMap<>();
    Properties system = System.getProperties();
    for (String name : system.stringPropertyNames()) {
      properties.put(name, system.getProperty(name, ""));
    }
    properties.putAll(LauncherProperties.values());
    Settings settings = of(agentArguments, properties, System.getenv());
    if (LauncherProperties.startedThisJvm()) {
      return settings;
    }
    if (settings.hasInheritedDirectory()) {
      settings.stepAside();
    } else if (!settings.warnings.isEmpty() && JvmShared.isFirst("warnings of settings")) {
      settings.warnings.forEach(Log::warn);
    }
    return settings;
  }

  /** Whether a measured program has started this JVM, and passed its own directory on. */
  private boolean hasInheritedDirectory() {
    String directory = get(Setting.EXPERIMENT_DIRECTORY);
    return !directory.isEmpty()
        && (!LauncherProperties.values().isEmpty() || DirectoryClaim.isMadeByAncestor(directory));
  }

  /** Makes this JVM a run of its own, which is quiet since its parent may read its output. */
  private void stepAside() {
    String source = source(Setting.EXPERIMENT_DIRECTORY);
    String own = get(Setting.EXPERIMENT_DIRECTORY) + "/child-" + ProcessHandle.current().pid();
    choices.put(Setting.EXPERIMENT_DIRECTORY, new Choice(own, source));
    choices.put(Setting.SUMMARY, new Choice("off", source));
    choices.remove(Setting.RUN_ID);
  }

  /** One switch of this JVM, as {@link #only} reads it. */
  public static boolean isOnInThisJvm(Setting<Boolean> setting, String agentArguments) {
    String name = setting.property();
    Map<String, String> property =
        Map.of(name, LauncherProperties.values().getOrDefault(name, System.getProperty(name, "")));
    return only(setting, agentArguments, property).get(setting);
  }

  /** Reads one setting and checks no other. An invalid value is the default. */
  public static Settings only(
      Setting<?> setting, String agentArguments, Map<String, String> properties) {
    Settings alone = new Settings();
    alone.read(setting, alone.split(agentArguments), properties, System.getenv());
    return setting.syntax.parse(alone.text(setting)) != null ? alone : defaults();
  }

  /**
   * Reads and checks the settings.
   *
   * @param agentArguments such as {@code aggregation=sum,compress=on}
   */
  public static Settings of(
      String agentArguments, Map<String, String> properties, Map<String, String> environment)
      throws SettingsException {
    Settings settings = new Settings();
    Map<String, String> arguments = settings.split(agentArguments);
    for (Setting<?> setting : Setting.ALL) {
      settings.read(setting, arguments, properties, environment);
    }
    settings.warnOfUnknown(arguments, "");
    settings.warnOfUnknown(properties, Setting.PROPERTY_PREFIX);
    settings.warnOfUnknown(environment, Setting.VARIABLE_PREFIX);
    settings.select();
    if (!settings.problems.isEmpty()) {
      throw new SettingsException(String.join("\n", settings.problems));
    }
    return settings;
  }

  public <T> T get(Setting<T> setting) {
    return Objects.requireNonNull(setting.syntax.parse(text(setting)));
  }

  /** What the filter file and the lists of patterns ask for. */
  public CodeSelection selection() {
    return selection;
  }

  /** How far the strategy {@code cluster} splits. */
  public Clustering clustering() {
    return choices.containsKey(Setting.CLUSTER_TOLERANCE)
            || choices.containsKey(Setting.MAX_CLUSTERS)
        ? new Clustering(get(Setting.CLUSTER_TOLERANCE), get(Setting.MAX_CLUSTERS))
        : Clustering.DEFAULT;
  }

  /** Which processes the file keeps in full. */
  public KeptProcesses keeping() {
    // The usual case is spared the parsing, in a cold JVM.
    return choices.containsKey(Setting.KEEP_PROCESSES)
        ? new KeptProcesses(
            get(Setting.KEEP_PROCESSES), get(Setting.PROCESS_CLUSTERS), get(Setting.KEEP_OUTLIERS))
        : KeptProcesses.ALL;
  }

  /** The value as it was typed. */
  public String text(Setting<?> setting) {
    Choice choice = choices.get(setting);
    return choice == null ? setting.defaultText() : choice.text();
  }

  /** The spelling under which the value was given, or {@link #DEFAULT}. */
  public String source(Setting<?> setting) {
    Choice choice = choices.get(setting);
    return choice == null ? DEFAULT : choice.source();
  }

  /** Misspelt names, and values of Score-P's that Coda lacks. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  private void select() {
    String path = get(Setting.FILTERING_FILE);
    try {
      FilterFile filter = path.isEmpty() ? FilterFile.NONE : FilterFile.read(path);
      if (problems.isEmpty()) {
        selection =
            new CodeSelection(
                filter, get(Setting.INCLUDE), get(Setting.EXCLUDE), get(Setting.EXPLAIN));
      }
    } catch (FilterException e) {
      problems.add(e.problem());
    }
  }

  /** A comma starts a new argument only before {@code name=}, so values may hold commas. */
  private Map<String, String> split(String agentArguments) {
    Map<String, String> arguments = new LinkedHashMap<>();
    String name = null;
    for (String part : agentArguments.split(",", -1)) {
      int equals = part.indexOf('=');
      // The qualifier of an event, as in perf::CYCLES:u=1, is no name.
      if (equals > 0
          && part.lastIndexOf(':', equals) < 0
          && !continuesPath(name, part.substring(0, equals))) {
        name = part.substring(0, equals).strip().toLowerCase(Locale.ROOT);
        arguments.put(name, part.substring(equals + 1));
      } else if (name != null && !part.isBlank()) {
        arguments.put(name, arguments.get(name) + "," + part);
      } else if (!part.isBlank()) {
        problems.add(
            "the agent argument '" + part + "' has no value. Write name=value,name=value.");
      }
    }
    return arguments;
  }

  /** A path such as {@code runs/p=4,n=100} goes on, unless what follows looks like a setting. */
  private static boolean continuesPath(@Nullable String argument, String next) {
    return (Setting.EXPERIMENT_DIRECTORY.name().equals(argument)
            || Setting.FILTERING_FILE.name().equals(argument))
        && !Spelling.resemblesSetting(next.strip());
  }

  private void read(
      Setting<?> setting,
      Map<String, String> arguments,
      Map<String, String> properties,
      Map<String, String> environment) {
    if (!choose(setting, arguments.get(setting.name()), setting.name())
        && !choose(setting, properties.get(setting.property()), "-D" + setting.property())
        && !choose(setting, environment.get(setting.variable()), setting.variable())) {
      fallBack(setting, environment.get(setting.scorepVariable()));
    }
  }

  private boolean choose(Setting<?> setting, @Nullable String given, String source) {
    if (given == null || given.isBlank()) {
      return false;
    }
    if (setting.syntax.parse(given.strip()) == null) {
      problems.add(source + "='" + given + "' is not valid. Use " + choicesOf(setting) + ".");
    }
    choices.put(setting, new Choice(given.strip(), source));
    return true;
  }

  private void fallBack(Setting<?> setting, @Nullable String given) {
    if (given == null || given.isBlank() || setting.syntax.parse(given.strip()) != null) {
      choose(setting, given, setting.scorepVariable());
    } else {
      warnings.add(
          setting.scorepVariable()
              + "='"
              + given
              + "' is ignored, since Coda takes only "
              + choicesOf(setting)
              + ".");
    }
  }

  private static String choicesOf(Setting<?> setting) {
    boolean keywords =
        setting.syntax == Syntax.STRATEGY
            || setting.syntax == Syntax.SWITCH
            || setting.syntax == Syntax.THROTTLING;
    return (keywords ? "one of " : "") + setting.validValues();
  }

  private void warnOfUnknown(Map<String, String> given, String prefix) {
    for (String name : new TreeSet<>(given.keySet())) {
      if (name.startsWith(prefix)) {
        String meant = spell(Spelling.nearest(name.substring(prefix.length())), prefix);
        if (!meant.equals(name)) {
          warnings.add(name + " is not a setting and is ignored. Did you mean " + meant + "?");
        }
      }
    }
  }

  private static String spell(Setting<?> setting, String prefix) {
    return prefix.equals(Setting.VARIABLE_PREFIX) ? setting.variable() : prefix + setting.name();
  }
}
