package io.codaprof.internal.predict.links;

import io.codaprof.internal.predict.network.Line;
import io.codaprof.internal.predict.network.Network;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/**
 * Moves packets over links, one hop a step. A packet's head goes on while its tail is still coming
 * in (cut-through), so the size of packets does not matter on an idle network.
 */
public final class LinkNetwork implements Network {
  private static final Link[] NO_ROUTE = {};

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
  private final PacketQueue packets = new PacketQueue();
  private final List<RecentRoutes> routesByRank = new ArrayList<>();
  private boolean keepsHistory;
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

  /**
   * Makes a new network note when its links are busy. That takes time, and only a plot needs it.
   */
  public static Network withHistory(Network network) {
    if (network instanceof LinkNetwork linked) {
      linked.keepsHistory = true;
    }
    return network;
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
    int source = nodeOf(from);
    int destination = nodeOf(to);
    if (start < now) {
      throw new IllegalStateException("a transfer starts at " + start + " s, before " + now + " s");
    } else if (source == destination) {
      withinNode.carry(bytes, start, delivery);
    } else {
      Link[] route = choices.length > 1 ? NO_ROUTE : staticRoute(from, destination);
      offerPacket(new Packet.Transfer(bytes, delivery), source, destination, route, start);
    }
  }

  @Override
  public double nextTime() {
    return packets.firstTime();
  }

  @Override
  public void step() {
    Packet packet = packets.removeFirst();
    Packet.Transfer transfer = packet.transfer;
    now = packet.time;
    Link link =
        packet.route.length > 0
            ? packet.route[packet.hops]
            : choose(packet.vertex, packet.destination);
    double start = link.reserve(now, packet.bytes, packet.bytes / eachLink.bandwidth());
    if (packet.hops++ == 0) {
      if (transfer.unsent > 0) {
        // Only now does the next one queue up, so that the messages of a node take turns.
        offerPacket(transfer, link.from, packet.destination, packet.route, link.freeAt);
      } else {
        transfer.delivery.left(link.freeAt);
      }
    }
    packet.vertex = link.to;
    if (link.to == packet.destination) {
      if (--transfer.packetsUnderWay == 0) {
        transfer.delivery.arrived(link.freeAt + eachLink.latency());
      }
    } else if (start == now) {
      packets.addInOrder(packet, now + eachLink.latency());
    } else {
      packets.add(packet, start + eachLink.latency());
    }
  }

  private void offerPacket(
      Packet.Transfer transfer, int source, int destination, Link[] route, double time) {
    long bytes = Math.min(packetSize, transfer.unsent);
    transfer.unsent -= bytes;
    transfer.packetsUnderWay++;
    packets.add(new Packet(transfer, bytes, source, destination, route), time);
  }

  private Link[] staticRoute(int rank, int destination) {
    while (routesByRank.size() <= rank) {
      routesByRank.add(new RecentRoutes());
    }
    RecentRoutes recent = routesByRank.get(rank);
    Link[] route = recent.to(destination);
    if (route == null) {
      List<Link> found = new ArrayList<>();
      for (int vertex = nodeOf(rank); vertex != destination; vertex = choices[0]) {
        found.add(choose(vertex, destination));
      }
      route = found.toArray(NO_ROUTE);
      recent.add(destination, route);
    }
    return route;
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
    return links.computeIfAbsent(
        from * KEY_FACTOR + to, key -> new Link(from, to, keepsHistory ? new LinkHistory() : null));
  }
}
