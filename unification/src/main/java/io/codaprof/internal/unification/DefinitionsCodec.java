package io.codaprof.internal.unification;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.profile.MetricDef;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The message {@code Definitions} of wire.proto. */
final class DefinitionsCodec implements Reduction<Definitions> {
  @Override
  public Definitions merge(Definitions lower, Definitions higher) throws IOException {
    return lower.merge(higher);
  }

  @Override
  public byte[] encode(Definitions value) throws IOException {
    ProtoWriter out = new ProtoWriter().message(1, CallTreeCodec.encode(value.tree()));
    for (int i = 0; i < value.rows.length; i++) {
      out.message(
          2, MetricOrder.encode(value.metrics().get(i)).bytes(6, value.rows[i].toByteArray()));
    }
    out.number(3, value.locations()).number(4, value.threads());
    for (int region = 0; region < value.tree().regions().size(); region++) {
      out.message(
          5, new ProtoWriter().real(1, value.seconds(region)).number(2, value.visits(region)));
    }
    return out.toBytes();
  }

  @Override
  public Definitions decode(byte[] message) throws IOException {
    byte[] encodedTree = {};
    List<MetricDef> metrics = new ArrayList<>();
    List<BitSet> rows = new ArrayList<>();
    long locations = 0;
    long threads = 0;
    List<byte[]> totals = new ArrayList<>();
    for (ProtoReader in = new ProtoReader(message); in.next(); ) {
      switch (in.field()) {
        case 1 -> encodedTree = in.bytes();
        case 2 -> metrics.add(MetricOrder.decode(in.message(), rows));
        case 3 -> locations = in.int32();
        case 4 -> threads = in.number();
        case 5 -> totals.add(in.bytes());
        default -> throw in.unknownField();
      }
    }
    CanonicalTree tree = CallTreeCodec.decode(new ProtoReader(encodedTree));
    require(locations >= 0 && threads >= 0, "impossible counts of locations or threads");
    for (int i = 0; i < metrics.size(); i++) {
      require(rows.get(i).length() <= tree.size(), "a row without a call path");
      require(
          i == 0 || MetricOrder.ORDER.compare(metrics.get(i - 1), metrics.get(i)) < 0,
          "unsorted metrics");
    }
    require(totals.size() == tree.regions().size(), "the totals do not match the regions");
    double[] seconds = new double[totals.size()];
    long[] visits = new long[totals.size()];
    for (int region = 0; region < seconds.length; region++) {
      for (ProtoReader in = new ProtoReader(totals.get(region)); in.next(); ) {
        switch (in.field()) {
          case 1 -> seconds[region] = in.real();
          case 2 -> visits[region] = in.number();
          default -> throw in.unknownField();
        }
      }
    }
    return new Definitions(
        tree, metrics, rows.toArray(new BitSet[0]), locations, threads, seconds, visits);
  }
}
