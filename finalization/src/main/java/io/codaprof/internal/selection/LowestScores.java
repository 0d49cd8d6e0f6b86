package io.codaprof.internal.selection;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.unification.Reduction;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds the processes with the lowest scores in each of several groups. No more entries than a
 * group's quota go up the tree, and only the last chosen one of each group comes down.
 */
final class LowestScores implements Reduction<List<LowestScores.Entry>> {
  /** One process's score. Ties go to the lower rank. */
  record Entry(int group, double score, int rank) {}

  private static final Comparator<Entry> ORDER =
      Comparator.comparingDouble(Entry::score).thenComparingInt(Entry::rank);
  private static final int ENTRY_BYTES = 2 * Integer.BYTES + Double.BYTES;

  private final int[] quotas;

  private LowestScores(int[] quotas) {
    this.quotas = quotas;
  }

  /** Collective. Takes the entry of each held process, if it has one, and says which are chosen. */
  static boolean[] choose(AllProcesses exchange, int[] quotas, List<Optional<Entry>> entries)
      throws IOException {
    LowestScores reduction = new LowestScores(quotas);
    List<Entry> lowest =
        exchange.reduce(
            held -> reduction.merge(entries.get(held).stream().toList(), List.of()), reduction);
    double[] last = new double[2 * quotas.length];
    for (Entry entry : lowest) {
      last[2 * entry.group] = entry.score;
      last[2 * entry.group + 1] = entry.rank;
    }
    double[] cutoffs = exchange.broadcast(last);
    boolean[] chosen = new boolean[entries.size()];
    for (int held = 0; held < chosen.length; held++) {
      chosen[held] =
          entries.get(held).filter(entry -> reduction.passes(entry, cutoffs)).isPresent();
    }
    return chosen;
  }

  private boolean passes(Entry entry, double[] cutoffs) {
    int group = entry.group;
    Entry last = new Entry(group, cutoffs[2 * group], (int) cutoffs[2 * group + 1]);
    return quotas[group] > 0 && ORDER.compare(entry, last) <= 0;
  }

  @Override
  public List<Entry> merge(List<Entry> lower, List<Entry> higher) {
    List<Entry> all = new ArrayList<>(lower);
    all.addAll(higher);
    all.sort(ORDER);
    int[] free = quotas.clone();
    List<Entry> kept = new ArrayList<>();
    for (Entry entry : all) {
      if (free[entry.group]-- > 0) {
        kept.add(entry);
      }
    }
    return kept;
  }

  @Override
  public byte[] encode(List<Entry> entries) {
    ByteBuffer out = ByteBuffer.allocate(entries.size() * ENTRY_BYTES);
    entries.forEach(each -> out.putInt(each.group).putDouble(each.score).putInt(each.rank));
    return out.array();
  }

  @Override
  public List<Entry> decode(byte[] message) throws IOException {
    require(message.length % ENTRY_BYTES == 0, "a candidate is cut short");
    List<Entry> entries = new ArrayList<>();
    for (ByteBuffer in = ByteBuffer.wrap(message); in.hasRemaining(); ) {
      Entry entry = new Entry(in.getInt(), in.getDouble(), in.getInt());
      require(entry.group >= 0 && entry.group < quotas.length, "a candidate has no cluster");
      entries.add(entry);
    }
    return entries;
  }
}
