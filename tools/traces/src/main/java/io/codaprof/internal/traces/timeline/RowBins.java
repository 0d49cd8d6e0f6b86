package io.codaprof.internal.traces.timeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** Gathers one row of a picture. */
final class RowBins implements TrackSweep.Sink {
  private static final int EMPTY = -1;
  private static final int SEVERAL = -2;
  private static final int WHOLE = 255;

  private final long[] edges;
  private final int[] activities;
  private final int kinds;
  private final long[] nanos;

  /** For each bin, the path of the only call in it. */
  private final int[] calls;

  /** Each path has one of so many kinds of activity. */
  RowBins(long[] edges, int[] activities, int kinds) {
    this.edges = edges;
    this.activities = activities;
    this.kinds = kinds;
    calls = new int[edges.length - 1];
    nanos = new long[calls.length * kinds];
    Arrays.fill(calls, EMPTY);
  }

  @Override
  public void add(int bin, int path, long time, long visits) {
    nanos[bin * kinds + activities[path]] += time;
    calls[bin] = visits == 0 && (calls[bin] == EMPTY || calls[bin] == path) ? path : SEVERAL;
  }

  @Override
  public boolean addSums(int bin, long[] sums) {
    for (int kind = 0; kind < kinds; kind++) {
      nanos[bin * kinds + kind] += sums[kind];
    }
    calls[bin] = SEVERAL;
    return true;
  }

  long total() {
    return Arrays.stream(nanos).sum();
  }

  /** A byte for each bin and kind. However short a time is, it does not round to 0. */
  String shares(boolean backwards) {
    byte[] shares = new byte[nanos.length];
    for (int at = 0; at < shares.length; at++) {
      if (nanos[at] > 0) {
        long share = Math.round((double) WHOLE * nanos[at] / width(at / kinds));
        shares[backwards ? shares.length - 1 - at : at] = (byte) Math.max(1, share);
      }
    }
    return Base64.getEncoder().encodeToString(shares);
  }

  /** First bin, number of bins and path of each call that fills whole bins. */
  List<Integer> calls() {
    List<Integer> runs = new ArrayList<>();
    for (int bin = 0; bin < calls.length; bin++) {
      if (isFilled(bin)) {
        int first = bin;
        while (bin + 1 < calls.length && calls[bin + 1] == calls[first] && isFilled(bin + 1)) {
          bin++;
        }
        runs.addAll(List.of(first, bin + 1 - first, calls[first]));
      }
    }
    return runs;
  }

  private boolean isFilled(int bin) {
    return calls[bin] >= 0 && nanos[bin * kinds + activities[calls[bin]]] == width(bin);
  }

  private long width(int bin) {
    return edges[bin + 1] - edges[bin];
  }
}
