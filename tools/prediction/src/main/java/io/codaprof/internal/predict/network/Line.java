package io.codaprof.internal.predict.network;

/**
 * A connection without contention.
 *
 * @param latency in seconds
 * @param bandwidth in bytes per second
 */
public record Line(double latency, double bandwidth) {
  public static final Line USUAL_WITHIN_NODE = new Line(0.5e-6, 10e9);
  public static final Line USUAL_BETWEEN_NODES = new Line(2e-6, 12.5e9);

  public void carry(long bytes, double start, Network.Delivery delivery) {
    double left = start + bytes / bandwidth;
    delivery.left(left);
    delivery.arrived(left + latency);
  }
}
