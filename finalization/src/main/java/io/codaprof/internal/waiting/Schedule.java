package io.codaprof.internal.waiting;

/**
 * When the instants are. Time is cut into cells with one pseudo-random instant each, so that no
 * rhythm of a program falls into step. A cell of the next level keeps that of one of its halves.
 */
final class Schedule {
  /** A cell of level 0 lasts about half a millisecond. */
  private static final int CELL_BITS = 19;

  private Schedule() {}

  static long cellNanos(int level) {
    return 1L << (CELL_BITS + level);
  }

  /** The cell of the level below whose instant this cell keeps. */
  static long keptHalf(int level, long cell) {
    return 2 * cell + (random(level, cell) & 1);
  }

  /** The time of a cell's instant since the epoch. */
  static long nanos(int level, long cell) {
    long finest = cell;
    for (int at = level; at > 0; at--) {
      finest = keptHalf(at, finest);
    }
    return (finest << CELL_BITS) + (random(0, finest) & (cellNanos(0) - 1));
  }

  /** SplitMix64, written out since every JVM of a job must give the same numbers. */
  static long random(int stream, long index) {
    long bits = (index * 64 + stream + 1) * 0x9E3779B97F4A7C15L;
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return bits ^ (bits >>> 31);
  }
}
