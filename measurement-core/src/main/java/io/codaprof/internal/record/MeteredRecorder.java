package io.codaprof.internal.record;

import io.codaprof.internal.events.Change;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.record.MeteredEvent.Binding;
import io.codaprof.internal.record.MeteredEvent.Mode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A recorder that also charges events to its call paths. Without {@code CODA_METRICS} and {@code
 * CODA_TRACE} this class is never loaded, so the JIT compiles {@link Recorder} as if that were
 * final.
 *
 * <p>Events are read before the clock, so the time of a read goes to the node that it charges. That
 * matters since Linux takes the core from a thread that reads its CPU time once its turn is over.
 */
class MeteredRecorder extends Recorder {
  private final Measurement measurement;
  private final MeteredEvent[] events;
  private final EventCells cells;

  /** By event, for those of which each thread has its own value. */
  private final @Nullable Change[] own;

  /** The scope of a call that is made while events are read, such as a measured callback. */
  private final Node unrecorded = new Node(this, NOT_IN_TREE, NOT_IN_TREE, NOT_IN_TREE);

  private boolean reading;

  /** Whose doing the changes since the last boundary are. A borrowed node never is. */
  private int charged;

  MeteredRecorder(Measurement measurement, Thread owner, long order) {
    super(measurement, owner, order);
    this.measurement = measurement;
    events = measurement.eventMetrics().events;
    cells = new EventCells(events.length);
    own = new Change[events.length];
  }

  /** Returns the base type, so that verifying a caller does not load this class. */
  static Recorder create(Measurement measurement, Thread owner, long order) {
    return new MeteredRecorder(measurement, owner, order);
  }

  @Override
  public Node enter(int region) {
    return reading ? unrecorded : super.enter(region);
  }

  @Override
  public void exit(int region) {
    if (!reading) {
      super.exit(region);
    }
  }

  @Override
  void exit(Node node) {
    if (node != unrecorded) {
      super.exit(node);
    }
  }

  @Override
  Node open(Node node) {
    reading = true;
    try {
      read(node.id);
    } finally {
      reading = false;
    }
    super.open(node);
    charged = node.id;
    return node;
  }

  @Override
  void leave(Node node) {
    reading = true;
    try {
      read(node.id);
    } catch (StackOverflowError e) {
      // The exit must not be lost. What was not read goes to the caller.
    } finally {
      reading = false;
    }
    super.leave(node);
    charged = node.parent;
  }

  @Override
  void endDetour() {
    charged = currentNode().id;
  }

  @Override
  boolean isEmpty() {
    return super.isEmpty() && cells.isEmpty();
  }

  @Override
  List<Column> moreColumns(int[] nodes) {
    return cells.columns(nodes);
  }

  /** Charges how the thread's own values have changed since its last boundary. Any thread. */
  void settleOwn() {
    for (MeteredEvent event : events) {
      Change change = own[event.index];
      if (change != null) {
        charge(event, change.take());
      }
    }
  }

  /**
   * Charges the same of the rank's values to its initial thread. It calls libraries. Owner only.
   */
  void settleRank() {
    boolean wasReading = reading;
    reading = true;
    try {
      for (MeteredEvent event : events) {
        Binding binding = event.binding;
        if (binding != null && binding.mode() == Mode.INITIAL_THREAD) {
          ((MeteredRecorder) measurement.recorders().initial())
              .charge(event, binding.change().take());
        }
      }
    } finally {
      reading = wasReading;
    }
  }

  /** Starts the thread's own counts, and calls no library. Owner only. */
  void start() {
    for (MeteredEvent event : events) {
      Binding binding = event.binding;
      if (binding != null && binding.mode() == Mode.EACH_THREAD) {
        ownChange(event, binding).take();
      }
    }
  }

  void charge(MeteredEvent event, double amount) {
    if (amount == 0) {
      return;
    }
    int node = charged;
    if (!cells.add(node, event.index, amount)) {
      event.warnOfOverflow();
    } else if (event.sampler != null) {
      event.sampler.grow(amount, samples, node);
    }
  }

  /** Notes the value of an instant event on the current call path. */
  void note(MeteredEvent event, double value) {
    note(charged, event, value);
  }

  private void note(int node, MeteredEvent event, double value) {
    if (Double.isFinite(value)) {
      cells.note(node, event.index, value);
    }
  }

  /** Reads the events as the thread enters or leaves this node. */
  private void read(int boundary) {
    for (MeteredEvent event : events) {
      Binding binding = event.binding;
      if (binding == null) {
        continue;
      }
      Mode mode = binding.mode();
      if (mode == Mode.EACH_THREAD) {
        charge(event, ownChange(event, binding).take());
      } else if (mode == Mode.INITIAL_THREAD && measurement.recorders().isInitial(this)) {
        charge(event, binding.change().take());
      } else if (mode == Mode.INSTANT) {
        note(boundary, event, binding.source().read());
      }
    }
  }

  private Change ownChange(MeteredEvent event, Binding binding) {
    Change change = own[event.index];
    if (change == null || change.source() != binding.source()) {
      change = new Change(binding.source(), owner);
      own[event.index] = change;
    }
    return change;
  }
}
