package io.codaprof.internal.predict.calibrate;

import io.codaprof.internal.analysis.Median;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;

/**
 * The medians of what the example {@code PingPong} has measured, in seconds.
 *
 * @param oneWay half a round trip, by bytes
 * @param send how long it keeps a rank busy to start a small message
 * @param eagerLimit as a machine has it
 */
public record Timings(SortedMap<Long, Double> oneWay, double send, long eagerLimit) {
  private static final String FORMAT = "ping-pong 1";

  /** Reads the lines that the program writes. */
  public static Timings parse(List<String> lines) throws IOException {
    if (lines.isEmpty() || !lines.get(0).equals(FORMAT)) {
      throw unreadable("it does not begin with '" + FORMAT + "'");
    }
    SortedMap<Long, DoubleStream.Builder> trips = new TreeMap<>();
    DoubleStream.Builder sends = DoubleStream.builder();
    Long eagerLimit = null;
    for (String line : lines.subList(1, lines.size())) {
      String[] words = line.split(" ", -1);
      try {
        switch (words[0] + "/" + words.length) {
          case "one-way/3" ->
              trips
                  .computeIfAbsent(Long.valueOf(words[1]), bytes -> DoubleStream.builder())
                  .add(Double.parseDouble(words[2]));
          case "send/2" -> sends.add(Double.parseDouble(words[1]));
          case "eager/2" -> eagerLimit = limitOf(words[1]);
          default -> throw unreadable("it has the line '" + line + "'");
        }
      } catch (NumberFormatException e) {
        throw unreadable("it has the line '" + line + "'");
      }
    }
    double[] sendTimes = sends.build().toArray();
    if (trips.size() < 2 || sendTimes.length == 0 || eagerLimit == null) {
      throw unreadable("it is incomplete");
    }
    SortedMap<Long, Double> oneWay = new TreeMap<>();
    trips.forEach((bytes, samples) -> oneWay.put(bytes, Median.of(samples.build().toArray())));
    return new Timings(oneWay, Median.of(sendTimes), eagerLimit);
  }

  private static long limitOf(String word) {
    return switch (word) {
      case "none" -> -1;
      case "unlimited" -> Long.MAX_VALUE;
      default -> Long.parseLong(word);
    };
  }

  private static IOException unreadable(String reason) {
    return new IOException(
        "cannot use the result of the ping-pong, as " + reason + ". Unpack Coda's archive again.");
  }
}
