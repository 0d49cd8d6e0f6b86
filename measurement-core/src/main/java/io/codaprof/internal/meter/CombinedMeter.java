package io.codaprof.internal.meter;

import io.codaprof.internal.profile.Column;
import io.codaprof.internal.record.Meter;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.Recorders;
import java.util.List;

/**
 * Measures time together with events. Without {@code CODA_METRICS} this class is never loaded.
 *
 * <p>The wall clock is read last, so the time of the other reads goes to the node that they charge.
 * That matters since Linux takes the core from a thread that reads its CPU time once its turn is
 * over.
 */
final class CombinedMeter extends Meter {
  private final TimeMeter time = TimeMeter.INSTANCE;
  private final EventReadings events;

  private CombinedMeter(EventMetrics metrics, Recorders rank, Recorder recorder) {
    events = new EventReadings(metrics, rank, recorder);
  }

  /** Returns the base type, so that verifying a caller does not load this class. */
  static Meter create(EventMetrics metrics, Recorders rank, Recorder recorder) {
    return new CombinedMeter(metrics, rank, recorder);
  }

  static EventReadings eventsOf(Recorder recorder) {
    return ((CombinedMeter) recorder.meter().untraced()).events;
  }

  @Override
  public void enter(Node node) {
    events.read(node.id);
    time.enter(node);
    events.charged = node.id;
  }

  @Override
  public void leave(Node node) {
    try {
      events.read(node.id);
    } catch (StackOverflowError e) {
      // The exit must not be lost. What was not read goes to the caller.
    }
    time.leave(node);
    events.charged = node.caller().nearestTimed().id;
  }

  @Override
  public void backdate(Node node, long nanos) {
    time.backdate(node, nanos);
  }

  @Override
  public void jump(long now, Node[] from, long[] lasted, Node[] to, long[] resumed) {
    time.jump(now, from, lasted, to, resumed);
  }

  @Override
  public void returned(Node node) {
    events.charged = node.nearestTimed().id;
  }

  @Override
  public void beforeOwnWork() {
    events.settleOwn();
  }

  @Override
  public void afterOwnWork(int nodes) {
    events.discardOwn(nodes);
  }

  @Override
  public boolean isEmpty() {
    return events.cells.isEmpty();
  }

  @Override
  public List<Column> columns(int[] nodes) {
    return events.cells.columns(nodes);
  }
}
