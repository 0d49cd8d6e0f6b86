package io.codaprof.internal.predict.links;

import io.codaprof.internal.predict.network.Network;

/** A piece of a message. One object makes all its hops. */
final class Packet {
  /** What the packets of one message share. */
  static final class Transfer {
    final Network.Delivery delivery;
    long unsent;
    long packetsUnderWay;

    Transfer(long bytes, Network.Delivery delivery) {
      this.unsent = bytes;
      this.delivery = delivery;
    }
  }

  final Transfer transfer;
  final long bytes;
  final int destination;

  /** All its links, or none if they are chosen on the way. */
  final Link[] route;

  int hops;
  int vertex;

  /** When its head reaches the vertex. */
  double time;

  /** Of two at one time, the lower goes first. */
  long order;

  Packet(Transfer transfer, long bytes, int source, int destination, Link[] route) {
    this.transfer = transfer;
    this.bytes = bytes;
    this.vertex = source;
    this.destination = destination;
    this.route = route;
  }
}
