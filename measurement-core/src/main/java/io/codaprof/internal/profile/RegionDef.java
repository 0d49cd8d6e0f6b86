package io.codaprof.internal.profile;

import java.util.Map;
import java.util.TreeMap;

/**
 * A piece of code that can be entered. Its identity is its {@link #key()}; the rest describes it.
 *
 * @param descriptor what tells regions of one name apart, such as a method descriptor, or empty
 * @param file the source file, or empty
 * @param beginLine the first line, or -1
 */
public record RegionDef(
    String paradigm,
    String name,
    String descriptor,
    String role,
    String file,
    int beginLine,
    int endLine,
    Map<String, String> attributes) {

  public static final String PARADIGM_USER = "user";
  public static final String PARADIGM_COMPILER = "compiler";
  public static final String PARADIGM_MPI = "mpi";
  public static final String PARADIGM_IO = "io";
  public static final String PARADIGM_MEASUREMENT = "measurement";

  public static final String ROLE_FUNCTION = "function";
  public static final String ROLE_WAIT = "thread wait";
  public static final String ROLE_IO = "file io";
  public static final String ROLE_ARTIFICIAL = "artificial";

  /** The root of every call tree. */
  public static final RegionDef ROOT = artificial("PROGRAM");

  /** The child of the root that holds the trees of all threads but the initial one. */
  public static final RegionDef THREADS = artificial("THREADS");

  /** Stands for all calls below the depth limit. */
  public static final RegionDef COLLAPSE = artificial("COLLAPSE");

  /** Stands for the calls that were new when measurement memory was used up. */
  public static final RegionDef OVERFLOW = artificial("OVERFLOW");

  /** In a trace, the time of Coda's own work that the profile leaves out. */
  public static final RegionDef OWN_WORK = artificial("CODA");

  /** Holds the tasks that were submitted from its caller and ran elsewhere. A visit is a task. */
  public static final RegionDef ASYNC = of(PARADIGM_MEASUREMENT, "ASYNC", "task");

  /** Stands for the entities that were new when a rank had as many as it may. */
  public static final RegionDef ENTITY_OVERFLOW =
      of(PARADIGM_MEASUREMENT, "ENTITY_OVERFLOW", ROLE_FUNCTION);

  /** The wait for the other ranks at the end. */
  public static final RegionDef FINALIZE = of(PARADIGM_MPI, "MPI_Finalize", ROLE_FUNCTION);

  /** What makes two regions the same, on any rank. */
  public record Key(String paradigm, String name, String descriptor) implements Comparable<Key> {
    // Written out: the generated methods take tens of milliseconds to link in a cold JVM.
    @Override
    public boolean equals(Object other) {
      return other instanceof Key key
          && name.equals(key.name)
          && paradigm.equals(key.paradigm)
          && descriptor.equals(key.descriptor);
    }

    @Override
    public int hashCode() {
      return (name.hashCode() * 31 + paradigm.hashCode()) * 31 + descriptor.hashCode();
    }

    @Override
    public int compareTo(Key other) {
      int order = name.compareTo(other.name);
      order = order != 0 ? order : paradigm.compareTo(other.paradigm);
      return order != 0 ? order : descriptor.compareTo(other.descriptor);
    }
  }

  public RegionDef {
    attributes = Attributes.sorted(attributes);
  }

  /** A region without descriptor, source position or attributes. */
  public static RegionDef of(String paradigm, String name, String role) {
    return new RegionDef(paradigm, name, "", role, "", -1, -1, Map.of());
  }

  /** The region of all entities with this name. Its descriptor keeps it apart from a plain one. */
  public static RegionDef entity(String name, String file, int line) {
    Map<String, String> mark = Map.of(Attributes.ENTITY, "true");
    return new RegionDef(PARADIGM_USER, name, "[]", ROLE_FUNCTION, file, line, -1, mark);
  }

  /** The leaf that is visited once whenever the event has grown by the threshold. */
  public static RegionDef sample(String event, double threshold) {
    String step = withoutExponent(threshold);
    return artificial("SAMPLE " + event + "@" + step)
        .with(Attributes.SAMPLE_OF, event)
        .with(Attributes.SAMPLE_THRESHOLD, step);
  }

  /** No BigDecimal: on JDK 25 it sets up the common pool before the program can size it. */
  private static String withoutExponent(double positive) {
    String[] parts = Double.toString(positive).split("E", -1);
    int point = parts[0].indexOf('.') + (parts.length > 1 ? Integer.parseInt(parts[1]) : 0);
    String digits = parts[0].replace(".", "");
    StringBuilder text = new StringBuilder("0".repeat(Math.max(0, 1 - point)));
    text.append(digits).append("0".repeat(Math.max(0, point - digits.length())));
    return text.insert(Math.max(1, point), '.').toString().replaceFirst("\\.?0*$", "");
  }

  /** Stands for the regions of this class that were new when measurement memory was used up. */
  public static RegionDef overflowOf(TimeClass timeClass) {
    return switch (timeClass) {
      case COMPUTATION -> of(PARADIGM_MEASUREMENT, "REGION_OVERFLOW", ROLE_FUNCTION);
      case MPI -> of(PARADIGM_MPI, "REGION_OVERFLOW (MPI)", ROLE_FUNCTION);
      case WAITING -> of(PARADIGM_MEASUREMENT, "REGION_OVERFLOW (waiting)", ROLE_WAIT);
      case IO -> of(PARADIGM_IO, "REGION_OVERFLOW (I/O)", ROLE_IO);
    };
  }

  private static RegionDef artificial(String name) {
    return of(PARADIGM_MEASUREMENT, name, ROLE_ARTIFICIAL);
  }

  public Key key() {
    return new Key(paradigm, name, descriptor);
  }

  /** Whether the region's own time is work: neither waiting nor MPI. */
  public boolean isWork() {
    return TimeClass.of(this).isWork();
  }

  public boolean isEntity() {
    return attributes.containsKey(Attributes.ENTITY);
  }

  /** This region, with its visits marked as a lower bound. */
  public RegionDef withInexactVisits() {
    return with(Attributes.VISITS_EXACT, "false");
  }

  /** This region with one more attribute. */
  public RegionDef with(String key, String value) {
    Map<String, String> more = new TreeMap<>(attributes);
    more.put(key, value);
    return new RegionDef(paradigm, name, descriptor, role, file, beginLine, endLine, more);
  }
}
