package io.codaprof.internal.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * How a profile holds what sampling has inferred. An inferred call path has no visits. Its time is
 * an estimate, taken out of the own time of the nearest measured caller; only directly below {@code
 * THREADS} it is time that no region has measured. All of this is part of the stored format.
 */
public final class Inferred {
  /** On a region, {@code true}: all its call paths are inferred. */
  public static final String MARK = "Coda::inferred";

  /** On an inferred region that is no method: a {@link Cause} in lower case. */
  public static final String CAUSE = "Coda::cause";

  /** On a sampled process: the seconds between two samples. */
  public static final String INTERVAL = "Coda::sampling_interval";

  /** On a sampled process: whether the native sampler gave stacks of running threads. */
  public static final String STACKS = "Coda::stacks";

  /**
   * On a process, followed by 0, 1 and so on: seconds of CPU time, a source line and its method.
   */
  public static final String HOT_LINE_PREFIX = "Coda::hot_line.";

  /** On one process of each JVM, followed by the name of a number that sums over JVMs. */
  public static final String JVM_PREFIX = "Coda::jvm.";

  public static final String JVM_COUNT = JVM_PREFIX + "count";
  public static final String JVM_GC_SECONDS = JVM_PREFIX + "gc_seconds";
  public static final String JVM_GC_PAUSES = JVM_PREFIX + "gc_pauses";
  public static final String JVM_JIT_SECONDS = JVM_PREFIX + "jit_seconds";
  public static final String JVM_CLASSES = JVM_PREFIX + "classes_loaded";

  /** From the start of the JVM to that of the measurement. */
  public static final String JVM_STARTUP_SECONDS = JVM_PREFIX + "startup_seconds";

  public static final String PARADIGM = "sampling";

  /** Keeps an inferred region apart from the measured one of the same name. */
  private static final String DESCRIPTOR = "inferred";

  public static final MetricDef SAMPLES =
      new MetricDef(
          "samples",
          "Samples",
          "occ",
          "The stacks that ended in the call path",
          MetricDef.Kind.LONG_SUM);
  public static final MetricDef CPU_TIME = seconds("cpu_time", "Time on the CPU", "on a core");
  public static final MetricDef RUNNABLE_TIME =
      seconds("runnable_time", "Time without a core", "ready to run, but without a core");
  public static final MetricDef BLOCKED_TIME =
      seconds("blocked_time", "Time blocked", "blocked on a monitor");
  public static final MetricDef WAITING_TIME =
      seconds("waiting_time", "Time waiting", "asleep, parked or in a system call that waits");
  public static final MetricDef GC_TIME =
      seconds("gc_time", "Time in collections", "stopped by a garbage collection");
  public static final MetricDef INTERPRETED_TIME =
      seconds(
          "interpreted_time", "Time interpreted", "running bytecode that the JIT had not compiled");
  public static final MetricDef GC_CAUSED =
      new MetricDef(
          "gc_caused",
          "Collections caused",
          "sec",
          "Estimate: the JVM's pauses, each once, shared out by what was allocated before it",
          MetricDef.Kind.DOUBLE_SUM);
  public static final MetricDef ALLOCATED =
      new MetricDef(
          "bytes_allocated",
          "Bytes allocated",
          "bytes",
          "Estimate: heap memory allocated",
          MetricDef.Kind.LONG_SUM);

  /**
   * What sampling adds, in the order of its columns. The five after the first divide {@code time}.
   */
  public static final List<MetricDef> METRICS =
      List.of(
          SAMPLES,
          CPU_TIME,
          RUNNABLE_TIME,
          BLOCKED_TIME,
          WAITING_TIME,
          GC_TIME,
          INTERPRETED_TIME,
          GC_CAUSED,
          ALLOCATED);

  /** These and the {@link WaitStates}: all that is estimated, and not measured. */
  public static final List<MetricDef> ESTIMATES = estimates();

  /** The inferred leaves that say what a thread does, and not where. */
  public enum Cause {
    LOCK("waiting for a lock", PARADIGM, RegionDef.ROLE_WAIT),
    WAIT("waiting", PARADIGM, RegionDef.ROLE_WAIT),
    CHILD_PROCESS("waiting for a child process", PARADIGM, RegionDef.ROLE_WAIT),
    IO("waiting for I/O", RegionDef.PARADIGM_IO, RegionDef.ROLE_IO),
    SERIALIZATION("Java serialization", RegionDef.PARADIGM_MPI, RegionDef.ROLE_FUNCTION),
    CLASS_LOADING("class loading", PARADIGM, RegionDef.ROLE_FUNCTION);

    private final String label;
    private final String paradigm;
    private final String role;

    Cause(String label, String paradigm, String role) {
      this.label = label;
      this.paradigm = paradigm;
      this.role = role;
    }

    /** The value of {@link Inferred#CAUSE}. */
    public String keyword() {
      return name().toLowerCase(Locale.ROOT);
    }

    public RegionDef region() {
      return inferred(paradigm, label, role, "").with(CAUSE, keyword());
    }
  }

  private Inferred() {}

  /** All overloads of a method share its region. */
  public static RegionDef method(String name, String file) {
    return inferred(PARADIGM, name, RegionDef.ROLE_FUNCTION, file);
  }

  /** An MPI call that no probe or manual region has marked. */
  public static RegionDef mpiCall(String name) {
    return inferred(RegionDef.PARADIGM_MPI, name, RegionDef.ROLE_FUNCTION, "");
  }

  public static boolean is(RegionDef region) {
    return region.attributes().containsKey(MARK);
  }

  private static RegionDef inferred(String paradigm, String name, String role, String file) {
    return new RegionDef(paradigm, name, DESCRIPTOR, role, file, -1, -1, Map.of(MARK, "true"));
  }

  private static MetricDef seconds(String name, String displayName, String state) {
    return new MetricDef(
        name, displayName, "sec", "Estimate: the time " + state, MetricDef.Kind.DOUBLE_SUM);
  }

  private static List<MetricDef> estimates() {
    List<MetricDef> all = new ArrayList<>(METRICS);
    all.addAll(WaitStates.METRICS);
    return List.copyOf(all);
  }
}
