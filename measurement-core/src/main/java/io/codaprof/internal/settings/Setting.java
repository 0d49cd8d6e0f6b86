package io.codaprof.internal.settings;

import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Quota;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** The table of settings. It feeds the parser, {@code coda config} and the manual. */
public final class Setting<T> {
  public static final Setting<Boolean> ENABLE =
      new Setting<>(
          "enable",
          Syntax.SWITCH,
          "on",
          "SCOREP_ENABLE_PROFILING",
          "With off, nothing is measured or written. All ranks need the same value.");

  public static final Setting<Aggregation> AGGREGATION =
      new Setting<>(
          "aggregation",
          Syntax.STRATEGY,
          "none",
          "SCOREP_PROFILING_FORMAT",
          "How the threads of each process are compressed.");

  public static final Setting<Double> CLUSTER_TOLERANCE =
      new Setting<>(
          "cluster_tolerance",
          Syntax.PERCENTAGE,
          "10%",
          "",
          "Under cluster, how far a thread's times may be from the mean of its cluster.");

  public static final Setting<Integer> MAX_CLUSTERS =
      new Setting<>(
          "max_clusters",
          Syntax.number(1, 64),
          "8",
          "",
          "Under cluster, the most clusters for the threads that have the same call paths.");

  public static final Setting<Quota> KEEP_PROCESSES =
      new Setting<>(
          "keep_processes",
          Syntax.SOME,
          "all",
          "",
          "How many processes the file keeps in full. The others are summed by cluster.");

  public static final Setting<Integer> PROCESS_CLUSTERS =
      new Setting<>(
          "process_clusters",
          Syntax.number(1, 64),
          "16",
          "",
          "The most clusters that processes are divided into, if only some are kept.");

  public static final Setting<Quota> KEEP_OUTLIERS =
      new Setting<>(
          "keep_outliers", Syntax.SHARE, "20%", "", "How many of the kept processes are outliers.");

  public static final Setting<String> EXPERIMENT_DIRECTORY =
      new Setting<>(
          "experiment_directory",
          Syntax.PATH,
          "",
          "SCOREP_EXPERIMENT_DIRECTORY",
          "Where the profile goes. Unset: coda-DATE_TIME in the working directory.");

  public static final Setting<String> FILTERING_FILE =
      new Setting<>(
          "filtering_file",
          Syntax.PATH,
          "",
          "SCOREP_FILTERING_FILE",
          "A filter file in Score-P's format, for methods and manual regions.");

  public static final Setting<List<String>> INCLUDE =
      new Setting<>(
          "include",
          Syntax.PATTERNS,
          "",
          "",
          "The agent measures only these classes and methods. Unset: all but well-known libraries.");

  public static final Setting<List<String>> EXCLUDE =
      new Setting<>(
          "exclude", Syntax.PATTERNS, "", "", "The agent leaves these classes and methods out.");

  public static final Setting<Throttling> THROTTLE =
      new Setting<>(
          "throttle",
          Syntax.THROTTLING,
          "on",
          "",
          "Stops timing hot, tiny methods during the run. With count, their visits stay exact.");

  public static final Setting<Boolean> CARRY_TASKS =
      new Setting<>(
          "carry_tasks",
          Syntax.SWITCH,
          "off",
          "",
          "The agent charges the tasks of executors to the call paths that submitted them.");

  public static final Setting<List<String>> EXPLAIN =
      new Setting<>(
          "explain",
          Syntax.PATTERNS,
          "",
          "",
          "Prints why each matching method is measured or skipped.");

  public static final Setting<List<MetricRequest>> METRICS =
      new Setting<>(
          "metrics",
          Syntax.EVENTS,
          "",
          "SCOREP_METRIC_PAPI",
          "Events that become metrics of each call path. With @N, a growth by N is also a sample.");

  public static final Setting<Boolean> TRACE =
      new Setting<>(
          "trace",
          Syntax.SWITCH,
          "off",
          "",
          "Also writes a trace of each rank, for timelines, coda analyze and coda predict.");

  public static final Setting<Long> TRACE_LIMIT =
      new Setting<>(
          "trace_limit",
          Syntax.SIZE,
          "1G",
          "",
          "A rank's trace ends when its file has this size. The profile goes on.");

  public static final Setting<Boolean> TRACE_WORK =
      new Setting<>(
          "trace_work",
          Syntax.SWITCH,
          "on",
          "",
          "The trace has each thread's CPU time, which coda predict needs.");

  public static final Setting<Boolean> COMPRESS =
      new Setting<>(
          "compress", Syntax.SWITCH, "off", "", "Compresses the rows of the file with zlib.");

  // pyCubexR overflows its stack beyond 300 levels, and Coda adds a few nodes of its own.
  public static final Setting<Integer> MAX_CALLPATH_DEPTH =
      new Setting<>(
          "max_callpath_depth",
          Syntax.number(1, 290),
          "100",
          "SCOREP_PROFILING_MAX_CALLPATH_DEPTH",
          "Deeper calls are folded into a COLLAPSE node.");

  public static final Setting<Integer> MAX_ENTITIES =
      new Setting<>(
          "max_entities",
          Syntax.number(0, 10_000_000),
          "10000",
          "",
          "The most distinct entities on a rank. Further ones go to ENTITY_OVERFLOW.");

  public static final Setting<Long> TOTAL_MEMORY =
      new Setting<>(
          "total_memory",
          Syntax.SIZE,
          "",
          "",
          "Caps a rank's names and call trees; the rest goes to OVERFLOW. Unset: an eighth of the heap for the JVM.");

  public static final Setting<SamplingChoice> SAMPLING =
      new Setting<>(
          "sampling",
          Syntax.SAMPLING,
          "",
          "",
          "How often threads are sampled. Unset: 10ms, and without the agent no native code.");

  public static final Setting<Boolean> SUMMARY =
      new Setting<>("summary", Syntax.SWITCH, "on", "", "Rank 0 prints a summary at the end.");

  public static final Setting<Duration> TIMEOUT =
      new Setting<>(
          "timeout",
          Syntax.DURATION,
          "2m",
          "",
          "How long a rank may be silent during finalization, once all have arrived.");

  public static final Setting<Duration> CHECKPOINT_INTERVAL =
      new Setting<>(
          "checkpoint_interval",
          Syntax.INTERVAL,
          "10m",
          "",
          "The longest gap between a rank's snapshots, which are all that SIGKILL leaves.");

  public static final Setting<String> MACHINE_NAME =
      new Setting<>(
          "machine_name", Syntax.text("a name"), "machine", "", "The root of the system tree.");

  public static final Setting<SystemPath> SYSTEM_PATH =
      new Setting<>(
          "system_path",
          Syntax.SYSTEM_PATH,
          "",
          "",
          "The levels between machine and node. Unset: the switches in SLURM_TOPOLOGY_ADDR.");

  public static final Setting<String> NODE_NAME =
      new Setting<>(
          "node_name",
          Syntax.text("a name"),
          "",
          "",
          "The node of this rank; %r stands for the rank. Unset: the host name.");

  public static final Setting<String> RUN_ID =
      new Setting<>(
          "run_id",
          Syntax.IDENTIFIER,
          "",
          "",
          "Names the run, and must differ between runs. Unset: a new one.");

  public static final Setting<Boolean> STORE_ARGUMENTS =
      new Setting<>(
          "store_arguments",
          Syntax.SWITCH,
          "off",
          "",
          "Stores the program's arguments, which may hold passwords, with the results.");

  public static final List<Setting<?>> ALL =
      List.of(
          ENABLE,
          AGGREGATION,
          CLUSTER_TOLERANCE,
          MAX_CLUSTERS,
          KEEP_PROCESSES,
          PROCESS_CLUSTERS,
          KEEP_OUTLIERS,
          EXPERIMENT_DIRECTORY,
          FILTERING_FILE,
          INCLUDE,
          EXCLUDE,
          THROTTLE,
          CARRY_TASKS,
          EXPLAIN,
          METRICS,
          TRACE,
          TRACE_LIMIT,
          TRACE_WORK,
          COMPRESS,
          MAX_CALLPATH_DEPTH,
          MAX_ENTITIES,
          TOTAL_MEMORY,
          SAMPLING,
          SUMMARY,
          TIMEOUT,
          CHECKPOINT_INTERVAL,
          MACHINE_NAME,
          SYSTEM_PATH,
          NODE_NAME,
          RUN_ID,
          STORE_ARGUMENTS);

  static final String VARIABLE_PREFIX = "CODA_";
  static final String PROPERTY_PREFIX = "coda.";

  final Syntax<T> syntax;
  private final String name;
  private final String defaultText;
  private final String scorepVariable;
  private final String help;

  private Setting(
      String name, Syntax<T> syntax, String defaultText, String scorepVariable, String help) {
    this.name = name;
    this.syntax = syntax;
    this.defaultText = defaultText;
    this.scorepVariable = scorepVariable;
    this.help = help;
  }

  /** The spelling as an agent argument. */
  public String name() {
    return name;
  }

  /** The spelling as a system property. */
  public String property() {
    return PROPERTY_PREFIX + name;
  }

  /** The spelling as an environment variable. */
  public String variable() {
    return VARIABLE_PREFIX + name.toUpperCase(Locale.ROOT);
  }

  /** The variable of Score-P that stands in for it, or empty. */
  public String scorepVariable() {
    return scorepVariable;
  }

  /** Empty where {@link #help} says what happens without a value. */
  public String defaultText() {
    return defaultText;
  }

  public String validValues() {
    return syntax.valid;
  }

  public String help() {
    return help;
  }

  public boolean accepts(String text) {
    return !text.isBlank() && syntax.parse(text.strip()) != null;
  }
}
