package io.codaprof.internal.waiting;

/** What one rank keeps of one instant. Times are nanoseconds. */
final class RankInstant {
  static final int MOST_FOLLOWING = 12;

  /** By the rank's own clock. */
  long time;

  /** Whether the program had paused the recording. */
  boolean paused;

  int node;
  Doing doing = Doing.STARTING;

  /** The other end of a message, or the {@link Operations} number of a collective. */
  int partner;

  /** For how long the rank had been doing this, and how long it went on. */
  float since;

  float until;

  /** How many collectives of all ranks it had begun. */
  int collectives;

  /** The time in blocking calls from here to the end of the next one that joins all ranks. */
  float slack;

  int blockingCalls;

  /** The time until that call ended, or 0 if it came too late to tell. */
  float horizon;

  /** How long that call lasted. */
  float joining;

  /** The next operations that the rank began: a number above the bits of a delay. */
  private final long[] following = new long[MOST_FOLLOWING];

  int followed;

  void follow(int operation, long now) {
    following[followed] =
        (long) operation << 32 | (Float.floatToRawIntBits((float) (now - time)) & 0xFFFFFFFFL);
    followed++;
  }

  /** Whether the rank began this operation after the instant, and within this time of it. */
  boolean begins(int operation, float within) {
    for (int i = 0; i < followed; i++) {
      if ((int) (following[i] >> 32) == operation && delay(i) > 0 && delay(i) <= within) {
        return true;
      }
    }
    return false;
  }

  /** Whether it began more operations within this time than are kept. */
  boolean isBusyFor(float within) {
    return followed == MOST_FOLLOWING && delay(followed - 1) <= within;
  }

  private float delay(int index) {
    return Float.intBitsToFloat((int) following[index]);
  }
}
