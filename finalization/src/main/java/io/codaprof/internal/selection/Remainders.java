package io.codaprof.internal.selection;

import io.codaprof.internal.unification.Failure;
import io.codaprof.internal.unification.Neighbours;
import io.codaprof.internal.unification.Phase;
import io.codaprof.internal.unification.ProtoReader;
import io.codaprof.internal.unification.ProtoWriter;
import io.codaprof.internal.unification.Reduction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Sums what is not kept of each cluster up the tree. Each sum then goes down to its lowest member,
 * since the columns of the file must reach the root in the order of the ranks.
 */
final class Remainders implements Reduction<SortedMap<Integer, Remainder>> {
  private final Neighbours links;
  private final int clusters;
  private final SortedMap<Integer, Remainder> own = new TreeMap<>();

  Remainders(Neighbours links, int clusters) {
    this.links = links;
    this.clusters = clusters;
  }

  /** Takes this rank's processes in the order of their ranks. */
  void add(int cluster, ProcessEntry member) throws Failure {
    Remainder known = own.get(cluster);
    if (known == null) {
      own.put(cluster, new Remainder(cluster, links.rank(), member));
    } else {
      known.add(member);
    }
  }

  /** Collective. Returns the sums whose lowest member this rank holds. */
  List<Remainder> exchange() throws IOException {
    SortedMap<Integer, Remainder> subtree = links.reduce(Phase.SELECTION, own, this);
    List<Remainder> held = new ArrayList<>();
    Map<Integer, byte[]> messages = new HashMap<>();
    if (links.isRoot()) {
      for (Remainder each : subtree.values()) {
        if (each.holder == links.rank()) {
          held.add(each);
        } else {
          messages.put(each.holder, each.encode().toBytes());
        }
      }
    }
    byte[] message = links.deliver(Phase.SELECTION, messages);
    if (message != null) {
      held.add(Remainder.decode(new ProtoReader(message), clusters));
    }
    return held;
  }

  @Override
  public SortedMap<Integer, Remainder> merge(
      SortedMap<Integer, Remainder> lower, SortedMap<Integer, Remainder> higher) throws Failure {
    for (Remainder each : higher.values()) {
      Remainder known = lower.putIfAbsent(each.cluster, each);
      if (known != null) {
        known.add(each);
      }
    }
    return lower;
  }

  @Override
  public byte[] encode(SortedMap<Integer, Remainder> sums) throws IOException {
    ProtoWriter out = new ProtoWriter();
    for (Remainder each : sums.values()) {
      out.message(1, each.encode());
      links.keepAlive();
    }
    return out.toBytes();
  }

  @Override
  public SortedMap<Integer, Remainder> decode(byte[] message) throws IOException {
    SortedMap<Integer, Remainder> sums = new TreeMap<>();
    for (ProtoReader in = new ProtoReader(message); in.next(); ) {
      Remainder each = Remainder.decode(in.message(), clusters);
      sums.put(each.cluster, each);
    }
    return sums;
  }
}
