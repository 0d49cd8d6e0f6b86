package io.codaprof.internal.unification;

import io.codaprof.internal.profile.MetricDef;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** The order of metrics, and how their values are stored. */
public final class MetricOrder {
  /** The recorder's metrics in its order, then the others by name. */
  static final Comparator<MetricDef> ORDER =
      new Comparator<>() {
        @Override
        public int compare(MetricDef a, MetricDef b) {
          int order =
              Integer.compareUnsigned(
                  MetricDef.indexOf(MetricDef.RECORDED, a.name()),
                  MetricDef.indexOf(MetricDef.RECORDED, b.name()));
          return order != 0 ? order : a.name().compareTo(b.name());
        }
      };

  /** The kinds by their number on the wire. */
  static final List<MetricDef.Kind> KINDS =
      List.of(
          MetricDef.Kind.LONG_SUM,
          MetricDef.Kind.DOUBLE_SUM,
          MetricDef.Kind.DOUBLE_MIN,
          MetricDef.Kind.DOUBLE_MAX,
          MetricDef.Kind.TUPLE);

  private static final int TUPLE_BYTES = Integer.BYTES + 4 * Double.BYTES;

  private MetricOrder() {}

  /** Whether a stored value contains those of the callees. */
  public static boolean isInclusive(MetricDef metric) {
    return metric.kind().isSum() && metric.name().equals(MetricDef.TIME.name());
  }

  /** The size of one value, on the wire and in the file. */
  public static int cellBytes(MetricDef.Kind kind) {
    return kind == MetricDef.Kind.TUPLE ? TUPLE_BYTES : Long.BYTES;
  }

  /** Turns the words of so many cells into the bytes that are sent and stored. */
  static void store(MetricDef.Kind kind, long[] words, int cells, byte[] into) {
    ByteBuffer bytes = ByteBuffer.wrap(into).order(ByteOrder.LITTLE_ENDIAN);
    if (kind != MetricDef.Kind.TUPLE) {
      bytes.asLongBuffer().put(words, 0, cells);
      return;
    }
    for (int i = 0; i < cells * kind.words(); i++) {
      if (i % kind.words() == 0) {
        bytes.putInt(storedCount(words[i]));
      } else {
        bytes.putLong(words[i]);
      }
    }
  }

  /** The count of a tuple has only 32 bits in a CUBE file. */
  private static int storedCount(long count) {
    return (int) Math.min(count, 0xFFFF_FFFFL);
  }

  private static void writeWord(MetricDef.Kind kind, int word, long bits, ChunkedOutput out)
      throws IOException {
    if (word == 0 && kind == MetricDef.Kind.TUPLE) {
      out.writeInt(storedCount(bits));
    } else {
      out.writeLong(bits);
    }
  }

  static void writeNeutral(MetricDef.Kind kind, long cells, ChunkedOutput out) throws IOException {
    for (long cell = 0; cell < cells; cell++) {
      for (int word = 0; word < kind.words(); word++) {
        writeWord(kind, word, kind.neutral(word), out);
      }
    }
  }

  static List<MetricDef> union(List<MetricDef> a, List<MetricDef> b) throws Failure {
    List<MetricDef> union = new ArrayList<>();
    int i = 0;
    int j = 0;
    while (i < a.size() || j < b.size()) {
      int order = i == a.size() ? 1 : j == b.size() ? -1 : ORDER.compare(a.get(i), b.get(j));
      union.add(order < 0 ? a.get(i++) : order > 0 ? b.get(j++) : merge(a.get(i++), b.get(j++)));
    }
    return union;
  }

  /** The message {@code Metric} without its rows, which snapshots store too. */
  public static ProtoWriter encode(MetricDef metric) throws IOException {
    return new ProtoWriter()
        .text(1, metric.name())
        .text(2, metric.displayName())
        .text(3, metric.unit())
        .text(4, metric.description())
        .number(5, KINDS.indexOf(metric.kind()));
  }

  /** Reads a {@code Metric}, and adds its rows to the list. */
  public static MetricDef decode(ProtoReader in, List<BitSet> rows) throws IOException {
    String[] texts = {"", "", "", ""};
    int kind = 0;
    byte[] filled = {};
    while (in.next()) {
      switch (in.field()) {
        case 1, 2, 3, 4 -> texts[in.field() - 1] = in.text();
        case 5 -> kind = in.int32();
        case 6 -> filled = in.bytes();
        default -> throw in.unknownField();
      }
    }
    ProtoReader.require(kind >= 0 && kind < KINDS.size(), "an unknown kind of metric");
    rows.add(BitSet.valueOf(filled));
    return new MetricDef(texts[0], texts[1], texts[2], texts[3], KINDS.get(kind));
  }

  /** Merges two descriptions of a metric with the same name. */
  public static MetricDef merge(MetricDef a, MetricDef b) throws Failure {
    boolean sameUnit = a.unit().equals(b.unit());
    // What a library says about its event must not cost the profile.
    if (a.kind() != b.kind() || (!sameUnit && !MetricDef.isEvent(a.name()))) {
      throw new Failure(
          "the metric '"
              + a.name()
              + "' is "
              + (a.kind() + " in '" + a.unit())
              + "' on some ranks and "
              + (b.kind() + " in '" + b.unit())
              + "' on others. Define it alike on all ranks, or give the two different names.");
    }
    return new MetricDef(
        a.name(),
        pick(a.displayName(), b.displayName()),
        sameUnit ? a.unit() : "mixed",
        pick(a.description(), b.description()),
        a.kind());
  }

  private static String pick(String a, String b) {
    return b.isEmpty() || (!a.isEmpty() && a.compareTo(b) <= 0) ? a : b;
  }
}
