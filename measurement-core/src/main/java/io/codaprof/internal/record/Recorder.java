package io.codaprof.internal.record;

import io.codaprof.internal.DontInline;
import io.codaprof.internal.ThreadRef;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.TimeClass;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The call tree of one thread on one rank, the position of the thread in it, and the visits. All
 * else is measured by its {@link Meter}.
 *
 * <p>Only the owner writes. Any thread may read at any time and never holds the owner up: nodes are
 * append-only and published through the volatile {@link #size}, and their values are plain words
 * that {@link TreeReading} reconciles.
 *
 * <p>Any call can throw {@link StackOverflowError}, so each event makes its calls first and then
 * changes the tree with plain stores: it happens whole or not at all.
 */
public final class Recorder extends NodeTable {

  public static final int NOT_IN_TREE = -1;

  private static final long NEVER = Long.MAX_VALUE / 2;

  final ThreadRef owner;
  final long ownerId;
  final long order;
  final long firstEvent = System.nanoTime();

  public final ThresholdSamples samples = new ThresholdSamples();
  final Captures captures = new Captures();
  public final MessageCounts messages;
  private final RecordingContext context;
  private final Meter meter;
  private final FoldedCalls folded;
  private final MisplacedExits misplaced;

  /** While it is set, calls are not recorded: the thread does Coda's work. Owner only. */
  public boolean paused;

  /** The scope of a call that is not recorded. */
  private final Node unrecorded = Node.outsideTree(this);

  // An id, not a reference: storing a reference costs a garbage collector's barrier.
  private int current = ROOT;

  /** What this tree has taken from the budget. Read by others once the owner has ended. */
  long budgeted;

  final AtomicLong budgetedByOthers = new AtomicLong();

  /** The time of Coda's own work on this thread, which no node holds. */
  long leftOutNanos;

  /**
   * Whether a strategy has taken the tree of the ended thread. Guarded by the {@link Recorders}.
   */
  boolean handedOver;

  /** What the rank's {@link Estimator} keeps for this thread. */
  public volatile @Nullable Object estimates;

  /** Whether samples of this thread may still come, so that it should not be folded yet. */
  public volatile boolean awaitsSamples;

  /** Whether there is something to infer, even without a node. */
  public volatile boolean hasSamples;

  /** Where the latest freeze has ended the open visits. */
  public volatile long frozenAt;

  /** A boundary at or after this time calls {@link #instants}. A pause moves it too. */
  long nextInstant = firstEvent + NEVER;

  private @Nullable InstantListener instants;

  final ThreadPauses pauses;

  /** Whether {@link #pauses} may have a switch to follow. Here, to spare counted calls a load. */
  volatile boolean switched;

  Recorder(Recorders rank, ThreadRef owner, long order) {
    this.context = rank.context;
    this.owner = owner;
    this.ownerId = owner.id;
    this.order = order;
    nodes = new Node[] {new Node(this, ROOT, NOT_IN_TREE, RegionTable.ROOT)};
    nodes[ROOT].lastEvent = firstEvent;
    messages = new MessageCounts(this, context.budget);
    folded = new FoldedCalls(this, context);
    misplaced = new MisplacedExits(this, folded, context.misuse);
    pauses = new ThreadPauses(this, context.pauses);
    if (context.pauses.wasEverPaused()) {
      pauses.noteSwitch();
    }
    meter = rank.newMeter(this);
  }

  public Meter meter() {
    return meter;
  }

  public Node node(int id) {
    return nodes[id];
  }

  public ThreadRef owner() {
    return owner;
  }

  /** The current call path. Another thread gets one that was current a moment ago. */
  public Node currentNode() {
    int id = current;
    return id < size ? nodes[id] : nodes[ROOT];
  }

  int currentId() {
    return current;
  }

  /** Sets or removes the listener, which is first called at the next boundary. Owner only. */
  public void tellOfInstants(@Nullable InstantListener listener) {
    instants = listener;
    nextInstant = firstEvent;
  }

  @DontInline
  void passInstants(long now, int node) {
    nextInstant =
        instants == null ? now + NEVER : instants.passed(now, nodes[node].nearestTimed().id);
    // A switch must not be lost if its store to nextInstant came just before this one.
    VarHandle.fullFence();
    if (switched) {
      pauses.follow(now);
    }
  }

  /** Follows the rank's pauses between two boundaries. Owner only. */
  public void followPauses() {
    if (switched) {
      pauses.follow(System.nanoTime());
    }
  }

  /** Whether the program has paused the recording of the rank. */
  public boolean isRankPaused() {
    return context.pauses.isPaused();
  }

  /** The call path of a node of the initial thread, among those of a frozen profile. */
  public int pathOf(int node, CallPaths paths) {
    Deque<Node> outermostFirst = new ArrayDeque<>();
    for (Node at = nodes[node]; at.id != ROOT; at = at.caller()) {
      outermostFirst.push(at);
    }
    int path = CallPaths.ROOT;
    for (Node at : outermostFirst) {
      int region = paths.define(context.regions.get(at.region));
      path = paths.child(path, region, context.regions.parametersOf(at.region));
    }
    return path;
  }

  /** Whether nothing was charged to this thread. */
  boolean isEmpty() {
    return size == 1 && hasNothingButNodes();
  }

  boolean hasNothingButNodes() {
    return samples.isEmpty() && meter.isEmpty() && !hasSamples;
  }

  /** Opens the region below the current call path. Owner only. */
  public Node enter(int region) {
    if (paused) {
      return unrecorded;
    }
    Node node = find(current, region);
    return node != null ? open(node) : enterUnknown(region);
  }

  /** As {@link #enter}, but reads no clock on a known call path. Owner only. */
  public Node count(int region) {
    if (paused) {
      return unrecorded;
    }
    Node node = find(current, region);
    if (node == null) {
      return enterUnknown(region);
    }
    followPauses();
    node.untimed = true;
    node.counted = true;
    node.visits++;
    current = node.id;
    return node;
  }

  /** Closes the innermost visit to the region. Owner only. */
  public void exit(int region) {
    if (paused) {
      return;
    }
    Node node = nodes[current];
    if (node.region == region && !node.folded) {
      leave(node);
    } else {
      misplaced.exit(region);
    }
  }

  void exit(Node node) {
    if (current == node.id && ownerId == ThreadRef.currentId()) {
      leave(node);
    } else if (node != unrecorded) {
      misplaced.exit(node);
    }
  }

  /** Charges message payload to the current call path. Owner only. */
  public void addBytes(long sent, long received) {
    if (isRankPaused()) {
      return;
    }
    Node node = nodes[current];
    node.bytesSent += sent;
    node.bytesReceived += received;
  }

  /** Visits a value's leaf below the current call path, without reading the clock. Owner only. */
  public void capture(int region, double number) {
    if (paused || RegionTable.isStandIn(region) || isRankPaused()) {
      return;
    }
    followPauses();
    if (!Double.isFinite(number)) {
      if (captures.refuse(region)) {
        context.annotations.warnOfNonFinite(region, number);
      }
      return;
    }
    Node node = find(current, region);
    node = node != null ? node : addValue(region);
    captures.add(node.id, number);
    node.visits++;
  }

  /** The limits do not refuse a value, since they bound the call paths that can have one. */
  private Node addValue(int region) {
    long bytes = MemoryBudget.NODE_BYTES + MemoryBudget.EVENT_BYTES + context.eventBytes;
    context.budget.add(bytes);
    budgeted += bytes;
    context.annotations.anyCaptured = true;
    Node node = add(current, region, false);
    node.lastEvent = firstEvent;
    return node;
  }

  /**
   * Records a visit without callees that ends now and whose length is an estimate. It is cut to
   * what the caller's present visit has room for. Owner only.
   */
  public void addPastVisit(int region, long nanos) {
    Node before = nodes[current];
    Node scope = enterToBackdate(region, nanos);
    Node timed = nodes[current];
    if (scope.id != NOT_IN_TREE) {
      meter.backdate(scope, nanos);
    }
    if (timed != scope && timed != before) {
      meter.backdate(timed, nanos);
    }
    exit(scope);
  }

  /** As {@link #enter}, for a visit that the caller backdates by this much. Owner only. */
  public Node enterToBackdate(int region, long nanos) {
    meter.willBackdate(nanos);
    try {
      return enter(region);
    } finally {
      meter.willBackdate(0);
    }
  }

  /** How long ago a callee of the current node last ended, or else its visit began. Owner only. */
  public long nanosSinceLastEvent() {
    long last = nodes[current].lastEvent;
    for (Node callee = nodes[current].firstCallee; callee != null; callee = callee.nextSibling) {
      last = callee.lastEvent - last > 0 ? callee.lastEvent : last;
    }
    return System.nanoTime() - last;
  }

  /** Takes time that has just passed out of every open visit. Owner only. */
  public void leaveOut(long nanos) {
    for (int id = current; id != ROOT; id = nodes[id].parent) {
      nodes[id].beginEarlier(nodes[id].untimed ? 0 : -nanos);
    }
    leftOutNanos += isRankPaused() ? 0 : nanos;
    meter.leftOut(nanos);
  }

  /** The open nodes, outermost first. Owner only. */
  public Node[] openNodes() {
    Node[] all = nodes;
    Node[] path = new Node[depth()];
    for (int id = current, i = path.length; id != ROOT; id = all[id].parent) {
      path[--i] = all[id];
    }
    return path;
  }

  /** Whether the node is on the current call path. Owner only. */
  public boolean isOpen(Node node) {
    int id = current;
    while (id > node.id) {
      id = nodes[id].parent;
    }
    return id == node.id;
  }

  /** The nodes of this call path, as far as the limits on depth and memory allow. Owner only. */
  public Node[] borrow(boolean otherRoot, int[] regions) {
    int first = otherRoot ? 1 : 0;
    Node[] path = new Node[Math.min(first + regions.length, context.maxDepth)];
    for (int i = 0, parent = ROOT; i < path.length; parent = path[i++].id) {
      int region = i < first ? RegionTable.OTHER_ROOT : regions[i - first];
      Node node = find(parent, region);
      if (node == null && !payForNode()) {
        return Arrays.copyOf(path, i);
      }
      path[i] = node != null ? node : add(parent, region, false);
      path[i].borrowed = true;
    }
    return path;
  }

  /** Moves the thread to another call path, as {@link Meter#jump} describes. Owner only. */
  public void jump(long now, Node[] from, long[] lasted, Node[] to, long[] resumed) {
    if (switched) {
      pauses.follow(now);
    }
    meter.jump(now, from, lasted, to, resumed);
    current = to.length == 0 ? ROOT : to[to.length - 1].id;
  }

  /**
   * Replaces the regions that are open in a COLLAPSE or OVERFLOW node, and returns the old ones.
   */
  public int[] swapCollapsed(int[] regions) {
    return folded.swap(regions);
  }

  boolean isMpi(int region) {
    return context.regions.classOf(region) == TimeClass.MPI;
  }

  void report(int region, long windowNanos, boolean hasCallees) {
    VisitTimeListener listener = context.regions.listenerOf(region);
    if (listener != null) {
      listener.window(windowNanos, hasCallees);
    }
  }

  Node open(Node node) {
    meter.enter(node);
    node.visits++;
    current = node.id;
    return node;
  }

  void leave(Node node) {
    if (node.parent == ROOT) {
      // Once the thread has ended and is collected, it is too late to ask.
      owner.noteName(Thread.currentThread());
    }
    if (node.untimed) {
      followPauses();
      node.untimed = false;
    } else {
      meter.leave(node);
    }
    current = node.parent;
  }

  private Node enterUnknown(int region) {
    try {
      return nodes[current].folded ? folded.enter(region) : enterNew(region);
    } catch (OutOfMemoryError heapIsFull) {
      // The program may be about to recover, and must not hear of it from here.
      return unrecorded;
    }
  }

  private Node enterNew(int region) {
    Node sink = find(current, RegionTable.COLLAPSE);
    sink = sink != null ? sink : find(current, RegionTable.OVERFLOW);
    if (sink == null) {
      if (depth() >= context.maxDepth) {
        sink = add(current, RegionTable.COLLAPSE, true);
        context.misuse.tooDeep(region);
      } else if (payForNode()) {
        return open(add(current, region, false));
      } else {
        sink = add(current, RegionTable.OVERFLOW, true);
        context.budget.warnAt(context.regions.get(region).name());
      }
    }
    return folded.begin(sink, region);
  }

  /**
   * Makes runaway recursion overflow the stack in an enter, which then did not happen, and not in
   * the matching exit, which would be lost.
   */
  public static int reserveStack(int frames) {
    return frames == 0 ? 0 : reserveStack(frames - 1) + 1;
  }

  private int depth() {
    Node[] all = nodes;
    int depth = 0;
    for (int id = current; id != ROOT; id = all[id].parent) {
      depth++;
    }
    return depth;
  }

  private boolean payForNode() {
    return pay(context.budget.tryTake(nodeBytes()));
  }

  long nodeBytes() {
    return MemoryBudget.NODE_BYTES + context.eventBytes;
  }

  /** Pays for memory that goes when this thread is folded. Any thread may call it. */
  public boolean tryTake(long bytes, boolean fromReserve) {
    boolean paid =
        fromReserve ? context.budget.tryTakeReserve(bytes) : context.budget.tryTake(bytes);
    budgetedByOthers.addAndGet(paid ? bytes : 0);
    return paid;
  }

  /** Notes a node that the budget has granted, if it has. */
  boolean pay(boolean granted) {
    budgeted += granted ? nodeBytes() : 0;
    return granted;
  }

  Node add(int parent, int region, boolean isFolded) {
    meter.beforeOwnWork();
    Node node = new Node(this, size, parent, region);
    node.folded = isFolded;
    node.created = System.nanoTime();
    append(node);
    meter.afterOwnWork(size);
    return node;
  }
}
