package io.codaprof.internal.predict.replay;

import java.util.Arrays;

/** What one rank did in a replay, by call path and without callees. */
public final class RankTotals {
  /** The sums of one call path. Times are in seconds. */
  public static final class Entry {
    public long visits;
    public double time;

    /** The part of the time in an MPI call that passed before the other side had begun. */
    public double waiting;

    /** The part of the time in an MPI call that is work, such as serialization. */
    public double callWork;

    /** Its part of the longest chain of work and messages, which adds up to the whole run. */
    public double critical;

    public long bytesSent;
    public long bytesReceived;
  }

  private Entry[] entries = {};

  public boolean isEmpty() {
    return Arrays.stream(entries).allMatch(entry -> entry.visits == 0 && entry.time == 0);
  }

  public Entry of(int path) {
    if (path >= entries.length) {
      int known = entries.length;
      entries = Arrays.copyOf(entries, Math.max(path + 1, 2 * known));
      for (int i = known; i < entries.length; i++) {
        entries[i] = new Entry();
      }
    }
    return entries[path];
  }
}
