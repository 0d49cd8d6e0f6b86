package io.codaprof.internal.selection;

import io.codaprof.internal.profile.ProcessRole;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Decides what becomes of each process, once the clusters stand. */
final class Roles {
  /** Less than this is rounding, between processes that are the same. */
  private static final double LEAST_OUTLYING_SECONDS = 1e-9;

  private final AllProcesses exchange;
  private final KMeans clustering;
  private final int[] ranks;
  private final int[] sizes;
  private final ProcessRole[] roles;
  private final double[] distances;

  /** Chooses the roles together with all other ranks. */
  Roles(AllProcesses exchange, KMeans clustering, int[] ranks, int places, int outliers)
      throws IOException {
    this.exchange = exchange;
    this.clustering = clustering;
    this.ranks = ranks;
    sizes = clustering.sizes();
    roles = new ProcessRole[ranks.length];
    Arrays.fill(roles, ProcessRole.AGGREGATED);
    distances = new double[ranks.length];
    Arrays.setAll(distances, held -> clustering.distance(held, clustering.clusterOf(held)));
    chooseOutliers(outliers);
    if (exchange.links().isRoot() && roles[0] == ProcessRole.AGGREGATED) {
      roles[0] = ProcessRole.ROOT;
    }
    chooseRepresentatives(places);
  }

  ProcessRole of(int held) {
    return roles[held];
  }

  /** The distance, in seconds, on which the choice rests. */
  double distance(int held) {
    return distances[held];
  }

  /**
   * A process that differs from all others draws a centre to itself, and would then count as
   * typical. So the distance is to the nearest usual cluster.
   */
  private void chooseOutliers(int outliers) throws IOException {
    List<Integer> usual = usualClusters(outliers);
    double[] away = new double[ranks.length];
    Arrays.setAll(
        away,
        held ->
            usual.stream()
                .mapToDouble(cluster -> clustering.distance(held, cluster))
                .min()
                .orElseThrow());
    assign(
        ProcessRole.OUTLIER,
        new int[] {outliers},
        held ->
            Optional.of(new LowestScores.Entry(0, -away[held], ranks[held]))
                .filter(entry -> away[held] > LEAST_OUTLYING_SECONDS));
    Arrays.setAll(
        distances, held -> roles[held] == ProcessRole.OUTLIER ? away[held] : distances[held]);
  }

  /** The clusters without the smallest, as many of those as could hold outliers alone. */
  private List<Integer> usualClusters(int outliers) {
    List<Integer> bySize =
        IntStream.range(0, sizes.length)
            .boxed()
            .sorted(Comparator.comparingInt(cluster -> sizes[cluster]))
            .toList();
    int small = 0;
    int room = outliers;
    while (sizes[bySize.get(small)] <= room) {
      room -= sizes[bySize.get(small++)];
    }
    return bySize.subList(small, sizes.length);
  }

  private void chooseRepresentatives(int places) throws IOException {
    double[] kept =
        exchange.sum(
            sizes.length,
            held -> {
              double[] own = new double[sizes.length];
              own[clustering.clusterOf(held)] = roles[held] == ProcessRole.AGGREGATED ? 0 : 1;
              return own;
            });
    int[] taken = Arrays.stream(kept).mapToInt(count -> (int) count).toArray();
    assign(
        ProcessRole.REPRESENTATIVE,
        RepresentativeShares.share(places - Arrays.stream(taken).sum(), sizes, taken),
        held ->
            Optional.of(
                    new LowestScores.Entry(
                        clustering.clusterOf(held), distances[held], ranks[held]))
                .filter(entry -> roles[held] == ProcessRole.AGGREGATED));
  }

  private void assign(
      ProcessRole role, int[] quotas, IntFunction<Optional<LowestScores.Entry>> entry)
      throws IOException {
    List<Optional<LowestScores.Entry>> entries =
        IntStream.range(0, ranks.length).mapToObj(entry).toList();
    boolean[] chosen = LowestScores.choose(exchange, quotas, entries);
    Arrays.setAll(roles, held -> chosen[held] ? role : roles[held]);
  }
}
