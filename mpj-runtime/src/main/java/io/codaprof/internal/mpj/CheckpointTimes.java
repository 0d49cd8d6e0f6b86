package io.codaprof.internal.mpj;

/**
 * When a rank's next checkpoint is due. The gaps double up to the interval. A thread that stays in
 * one place starts such a series anew, so that a job that hangs soon shows where.
 */
final class CheckpointTimes {
  static final long FIRST_MILLIS = 15_000;

  private final long intervalMillis;
  private long gapMillis;
  private long savedAt;
  private long place;
  private long placeSince;

  /** Doubles after each stay that was saved and then ended, so slow steps cost few checkpoints. */
  private long longStayMillis = FIRST_MILLIS;

  private boolean savedStay;

  /** An interval of zero turns checkpoints off. All times are milliseconds on one clock. */
  CheckpointTimes(long intervalMillis, long now) {
    this.intervalMillis = intervalMillis;
    gapMillis = Math.min(FIRST_MILLIS, intervalMillis);
    savedAt = now;
    placeSince = now;
  }

  /** Takes a number that changes whenever the rank's main thread moves. */
  void observe(long newPlace, long now) {
    if (newPlace != place) {
      longStayMillis *= savedStay ? 2 : 1;
      savedStay = false;
      place = newPlace;
      placeSince = now;
    }
  }

  boolean isDue(long now) {
    long stay = now - placeSince;
    return intervalMillis > 0
        && (now - savedAt >= gapMillis || (stay >= longStayMillis && now - savedAt >= stay / 2));
  }

  void saved(long now) {
    savedStay |= now - placeSince >= longStayMillis;
    gapMillis += Math.min(gapMillis, intervalMillis - gapMillis);
    savedAt = now;
  }
}
