package io.codaprof.internal.trace;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.unification.ProtoReader;
import io.codaprof.internal.unification.ProtoWriter;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;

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

  private static final int MOST_RANKS = 1 << 20;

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
