package io.codaprof.internal.trace;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.unification.ProtoReader;
import io.codaprof.internal.unification.ProtoWriter;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Whose log it is.
 *
 * @param attributes those that the run's profile has, such as its command line
 */
public record Header(
    String runId, int rank, int ranks, long startedAtMillis, Map<String, String> attributes) {
  /** The attribute with the name of the rank's node. */
  public static final String NODE = "Coda::node";

  /** The attribute with the cores that Linux lets the rank use, such as {@code 0-3,8}. */
  public static final String CORES = "Coda::cores";

  private static final Pattern CORE_RANGE = Pattern.compile("([0-9]{1,9})(?:-([0-9]{1,9}))?");
  private static final int MOST_RANKS = 1 << 20;

  /** The processors that the rank's JVM showed to the program, or 0 if that is unknown. */
  public int availableProcessors() {
    String count = attributes.getOrDefault(Attributes.AVAILABLE_PROCESSORS, "");
    return count.matches("[0-9]{1,9}") ? Integer.parseInt(count) : 0;
  }

  /** The cores that the rank could use, or 0. A JVM can be told to show more than it has. */
  public int cores() {
    long listed =
        CORE_RANGE
            .matcher(attributes.getOrDefault(CORES, ""))
            .results()
            .mapToLong(
                range ->
                    range.group(2) == null
                        ? 1
                        : Long.parseLong(range.group(2)) - Long.parseLong(range.group(1)) + 1)
            .sum();
    return (int) Math.min(availableProcessors(), listed > 0 ? listed : Long.MAX_VALUE);
  }

  ProtoWriter encode() throws IOException {
    return new ProtoWriter()
        .text(1, runId)
        .number(2, rank)
        .number(3, ranks)
        .number(4, startedAtMillis)
        .attributes(5, attributes);
  }

  static Header decode(ProtoReader in) throws IOException {
    String runId = "";
    int rank = 0;
    int ranks = 0;
    long started = 0;
    Map<String, String> attributes = new TreeMap<>();
    while (in.next()) {
      switch (in.field()) {
        case 1 -> runId = in.text();
        case 2 -> rank = in.int32();
        case 3 -> ranks = in.int32();
        case 4 -> started = in.number();
        case 5 -> in.attribute(attributes);
        default -> throw in.unknownField();
      }
    }
    require(rank >= 0 && rank < ranks, "its rank is outside its job");
    require(ranks <= MOST_RANKS, "its job has over " + MOST_RANKS + " ranks");
    return new Header(runId, rank, ranks, started, attributes);
  }
}
