package io.codaprof.internal.profile;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The keys under which Coda states facts in a CUBE file. They are part of the stored format. */
public final class Attributes {
  /** On the file: the version of Coda's conventions. */
  public static final String FORMAT = "Coda::format";

  /** The present value of {@link #FORMAT}. */
  public static final String FORMAT_VERSION = "2";

  /** On the file: the strategy's keyword. */
  public static final String AGGREGATION = "Coda::aggregation";

  /** On a file of {@code cluster}: the tolerance, as a decimal fraction. */
  public static final String CLUSTER_TOLERANCE = "Coda::cluster_tolerance";

  /** On a file of {@code cluster}: the most clusters for one set of call paths. */
  public static final String MAX_CLUSTERS = "Coda::max_clusters";

  /** On the file: the same for all ranks of a run. */
  public static final String RUN_ID = "Coda::run_id";

  /** On the file: when rank 0 joined the run, in milliseconds since 1970. */
  public static final String START_TIME = "Coda::start_time";

  /** On the file: the program, and its arguments if they were stored. */
  public static final String COMMAND_LINE = "Coda::command_line";

  /** On the file: MPJ's device, another library, or none for a program that ran alone. */
  public static final String DEVICE = "Coda::device";

  /** Begins the device of a run on another library than MPJ Express, whose calls are only timed. */
  public static final String OTHER_LIBRARY = "library ";

  /** On the file: {@code true} or {@code false}, whether rank 0 ran with the agent. */
  public static final String AGENT = "Coda::agent";

  /** On the file: the name and version of rank 0's JVM. */
  public static final String JVM = "Coda::jvm";

  /** On the file, {@code true}: it was recovered from snapshots. */
  public static final String PARTIAL = "Coda::partial";

  /** On a partial file: the ranks without a snapshot, such as {@code 3,5-7}. Absent if none. */
  public static final String MISSING_RANKS = "Coda::missing_ranks";

  /** On a process of a partial file: when its snapshot was taken, in ISO 8601 and UTC. */
  public static final String SNAPSHOT_TIME = "Coda::snapshot_time";

  /** On a process of a partial file: checkpoint, waiting, exit or failure. */
  public static final String SNAPSHOT_REASON = "Coda::snapshot_reason";

  /** On a process of a partial file: where it stood and why it ended, in JSON. */
  public static final String POSITION = "Coda::position";

  /** On a process: the processors that its JVM may use. */
  public static final String AVAILABLE_PROCESSORS = "Coda::available_processors";

  /** On a file that keeps only some processes, and on a sum of processes: how many it covers. */
  public static final String PROCESSES = "Coda::processes";

  /** On such a file: how many processes are kept in full. */
  public static final String KEPT_PROCESSES = "Coda::kept_processes";

  /** On each process of such a file: a {@link ProcessRole} in lower case. */
  public static final String ROLE = "Coda::role";

  /** On each process of such a file: the number of its cluster. */
  public static final String CLUSTER = "Coda::cluster";

  /** On each process of such a file: how many processes its cluster has, kept or not. */
  public static final String CLUSTER_SIZE = "Coda::cluster_size";

  /** On a kept process: the seconds to its centre, or for an outlier to the nearest usual one. */
  public static final String DISTANCE = "Coda::distance";

  /** On a sum of processes: its lowest 64 ranks, such as {@code 3,5-7}. */
  public static final String RANKS = "Coda::ranks";

  /** On a location: a {@link ProfileLocation.Kind} in lower case. */
  public static final String KIND = "Coda::kind";

  /** On a location: how many threads it holds. */
  public static final String THREADS = "Coda::threads";

  /** On a location of {@code key} that holds one thread: that thread's name. */
  public static final String THREAD_NAME = "Coda::thread_name";

  /**
   * On a cluster, or a location that was taken over: followed by 0, 1 and so on, the names of its
   * earliest threads. {@link #THREADS} tells whether there are more.
   */
  public static final String MEMBER_PREFIX = "Coda::member.";

  /**
   * On a location of {@code cluster}: the largest distance of a member from the mean, as a decimal
   * fraction of the mean's size.
   */
  public static final String SPREAD = "Coda::spread";

  /** On a location of {@code cluster}: the number of the {@code callpath} group it is part of. */
  public static final String PATH_GROUP = "Coda::path_group";

  /**
   * On a region, {@code true}: on some rank it stopped being timed, and its callers have the rest.
   */
  public static final String THROTTLED = "Coda::throttled";

  /**
   * On a region, {@code true}: on some rank its visits were only counted, and their time estimated.
   */
  public static final String COUNTED = "Coda::counted";

  /** On a process that paused its recording: the seconds that its values lack. */
  public static final String PAUSED_SECONDS = "Coda::paused_seconds";

  /** On a region, {@code true}: part of its time was estimated with a coarse clock. */
  public static final String SAMPLED = "Coda::sampled";

  /** On a region, {@code false}: it was visited more often than {@code visits} says. */
  public static final String VISITS_EXACT = "Coda::visits_exact";

  /**
   * On a region, {@code true}: it names entities, whose attributes are its call paths' parameters.
   */
  public static final String ENTITY = "Coda::entity";

  /** On a region whose visits are samples: the name of the event that they are samples of. */
  public static final String SAMPLE_OF = "Coda::sample_of";

  /** On such a region: the growth of the event that one sample stands for. */
  public static final String SAMPLE_THRESHOLD = "Coda::sample_threshold";

  /** On an MPI region, {@code true}: at least one of its calls received from ANY_SOURCE. */
  public static final String ANY_SOURCE = "Coda::any_source";

  private Attributes() {}

  /** An immutable copy in key order, so that equal content gives equal files. */
  public static Map<String, String> sorted(Map<String, String> attributes) {
    return attributes.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(attributes));
  }
}
