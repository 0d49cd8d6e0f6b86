package io.codaprof.internal.waiting;

import java.util.Arrays;

/**
 * What all ranks together know of each instant, and their questions to each other. It is one array:
 * a head, a row for each instant, and the questions. Durations are the bits of floats, which sort
 * like integers.
 */
final class Evidence {
  /** For all ranks together, which bounds the message. */
  static final int MOST_QUESTIONS = 8192;

  /** A rank whose slack is more than this part of the time ahead is not what the others await. */
  private static final float CRITICAL_SLACK = 0.25f;

  // The head. Each merges as a maximum.
  private static final int DRIFTED = 0;
  private static final int OTHER_THREADS_MEET = 1;
  private static final int MOST_WORK = 2;
  private static final int HEAD = 3;

  // A row. The first five describe the rank with the least slack.
  private static final int SLACK = 0;
  private static final int RANK = 1;
  private static final int WORKS = 2;
  private static final int PATH = 3;
  private static final int HORIZON = 4;
  private static final int JOINING = 5;
  private static final int BOUNDED = 6;
  private static final int ANY_WORKS = 7;
  private static final int COLLECTIVES = 8;
  private static final int LAST_RANK = 9;
  private static final int ROW = 10;

  // A question: whether the partner begins the operation within some time of the instant.
  private static final int INSTANT = 0;
  private static final int ASKER = 1;
  private static final int PARTNER = 2;
  private static final int OPERATION = 3;
  private static final int WITHIN = 4;
  private static final int QUESTION = 5;

  private final int[] all;
  private final int firstQuestion;

  Evidence(int[] all, int instants) {
    this.all = all;
    firstQuestion = HEAD + instants * ROW;
  }

  /** One rank's part. The paths are a hash for each instant, which is the same on all ranks. */
  static int[] of(InstantLog log, int rank, int size, int[] paths, boolean drifted) {
    int count = paths.length;
    int[] asked = asked(log, count, rank, size);
    int[] own = new int[HEAD + count * ROW + asked.length * QUESTION];
    own[DRIFTED] = drifted ? 1 : 0;
    own[OTHER_THREADS_MEET] = log.otherThreadsMeet ? 1 : 0;
    for (int i = 0, at = HEAD; i < count; i++, at += ROW) {
      RankInstant instant = log.instants[i];
      int works = instant.doing == Doing.WORK ? 1 : 0;
      own[MOST_WORK] += works;
      own[at + SLACK] = Float.floatToRawIntBits(instant.slack);
      own[at + RANK] = rank;
      own[at + WORKS] = works;
      own[at + PATH] = paths[i];
      own[at + HORIZON] = Float.floatToRawIntBits(instant.horizon);
      own[at + JOINING] = Float.floatToRawIntBits(instant.joining);
      own[at + BOUNDED] = instant.horizon > 0 ? 1 : 0;
      own[at + ANY_WORKS] = works;
      own[at + COLLECTIVES] = instant.collectives;
      own[at + LAST_RANK] = rank;
    }
    for (int i = 0, at = HEAD + count * ROW; i < asked.length; i++, at += QUESTION) {
      RankInstant instant = log.instants[asked[i]];
      boolean message = instant.doing.isMessage();
      own[at + INSTANT] = asked[i];
      own[at + ASKER] = rank;
      own[at + PARTNER] = message ? instant.partner : Operations.ANY_RANK;
      own[at + OPERATION] =
          !message
              ? instant.partner
              : instant.doing == Doing.RECEIVE
                  ? Operations.sendTo(rank)
                  : Operations.receiveFrom(rank);
      own[at + WITHIN] = Float.floatToRawIntBits(instant.until);
    }
    return own;
  }

  /** Whether only the partner can tell if the rank waited at this instant. */
  static boolean needsAnswer(RankInstant instant) {
    return instant.doing.isMessage()
        || (instant.doing.isMeeting() && instant.partner != Operations.OF_ALL_RANKS);
  }

  /** Those instants, or as many as are this rank's share, at random from equal stretches. */
  private static int[] asked(InstantLog log, int count, int rank, int size) {
    int[] open = new int[count];
    int found = 0;
    for (int i = 0; i < count; i++) {
      if (needsAnswer(log.instants[i])) {
        open[found++] = i;
      }
    }
    long share = (rank + 1L) * MOST_QUESTIONS / size - (long) rank * MOST_QUESTIONS / size;
    int[] asked = new int[(int) Math.min(found, share)];
    for (int i = 0; i < asked.length; i++) {
      int from = i * found / asked.length;
      int length = (i + 1) * found / asked.length - from;
      asked[i] = open[from + Math.floorMod(Schedule.random(0, (long) rank * count + i), length)];
    }
    return asked;
  }

  static Round round(int instants) {
    return new Round() {
      @Override
      public int[] merge(int[] lower, int[] higher) {
        int rows = HEAD + instants * ROW;
        int[] both = Arrays.copyOf(lower, lower.length + higher.length - rows);
        System.arraycopy(higher, rows, both, lower.length, higher.length - rows);
        for (int i = 0; i < HEAD; i++) {
          both[i] = Math.max(both[i], higher[i]);
        }
        for (int at = HEAD; at < rows; at += ROW) {
          boolean lessSlack = higher[at + SLACK] < both[at + SLACK];
          int ahead = both[at + COLLECTIVES] - higher[at + COLLECTIVES];
          if (ahead > 0 || (ahead == 0 && lessSlack)) {
            both[at + COLLECTIVES] = higher[at + COLLECTIVES];
            both[at + LAST_RANK] = higher[at + LAST_RANK];
          }
          if (lessSlack) {
            System.arraycopy(higher, at, both, at, JOINING);
          }
          both[at + JOINING] = Math.min(both[at + JOINING], higher[at + JOINING]);
          both[at + BOUNDED] &= higher[at + BOUNDED];
          both[at + ANY_WORKS] |= higher[at + ANY_WORKS];
        }
        return both;
      }
    };
  }

  boolean anyDrifted() {
    return all[DRIFTED] != 0;
  }

  boolean otherThreadsMeet() {
    return all[OTHER_THREADS_MEET] != 0;
  }

  /** The most instants at which one rank worked. */
  int mostWork() {
    return all[MOST_WORK];
  }

  /** Whether every rank soon came to a call that joins all. */
  boolean isBounded(int instant) {
    return cell(instant, BOUNDED) != 0 && !otherThreadsMeet();
  }

  /** Whether the instant would remain if transfers took no time. */
  boolean isWorkOnCriticalPath(int instant) {
    return cell(instant, isBounded(instant) ? WORKS : ANY_WORKS) != 0;
  }

  /** Whether one rank works, and will hardly wait before all are joined. */
  boolean hasCriticalRank(int instant) {
    return isBounded(instant)
        && cell(instant, WORKS) != 0
        && nanos(instant, SLACK) - nanos(instant, JOINING)
            <= CRITICAL_SLACK * nanos(instant, HORIZON);
  }

  int criticalRank(int instant) {
    return cell(instant, RANK);
  }

  int criticalPath(int instant) {
    return cell(instant, PATH);
  }

  /** Whether some rank has begun fewer collectives of all ranks than these. */
  boolean isAnyBehind(int instant, int collectives) {
    return collectives - cell(instant, COLLECTIVES) > 0;
  }

  int lastRank(int instant) {
    return cell(instant, LAST_RANK);
  }

  int questions() {
    return (all.length - firstQuestion) / QUESTION;
  }

  int asker(int question) {
    return field(question, ASKER);
  }

  int instant(int question) {
    return field(question, INSTANT);
  }

  /** The rank that is asked, or {@link Operations#ANY_RANK} about a collective. */
  int partner(int question) {
    return field(question, PARTNER);
  }

  /** Whether the rank with this log came to the operation only after the question's instant. */
  boolean wasLate(int question, InstantLog log) {
    RankInstant own = log.instants[instant(question)];
    int operation = field(question, OPERATION);
    float within = Float.intBitsToFloat(field(question, WITHIN));
    boolean receive = operation == Operations.receiveFrom(asker(question));
    boolean matches =
        receive
            ? own.doing == Doing.RECEIVE
            : own.doing == Doing.SEND || own.doing == Doing.EXCHANGE;
    if (partner(question) != Operations.ANY_RANK && matches && own.partner == asker(question)) {
      // Both are at this message, and what the rank begins next belongs to a later one.
      return false;
    }
    return own.begins(operation, within)
        || (receive && own.begins(Operations.receiveFrom(Operations.ANY_RANK), within))
        || (partner(question) != Operations.ANY_RANK && own.isBusyFor(within));
  }

  private int field(int question, int field) {
    return all[firstQuestion + question * QUESTION + field];
  }

  private int cell(int instant, int column) {
    return all[HEAD + instant * ROW + column];
  }

  private float nanos(int instant, int column) {
    return Float.intBitsToFloat(cell(instant, column));
  }
}
