package io.codaprof.internal.predict.links;

import io.codaprof.internal.predict.network.Line;
import io.codaprof.internal.predict.network.Network;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.IntUnaryOperator;

/**
 * Moves packets over links, one hop a step. A packet's head goes on while its tail is still coming
 * in (cut-through), so the size of packets does not matter on an idle network.
 */
public final class LinkNetwork implements Network {
  private static final class Transfer {
    final int source;
    final int destination;
    final Delivery delivery;
    long unsent;
    long packetsUnderWay = 1;

    Transfer(int source, int destination, long bytes, Delivery delivery) {
      this.source = source;
      this.destination = destination;
      this.unsent = bytes;
      this.delivery = delivery;
    }
  }

  /** A packet whose head reaches a vertex at a time. Of two at once, the first scheduled wins. */
  private record Packet(double time, long order, Transfer transfer, long bytes, int vertex)
      implements Comparable<Packet> {
    @Override
    public int compareTo(Packet other) {
      return time < other.time ? -1 : time > other.time ? 1 : Long.compare(order, other.order);
    }
  }

  /** Above any vertex, and a prime so that the keys of links hash well. */
  private static final long KEY_FACTOR = 1_000_000_007;

  final Topology topology;

  /** The links that have carried a packet. */
  final Map<Long, Link> links = new HashMap<>();

  private final IntUnaryOperator placement;
  private final Line withinNode;
  private final Line eachLink;
  private final long packetSize;
  private final int[] choices;
  private final PriorityQueue<Packet> packets = new PriorityQueue<>();
  private long scheduled;
  private double now;

  public LinkNetwork(
      IntUnaryOperator placement,
      Line withinNode,
      Topology topology,
      Line eachLink,
      boolean adaptive,
      long packetSize) {
    this.placement = placement;
    this.withinNode = withinNode;
    this.topology = topology;
    this.eachLink = eachLink;
    this.packetSize = packetSize;
    choices = new int[adaptive ? topology.mostChoices() : 1];
  }

  @Override
  public int nodeOf(int rank) {
    return placement.applyAsInt(rank);
  }

  @Override
  public double latency(int from, int to) {
    int destination = nodeOf(to);
    int hops = 0;
    for (int vertex = nodeOf(from); vertex != destination; vertex = choices[0]) {
      topology.next(vertex, destination, choices);
      hops++;
    }
    return hops == 0 ? withinNode.latency() : hops * eachLink.latency();
  }

  @Override
  public void transfer(int from, int to, long bytes, double start, Delivery delivery) {
    if (start < now) {
      throw new IllegalStateException("a transfer starts at " + start + " s, before " + now + " s");
    } else if (nodeOf(from) == nodeOf(to)) {
      withinNode.carry(bytes, start, delivery);
    } else {
      offerPacket(new Transfer(nodeOf(from), nodeOf(to), bytes, delivery), start);
    }
  }

  @Override
  public double nextTime() {
    Packet first = packets.peek();
    return first == null ? Double.POSITIVE_INFINITY : first.time;
  }

  @Override
  public void step() {
    Packet packet = packets.remove();
    Transfer transfer = packet.transfer;
    now = packet.time;
    Link link = choose(packet.vertex, transfer.destination);
    double start = link.reserve(now, packet.bytes, packet.bytes / eachLink.bandwidth());
    if (packet.vertex == transfer.source) {
      if (transfer.unsent > 0) {
        // Only now does the next one queue up, so that the messages of a node take turns.
        transfer.packetsUnderWay++;
        offerPacket(transfer, link.freeAt);
      } else {
        transfer.delivery.left(link.freeAt);
      }
    }
    if (link.to != transfer.destination) {
      double reached = start + eachLink.latency();
      packets.add(new Packet(reached, scheduled++, transfer, packet.bytes, link.to));
    } else if (--transfer.packetsUnderWay == 0) {
      transfer.delivery.arrived(link.freeAt + eachLink.latency());
    }
  }

  private void offerPacket(Transfer transfer, double time) {
    long bytes = Math.min(packetSize, transfer.unsent);
    transfer.unsent -= bytes;
    packets.add(new Packet(time, scheduled++, transfer, bytes, transfer.source));
  }

  /** The first of the links that could take the packet soonest. */
  private Link choose(int vertex, int destination) {
    int count = topology.next(vertex, destination, choices);
    Link best = link(vertex, choices[0]);
    for (int i = 1; i < count && best.freeAt > now; i++) {
      Link other = link(vertex, choices[i]);
      best = other.freeAt < best.freeAt ? other : best;
    }
    return best;
  }

  private Link link(int from, int to) {
    return links.computeIfAbsent(from * KEY_FACTOR + to, key -> new Link(from, to));
  }
}
