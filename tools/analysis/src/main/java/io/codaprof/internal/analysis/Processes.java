package io.codaprof.internal.analysis;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.ProcessRole;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a process stands for in a file that keeps only some ranks in full. */
public final class Processes {
  private static final Pattern COUNT = Pattern.compile("[1-9][0-9]{0,8}");

  private Processes() {}

  /** How many ranks the process holds; 1 unless it is a sum. */
  public static int held(LocationGroup group) {
    String count = group.attributes().get(Attributes.PROCESSES);
    return count != null && COUNT.matcher(count).matches() ? Integer.parseInt(count) : 1;
  }

  /** Whether it holds several ranks, so that neither its number nor its values are one rank's. */
  public static boolean isSum(LocationGroup group) {
    return held(group) > 1;
  }

  public static boolean hasSums(CubeFile file) {
    return file.groups().stream().anyMatch(Processes::isSum);
  }

  /** How many ranks the file holds beyond one for each process. */
  public static long hidden(CubeFile file) {
    return file.groups().stream().mapToLong(group -> held(group) - 1).sum();
  }

  public static Optional<ProcessRole> role(LocationGroup group) {
    return ProcessRole.in(group.attributes());
  }

  /** A name for the process, such as "rank 3" or "57 ranks". */
  public static String label(LocationGroup group) {
    return isSum(group) ? NumberText.count(held(group), "rank") : "rank " + group.rank();
  }
}
