package io.codaprof.internal.record;

import io.codaprof.internal.DontInline;
import io.codaprof.internal.profile.SizeKey;

/**
 * The messages of one thread, by peer and by node and size. Only the owner writes, and any thread
 * may read. Counting takes no lock, and allocates only when new keys have filled the table.
 */
public final class MessageCounts {
  /** Stands for a peer whose world rank is not known. */
  public static final int UNKNOWN_PEER = -1;

  /** An entry is its key, its messages and its bytes. A key is 0 while it is free. */
  static final int WORDS = 3;

  private static final int FIRST_ENTRIES = 8;
  private static final long[] NONE = {};
  private static final char PEER = 'p';

  private final Recorder recorder;
  private final MemoryBudget budget;

  /** Open addressing, at most half full. */
  private volatile long[] table = NONE;

  private int used;

  MessageCounts(Recorder recorder, MemoryBudget budget) {
    this.recorder = recorder;
    this.budget = budget;
  }

  /** Counts a message to this rank of the world. */
  public void addPeer(int worldRank, long bytes) {
    add(key(worldRank, PEER, 0), bytes);
  }

  /** Counts a message of the current call path. */
  public void addSize(SizeKey.Direction direction, long bytes) {
    add(key(recorder.currentId(), direction.letter, SizeKey.classOf(bytes)), bytes);
  }

  private static long key(int subject, char kind, int sizeClass) {
    return (long) subject << 32 | kind << 8 | sizeClass;
  }

  static boolean isPeer(long key) {
    return direction(key) == PEER;
  }

  /** The peer or the node. */
  static int subject(long key) {
    return (int) (key >> 32);
  }

  static char direction(long key) {
    return (char) (key >> 8 & 0xFF);
  }

  static int sizeClass(long key) {
    return (int) (key & 0xFF);
  }

  long[] copy() {
    return table.clone();
  }

  @DontInline
  private void add(long key, long bytes) {
    if (recorder.paused || recorder.isRankPaused()) {
      return;
    }
    long[] words = table;
    int at = words == NONE ? -1 : placeOf(words, key);
    if (at < 0 || words[at] != key) {
      words = withRoom();
      at = placeOf(words, key);
      words[at] = key;
      used++;
    }
    words[at + 1]++;
    words[at + 2] += bytes;
  }

  /** The budget cannot refuse this, since counts are exact. Peers and call paths bound it. */
  @DontInline
  private long[] withRoom() {
    long[] old = table;
    if (2 * WORDS * (used + 1) <= old.length) {
      return old;
    }
    long[] larger = new long[Math.max(WORDS * FIRST_ENTRIES, 2 * old.length)];
    for (int at = 0; at < old.length; at += WORDS) {
      if (old[at] != 0) {
        System.arraycopy(old, at, larger, placeOf(larger, old[at]), WORDS);
      }
    }
    long bytes = (long) Long.BYTES * (larger.length - old.length);
    budget.add(bytes);
    recorder.budgeted += bytes;
    table = larger;
    return larger;
  }

  /** The place of the key, or the free one where it belongs. */
  private static int placeOf(long[] words, long key) {
    int mask = words.length / WORDS - 1;
    for (int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> 40) & mask; ; slot = (slot + 1) & mask) {
      long found = words[slot * WORDS];
      if (found == key || found == 0) {
        return slot * WORDS;
      }
    }
  }
}
