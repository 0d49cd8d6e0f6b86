package io.codaprof.internal.predict.calibrate;

import io.codaprof.internal.predict.network.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;

/**
 * Estimates a connection from single messages. It takes the lower quartile of many, so that a pause
 * or a wait for a core does not pass for a slow network and hide the error of a replay.
 */
final class MessageTimes {
  /** Up to this size, a message shows the latency. */
  static final int SMALL_BYTES = 4096;

  private static final int FEWEST = 8;
  private static final int MOST = 4096;

  private record Timed(long bytes, double seconds) {}

  /** An even choice of so many messages. */
  private static final class Reservoir {
    private final List<Timed> kept = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(1);
    private long seen;

    void add(Timed message) {
      long place = random.nextLong(++seen);
      if (kept.size() < MOST) {
        kept.add(message);
      } else if (place < MOST) {
        kept.set((int) place, message);
      }
    }

    double lowerQuartile(ToDoubleFunction<Timed> value, double ifTooFew) {
      return kept.size() < FEWEST
          ? ifTooFew
          : kept.stream().mapToDouble(value).sorted().toArray()[kept.size() / 4];
    }
  }

  private final Reservoir small = new Reservoir();
  private final Reservoir large = new Reservoir();

  void add(long bytes, double seconds) {
    (bytes <= SMALL_BYTES ? small : large).add(new Timed(bytes, seconds));
  }

  long count() {
    return small.seen + large.seen;
  }

  /**
   * Takes from the fallback what the messages do not tell.
   *
   * @param latencies how many a replay charges for a small message
   */
  Line line(Line fallback, int latencies) {
    double shortest = small.lowerQuartile(Timed::seconds, latencies * fallback.latency());
    double perByte = large.lowerQuartile(each -> (each.seconds - shortest) / each.bytes, 0);
    return new Line(shortest / latencies, perByte > 0 ? 1 / perByte : fallback.bandwidth());
  }
}
