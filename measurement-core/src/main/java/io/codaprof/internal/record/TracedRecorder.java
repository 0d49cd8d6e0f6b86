package io.codaprof.internal.record;

import org.jspecify.annotations.Nullable;

/**
 * A recorder that also reads the CPU clock: at every boundary on the logged thread, and at the
 * outermost ones on the others. Without {@code CODA_TRACE} this class is never loaded.
 */
final class TracedRecorder extends MeteredRecorder {
  final UnloggedThread side;

  /** Set while this thread is logged. Owner only. */
  @Nullable BlockClock clock;

  private final Measurement measurement;
  private final boolean readsEvents;

  private TracedRecorder(Measurement measurement, Thread owner, long order) {
    super(measurement, owner, order);
    this.measurement = measurement;
    readsEvents = !measurement.eventMetrics().isEmpty();
    side = sideOf(owner);
  }

  /** Returns the base type, so that verifying a caller does not load this class. */
  static Recorder create(Measurement measurement, Thread owner, long order) {
    return new TracedRecorder(measurement, owner, order);
  }

  private static UnloggedThread sideOf(Thread current) {
    for (Recorders rank : Ranks.recorders()) {
      if (rank.currentIfAny() instanceof TracedRecorder sibling) {
        return sibling.side;
      }
    }
    return new UnloggedThread(current);
  }

  @Override
  Node open(Node node) {
    BlockClock own = clock;
    if (own == null) {
      passOutermost(node);
      return super.open(node);
    }
    own.tick();
    own.visit(node);
    super.open(node);
    own.charged = node.id;
    try {
      skipEvents(own);
    } catch (StackOverflowError e) {
      // The region is open, so its caller must get to close it.
    }
    return node;
  }

  @Override
  void leave(Node node) {
    BlockClock own = clock;
    try {
      if (own == null) {
        passOutermost(node);
      } else {
        own.tick();
      }
    } catch (StackOverflowError e) {
      // The exit must not be lost. What was not read goes to the caller.
    }
    super.leave(node);
    if (own != null) {
      own.charged = node.parent;
      skipEvents(own);
    }
  }

  @Override
  void endDetour() {
    super.endDetour();
    if (clock != null) {
      clock.charged = currentNode().id;
    }
  }

  @Override
  public void addPastVisit(int region, long nanos) {
    if (clock != null) {
      clock.addPastWait(nanos);
    }
    super.addPastVisit(region, nanos);
  }

  private void skipEvents(BlockClock own) {
    if (readsEvents) {
      own.skip();
    }
  }

  private void passOutermost(Node node) {
    if (node.parent == 0 || node.region == RegionTable.ASYNC) {
      side.serves(measurement.recorders());
    }
  }
}
