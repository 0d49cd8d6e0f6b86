package io.codaprof.internal.waiting;

import io.codaprof.internal.DontInline;
import io.codaprof.internal.record.InstantListener;
import java.util.function.LongPredicate;

/**
 * What the initial thread of one rank did at each instant. It allocates nothing once it is made,
 * and halves its instants when it is full. Only that thread calls it, but for {@link
 * #sawOtherThread}.
 *
 * <p>Most calls concern no instant. They only compare, and the loops are compiled apart from them.
 */
public final class InstantLog implements InstantListener {
  static final int CAPACITY = 2048;

  /** The slack over more calls than these says little about the instant. */
  private static final int MOST_BLOCKING_CALLS = 32;

  private static final long NEVER = Long.MAX_VALUE / 2;

  final SharedEpoch epoch;
  final RankInstant[] instants = new RankInstant[CAPACITY];
  int count;
  int level;

  /** What other threads do with MPI is missing here, so nothing follows from its absence. */
  volatile boolean otherThreadsSend;

  volatile boolean otherThreadsMeet;

  /** Also set during a change, in case a stack overflow ends that halfway. */
  private boolean unusable;

  private final LongPredicate pausedAt;
  private long due;
  private boolean inCall;
  private int callNode;
  private long callBegan;
  private long stateBegan;
  private int collectives;

  // The instants from these on lack their end, their slack, and further operations.
  private int firstUnended;
  private int firstWithoutSlack;
  private int firstFollowing;

  /** The rank leaves {@code MPI.Init} now. */
  public InstantLog(SharedEpoch epoch, long now, LongPredicate pausedAt) {
    this.pausedAt = pausedAt;
    this.epoch = epoch;
    for (int i = 0; i < CAPACITY; i++) {
      instants[i] = new RankInstant();
    }
    due = epoch.nanos() + Schedule.nanos(0, 0);
    stateBegan = epoch.nanos();
    end(now, 0, Doing.STARTING, 0);
    stateBegan = now;
  }

  @Override
  @DontInline
  public long passed(long now, int node) {
    if (unusable) {
      return now + NEVER;
    }
    while (now - due >= 0) {
      unusable = true;
      RankInstant instant = instants[count++];
      instant.time = due;
      instant.paused = pausedAt.test(due);
      instant.node = instant.paused ? 0 : inCall ? callNode : node;
      instant.collectives = collectives;
      instant.slack = 0;
      instant.blockingCalls = 0;
      instant.horizon = 0;
      instant.followed = 0;
      if (count == CAPACITY) {
        halve();
      }
      due = epoch.nanos() + Schedule.nanos(level, count);
      unusable = false;
    }
    return due;
  }

  /** The thread goes from the caller's node into that of an MPI call. */
  public void callBegins(long now, int caller, int node) {
    if (now - due >= 0 || firstUnended < count) {
      end(now, caller, Doing.WORK, 0);
    }
    stateBegan = now;
    inCall = true;
    callNode = node;
    callBegan = now;
  }

  /** The call begins one of the {@link Operations}. */
  public void begins(int operation) {
    if (operation == Operations.OF_ALL_RANKS) {
      collectives++;
    } else if (wantsOperations()) {
      follow(operation);
    }
  }

  /** Whether an instant still notes the messages that begin after it. */
  public boolean wantsOperations() {
    return firstFollowing < count;
  }

  @DontInline
  private void follow(int operation) {
    for (int i = firstFollowing; i < count && !unusable; i++) {
      instants[i].follow(operation, callBegan);
      if (instants[i].followed == RankInstant.MOST_FOLLOWING) {
        firstFollowing = i + 1;
      }
    }
  }

  /** The call has done this since it began, or since its last part ended. */
  public void partEnds(long now, Doing doing, int partner) {
    if (now - due >= 0 || firstUnended < count) {
      end(now, callNode, doing, partner);
    }
    stateBegan = now;
  }

  /**
   * The call is over, and so is its last part.
   *
   * @param blocked whether it could have waited for a partner
   * @param joinsAll whether no rank gets past it before all have come
   */
  public void callEnds(long now, boolean blocked, boolean joinsAll) {
    inCall = false;
    if (blocked && firstWithoutSlack < count) {
      addSlack(now, joinsAll);
    }
  }

  @DontInline
  private void addSlack(long now, boolean joinsAll) {
    for (int i = firstWithoutSlack; i < count; i++) {
      RankInstant instant = instants[i];
      instant.slack += (float) Math.min(now - callBegan, now - instant.time);
      if (joinsAll) {
        instant.horizon = (float) Math.max(1, now - instant.time);
        instant.joining = (float) (now - callBegan);
      }
      // Within such a call others may have left it already, so the slack goes on to the next.
      boolean joined = joinsAll && instant.time - callBegan <= 0;
      if (joined || ++instant.blockingCalls == MOST_BLOCKING_CALLS) {
        firstWithoutSlack = i + 1;
      }
    }
  }

  /** Any thread may call it. */
  public void sawOtherThread(boolean inCollective) {
    if (inCollective && !otherThreadsMeet) {
      otherThreadsMeet = true;
    } else if (!inCollective && !otherThreadsSend) {
      otherThreadsSend = true;
    }
  }

  /** Something is missing, so the run gets no analysis. */
  public void abandon() {
    unusable = true;
  }

  public boolean isUsable() {
    return !unusable;
  }

  @DontInline
  private void end(long now, int node, Doing doing, int partner) {
    passed(now, node);
    for (; firstUnended < count; firstUnended++) {
      RankInstant instant = instants[firstUnended];
      instant.doing = instant.paused ? Doing.STARTING : doing;
      instant.partner = partner;
      instant.since = (float) (instant.time - stateBegan);
      instant.until = (float) (now - instant.time);
    }
  }

  /** Goes to the next level. An odd instant at the end is dropped. */
  void halve() {
    level++;
    count /= 2;
    for (int cell = 0; cell < count; cell++) {
      int kept = (int) Schedule.keptHalf(level, cell);
      RankInstant dropped = instants[cell];
      instants[cell] = instants[kept];
      instants[kept] = dropped;
    }
    firstUnended = keptBefore(firstUnended);
    firstWithoutSlack = keptBefore(firstWithoutSlack);
    firstFollowing = keptBefore(firstFollowing);
  }

  private int keptBefore(int index) {
    return index / 2 + (Schedule.keptHalf(level, index / 2) < index ? 1 : 0);
  }
}
