package io.codaprof.internal.predict.calibrate;

import io.codaprof.internal.predict.network.Line;
import java.io.IOException;
import java.util.Map;

/** The parameters with which a replayed ping-pong comes closest to the measured one. */
public record Calibration(Timings measured, double overhead, Line line) {
  /** Takes the overhead as measured, and minimises the squared relative errors with the rest. */
  public static Calibration fit(Timings measured) throws IOException {
    double fastest = measured.oneWay().values().stream().min(Double::compare).orElseThrow();
    // Both ends pay it, and a sender that loses its core to the receiver seems to pay for both.
    double overhead = Math.min(measured.send(), fastest / 2);
    // The normal equations of: latency * l + secondsPerByte * b = rest.
    double ll = 0;
    double lb = 0;
    double bb = 0;
    double lRest = 0;
    double bRest = 0;
    for (Map.Entry<Long, Double> each : measured.oneWay().entrySet()) {
      double l = latencies(measured, each.getKey()) / each.getValue();
      double b = each.getKey() / each.getValue();
      double rest = 1 - 2 * overhead / each.getValue();
      ll += l * l;
      lb += l * b;
      bb += b * b;
      lRest += l * rest;
      bRest += b * rest;
    }
    double latency = Math.max(0, (lRest * bb - bRest * lb) / (ll * bb - lb * lb));
    double secondsPerByte = (bRest - latency * lb) / bb;
    if (!(secondsPerByte > 0)) {
      throw new IOException(
          "large messages took no longer than small ones. Calibrate again on an idle machine.");
    }
    return new Calibration(measured, overhead, new Line(latency, 1 / secondsPerByte));
  }

  /** Half a round trip in a replay. */
  public double oneWay(long bytes) {
    return 2 * overhead + latencies(measured, bytes) * line.latency() + bytes / line.bandwidth();
  }

  /** The largest distance of a replayed time from the measured one, as a fraction of that. */
  public double largestError() {
    return measured.oneWay().entrySet().stream()
        .mapToDouble(each -> Math.abs(oneWay(each.getKey()) / each.getValue() - 1))
        .max()
        .orElseThrow();
  }

  /** A rendezvous asks and is answered before its payload goes. */
  private static int latencies(Timings measured, long bytes) {
    return bytes > measured.eagerLimit() ? 3 : 1;
  }
}
