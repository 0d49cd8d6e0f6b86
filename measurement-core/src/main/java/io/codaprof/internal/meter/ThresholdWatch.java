package io.codaprof.internal.meter;

import io.codaprof.internal.OwnThread;
import io.codaprof.internal.events.Change;
import io.codaprof.internal.events.EventRegistry;
import io.codaprof.internal.events.EventSource;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.Recorders;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Calls a handler and charges a sample each time that an event has grown by a threshold.
 * Thread-safe.
 */
public final class ThresholdWatch implements AutoCloseable {
  private static final long POLL_NANOS = 5_000_000;

  private final Recorders recorders;
  private final EventRegistry events;
  private final String name;
  private final ThresholdSampler sampler;
  private final DoubleConsumer handler;
  private final Recorder watching;
  private final Consumer<EventSource> follower = this::attach;

  @SuppressWarnings("ThreadLocalUsage") // One handler may well set off another.
  private final ThreadLocal<Boolean> handling = new ThreadLocal<>();

  private final EventSource.Listener listener =
      new EventSource.Listener() {
        @Override
        public void changed(double amount) {
          grow(amount, recorders.current());
        }
      };

  private @Nullable EventSource source;
  private volatile @Nullable Change polled;
  private boolean closed;

  private ThresholdWatch(
      Recorders recorders,
      EventRegistry events,
      String name,
      ThresholdSampler sampler,
      DoubleConsumer handler) {
    this.recorders = recorders;
    this.events = events;
    this.name = name;
    this.sampler = sampler;
    this.handler = handler;
    watching = recorders.current();
  }

  /**
   * Watches the event, from now or from when it is registered. Only rises count.
   *
   * <p>An event that announces its changes overflows on the thread that changes it, whose call path
   * gets the sample. Any other is polled every 5 ms by a daemon thread, and once more on closing;
   * the sample goes to where the thread that called this method then is, and an event that each
   * thread has for itself is that thread's.
   *
   * @param handler gets the growth since watching began. A change that passes several multiples of
   *     the threshold charges a sample for each, and calls it once. What it throws becomes a
   *     warning, and it is not called for changes that it makes itself
   */
  public static ThresholdWatch start(
      Recorders recorders,
      EventRegistry events,
      String name,
      double threshold,
      DoubleConsumer handler) {
    ThresholdWatch watch =
        new ThresholdWatch(
            recorders,
            events,
            name,
            new ThresholdSampler(recorders.context.regions, name, threshold),
            handler);
    events.follow(name, watch.follower);
    return watch;
  }

  @Override
  public void close() {
    events.unfollow(follower);
    Change last;
    synchronized (this) {
      closed = true;
      last = polled;
      detach();
    }
    if (last != null) {
      grow(last.take(), watching);
    }
  }

  private void attach(EventSource registered) {
    Change change =
        registered.definition().scope() == EventSource.Scope.ANNOUNCED
            ? null
            : new Change(
                registered.mayBlock() ? new CallbackReader(registered, recorders) : registered,
                watching.owner().id);
    synchronized (this) {
      if (closed) {
        return;
      }
      detach();
      source = registered;
      polled = change;
      registered.addListener(listener);
    }
    if (change != null) {
      change.take();
      // Not the ticker, which must not wait for a callback or a handler.
      new OwnThread("coda-threshold", () -> poll(change)).start();
    }
  }

  private void detach() {
    if (source != null) {
      source.removeListener(listener);
    }
    source = null;
    polled = null;
  }

  private void poll(Change change) {
    while (polled == change) {
      grow(change.take(), watching);
      // An interrupt that a handler left behind would turn the pause into a spin.
      Thread.interrupted();
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  private void grow(double amount, Recorder recorder) {
    double total = sampler.grow(amount, recorder);
    if (Double.isNaN(total) || handling.get() != null) {
      return;
    }
    handling.set(true);
    try {
      handler.accept(total);
    } catch (Throwable e) {
      if (recorders.context.warnings.isFirst("handler of " + name)) {
        recorders.context.warnings.print(
            "the threshold handler of '" + name + "' threw " + e + ". It stays in use.");
      }
    } finally {
      handling.remove();
    }
  }
}
