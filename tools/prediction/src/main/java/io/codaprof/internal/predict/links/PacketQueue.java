package io.codaprof.internal.predict.links;

import java.util.ArrayDeque;
import java.util.Arrays;

/**
 * Gives out packets by their times, and those of one time as they were added. Most hops meet an
 * idle link, so their times never fall and need no sorting. The others go to a heap whose keys lie
 * in arrays, since a PriorityQueue misses the cache at each comparison.
 */
final class PacketQueue {
  private static final int CHILDREN = 4;

  private final ArrayDeque<Packet> sorted = new ArrayDeque<>();
  private Packet[] heap = new Packet[64];
  private double[] times = new double[heap.length];
  private long[] orders = new long[heap.length];
  private int size;
  private long added;

  /** Adds one whose time is no earlier than any that this method got before. */
  void addInOrder(Packet packet, double time) {
    packet.time = time;
    packet.order = added++;
    sorted.addLast(packet);
  }

  void add(Packet packet, double time) {
    packet.time = time;
    packet.order = added++;
    if (size == heap.length) {
      heap = Arrays.copyOf(heap, 2 * size);
      times = Arrays.copyOf(times, 2 * size);
      orders = Arrays.copyOf(orders, 2 * size);
    }
    int place = size++;
    while (place > 0 && time < times[(place - 1) / CHILDREN]) {
      int parent = (place - 1) / CHILDREN;
      put(place, heap[parent], times[parent], orders[parent]);
      place = parent;
    }
    put(place, packet, time, packet.order);
  }

  /** Infinite if there is no packet. */
  double firstTime() {
    double inHeap = size == 0 ? Double.POSITIVE_INFINITY : times[0];
    Packet first = sorted.peekFirst();
    return first != null && first.time < inHeap ? first.time : inHeap;
  }

  Packet removeFirst() {
    Packet first = sorted.peekFirst();
    if (size == 0 || (first != null && !precedes(0, first.time, first.order))) {
      return sorted.removeFirst();
    }
    Packet top = heap[0];
    double time = times[--size];
    long order = orders[size];
    int place = 0;
    for (int eldest = 1; eldest < size; eldest = CHILDREN * place + 1) {
      int least = eldest;
      for (int child = eldest + 1; child < Math.min(size, eldest + CHILDREN); child++) {
        least = precedes(child, times[least], orders[least]) ? child : least;
      }
      if (!precedes(least, time, order)) {
        break;
      }
      put(place, heap[least], times[least], orders[least]);
      place = least;
    }
    put(place, heap[size], time, order);
    return top;
  }

  private boolean precedes(int place, double time, long order) {
    return times[place] < time || (times[place] == time && orders[place] < order);
  }

  private void put(int place, Packet packet, double time, long order) {
    heap[place] = packet;
    times[place] = time;
    orders[place] = order;
  }
}
