package io.codaprof.internal.selection;

/** Shares out the places of representatives among clusters. */
final class RepresentativeShares {
  private RepresentativeShares() {}

  /**
   * Gives out one place at a time by Sainte-Laguë's rule, so that each cluster's kept processes
   * follow its size. A cluster without a representative comes first.
   *
   * @param taken how many members of each cluster are kept already
   */
  static int[] share(int places, int[] sizes, int[] taken) {
    int[] shares = new int[sizes.length];
    for (int place = 0; place < places; place++) {
      int best = -1;
      double bestClaim = 0;
      for (int cluster = 0; cluster < sizes.length; cluster++) {
        int kept = taken[cluster] + shares[cluster];
        double claim = sizes[cluster] / (kept + 0.5) + (shares[cluster] == 0 ? 0x1p33 : 0);
        if (kept < sizes[cluster] && claim > bestClaim) {
          best = cluster;
          bestClaim = claim;
        }
      }
      if (best >= 0) {
        shares[best]++;
      }
    }
    return shares;
  }
}
