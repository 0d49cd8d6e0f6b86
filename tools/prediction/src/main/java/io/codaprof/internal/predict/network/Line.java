package io.codaprof.internal.predict.network;

/**
 * A connection without contention.
 *
 * @param latency in seconds
 * @param bandwidth in bytes per second
 */
public record Line(double latency, double bandwidth) {
  public void carry(long bytes, double start, Network.Delivery delivery) {
    double left = start + bytes / bandwidth;
    delivery.left(left);
    delivery.arrived(left + latency);
  }
}
