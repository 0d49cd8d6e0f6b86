package io.codaprof.internal.finalization;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.ProcessRole;
import io.codaprof.internal.selection.ProcessEntry;
import io.codaprof.internal.selection.ProcessSelection;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whether the processes that are kept stand for the job. It prints their errors. */
class SelectionQualityTest {
  private static final int BINS = 20;
  private static final int LEAST_FEEDERS = 100;

  private static Map<Integer, ProcessRole> select(List<ProcessEntry> members, String quota)
      throws IOException {
    Map<Integer, ProcessRole> kept = new TreeMap<>();
    for (ProcessEntry each :
        ProcessSelection.of(Finalization.alone(), members, Behaviours.keeping(quota)).members()) {
      kept.put(each.rank(), ProcessRole.in(each.profile().attributes()).orElseThrow());
    }
    kept.values().removeIf(ProcessRole.AGGREGATED::equals);
    return kept;
  }

  @ParameterizedTest
  @CsvSource({
    "1024, 1", "1024, 2", "1024, 3", "2048, 1", "2048, 2", "2048, 3", "4096, 1", "4096, 2",
    "4096, 3"
  })
  void aTenthOfTheProcessesGivesATenthOfEachBin(int ranks, long seed) throws IOException {
    Behaviours job = new Behaviours(ranks, ranks / 100, seed);

    Map<Integer, ProcessRole> kept = select(job.members, "10%");

    double[] shares = keptShares(job, kept);
    double mean = Arrays.stream(shares).average().orElseThrow();
    double deviation =
        Math.sqrt(Arrays.stream(shares).map(s -> (s - mean) * (s - mean)).average().orElseThrow());
    System.out.printf(
        "| %d | %d | %d | %.3f | %.3f |%n", ranks, seed, shares.length, mean, deviation);
    assertThat(shares).hasSizeGreaterThan(BINS / 2);
    assertThat(mean).isBetween(0.09, 0.11);
    assertThat(kept).hasSize((ranks + 9) / 10).containsKey(0);
    assertThat(job.planted).allMatch(rank -> kept.get(rank) == ProcessRole.OUTLIER);
    assertThat(kept.keySet().stream().map(rank -> job.kinds[rank])).contains(0, 1, 2, 3, 4);
  }

  @Test
  void asManyOutliersAsTheQuotaHoldsAreAllKept() throws IOException {
    Behaviours job = new Behaviours(1000, 20, 7);

    Map<Integer, ProcessRole> kept = select(job.members, "100");

    kept.values().removeIf(role -> role != ProcessRole.OUTLIER);
    assertThat(kept.keySet()).isEqualTo(job.planted);
  }

  @Test
  void noiseFormsNoClustersAndNoOutliers() throws IOException {
    List<ProcessEntry> members =
        IntStream.range(0, 100)
            .mapToObj(
                rank ->
                    new ProcessEntry(
                        rank,
                        Behaviours.profile(new long[] {1, 1}, new double[] {10, rank * 1e-5})))
            .toList();

    List<ProcessEntry> result =
        ProcessSelection.of(Finalization.alone(), members, Behaviours.keeping("10")).members();

    assertThat(result).hasSize(11);
    assertThat(result.stream().map(each -> each.profile().attributes().get(Attributes.ROLE)))
        .containsOnly("root", "representative", "aggregated");
    assertThat(result.get(10).profile().attributes())
        .containsEntry(Attributes.PROCESSES, "90")
        .containsEntry(Attributes.RANKS, "10-73");
  }

  /** For each well-fed bin of time per visit, the share of its visits that kept processes made. */
  private static double[] keptShares(Behaviours job, Map<Integer, ProcessRole> kept) {
    DoubleSummaryStatistics range =
        IntStream.range(0, job.visits.length)
            // Planted outliers would stretch the bins until three or four held everything.
            .filter(rank -> !job.planted.contains(rank))
            .mapToObj(rank -> job.secondsPerVisit[rank])
            .flatMapToDouble(Arrays::stream)
            .summaryStatistics();
    double width = (range.getMax() - range.getMin()) / BINS;
    double[] all = new double[BINS];
    double[] some = new double[BINS];
    BitSet[] feeders =
        IntStream.range(0, BINS).mapToObj(bin -> new BitSet()).toArray(BitSet[]::new);
    for (int rank = 0; rank < job.visits.length; rank++) {
      for (int region = 0; region < Behaviours.REGIONS; region++) {
        double place = (job.secondsPerVisit[rank][region] - range.getMin()) / width;
        int bin = Math.max(0, Math.min(BINS - 1, (int) place));
        all[bin] += (double) job.visits[rank][region];
        some[bin] += kept.containsKey(rank) ? (double) job.visits[rank][region] : 0;
        feeders[bin].set(rank);
      }
    }
    return IntStream.range(0, BINS)
        .filter(bin -> feeders[bin].cardinality() >= LEAST_FEEDERS)
        .mapToDouble(bin -> some[bin] / all[bin])
        .toArray();
  }
}
