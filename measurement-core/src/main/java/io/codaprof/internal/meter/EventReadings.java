package io.codaprof.internal.meter;

import io.codaprof.internal.events.Change;
import io.codaprof.internal.meter.MeteredEvent.Binding;
import io.codaprof.internal.meter.MeteredEvent.Mode;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.Recorders;
import org.jspecify.annotations.Nullable;

/** Charges the events of {@code CODA_METRICS} to the call paths of one thread. */
final class EventReadings {
  final EventCells cells;

  /** Whose doing the changes since the last boundary are. A borrowed node never is. */
  int charged;

  private final EventMetrics metrics;
  private final MeteredEvent[] events;
  private final Recorders rank;
  private final Recorder recorder;

  /** By event, for those of which each thread has its own value. */
  private final @Nullable Change[] own;

  EventReadings(EventMetrics metrics, Recorders rank, Recorder recorder) {
    this.metrics = metrics;
    events = metrics.events;
    this.rank = rank;
    this.recorder = recorder;
    cells = new EventCells(events.length);
    own = new Change[events.length];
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

  /** Forgets how the thread's own values have changed, which was Coda's doing. Owner only. */
  void discardOwn(int nodes) {
    cells.reserve(nodes);
    for (Change change : own) {
      if (change != null) {
        change.take();
      }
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
    if (amount == 0 || rank.context.pauses.isPaused()) {
      return;
    }
    int node = charged;
    if (!cells.add(node, event.index, amount)) {
      event.warnOfOverflow();
    } else if (event.sampler != null) {
      event.sampler.grow(amount, recorder.samples, node);
    }
  }

  /** Notes the value of an instant event on the current call path. */
  void note(MeteredEvent event, double value) {
    note(charged, event, value);
  }

  private void note(int node, MeteredEvent event, double value) {
    if (Double.isFinite(value) && !rank.context.pauses.isPaused()) {
      cells.note(node, event.index, value);
    }
  }

  /** Reads the events as the thread enters or leaves this node. */
  void read(int boundary) {
    NativeEventSearch search = metrics.search;
    if (search != null && rank.isInitial(recorder) && search.isDue()) {
      settleOwn();
      search.lookAtBoundary();
      discardOwn(1);
    }
    for (MeteredEvent event : events) {
      Binding binding = event.binding;
      if (binding == null) {
        continue;
      }
      Mode mode = binding.mode();
      if (mode == Mode.EACH_THREAD) {
        charge(event, ownChange(event, binding).take());
      } else if (mode == Mode.INITIAL_THREAD && rank.isInitial(recorder)) {
        charge(event, binding.change().take());
      } else if (mode == Mode.INSTANT
          && binding.source() instanceof CallbackReader reader
          && reader.isTooFrequent()) {
        // The value then belongs to wherever this thread is when it is read.
        reader.readLater(value -> note(recorder.currentNode().id, event, value));
      } else if (mode == Mode.INSTANT) {
        note(boundary, event, binding.source().read());
      }
    }
  }

  private Change ownChange(MeteredEvent event, Binding binding) {
    Change change = own[event.index];
    if (change == null || change.source() != binding.source()) {
      change = new Change(binding.source(), recorder.owner().id);
      own[event.index] = change;
    }
    return change;
  }
}
