package io.codaprof.internal.predict.network;

import java.util.function.IntUnaryOperator;

/** A message takes its latency plus its size over the bandwidth, whatever else is under way. */
public record SimpleNetwork(IntUnaryOperator placement, Line withinNode, Line betweenNodes)
    implements Network {
  @Override
  public int nodeOf(int rank) {
    return placement.applyAsInt(rank);
  }

  @Override
  public double latency(int from, int to) {
    return line(from, to).latency();
  }

  @Override
  public void transfer(int from, int to, long bytes, double start, Delivery delivery) {
    line(from, to).carry(bytes, start, delivery);
  }

  private Line line(int from, int to) {
    return nodeOf(from) == nodeOf(to) ? withinNode : betweenNodes;
  }
}
