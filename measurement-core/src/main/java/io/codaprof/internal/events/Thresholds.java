package io.codaprof.internal.events;

import io.codaprof.internal.record.Measurement;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.ThresholdSampler;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Calls a handler and charges a sample each time that an event has grown by a threshold. */
public final class Thresholds {
  private static final long POLL_NANOS = 5_000_000;

  private Thresholds() {}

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
  public static Watch watch(
      Measurement measurement, String name, double threshold, DoubleConsumer handler) {
    Watch watch =
        new Watch(measurement, name, new ThresholdSampler(measurement, name, threshold), handler);
    measurement.events().follow(name, watch.follower);
    return watch;
  }

  /** One threshold on one event, until it is closed. Thread-safe. */
  public static final class Watch implements AutoCloseable {
    private final Measurement measurement;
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
            grow(amount, null);
          }
        };

    private @Nullable EventSource source;
    private volatile @Nullable Change polled;
    private boolean closed;

    private Watch(
        Measurement measurement, String name, ThresholdSampler sampler, DoubleConsumer handler) {
      this.measurement = measurement;
      this.name = name;
      this.sampler = sampler;
      this.handler = handler;
      watching = measurement.recorders().current();
    }

    @Override
    public void close() {
      measurement.events().unfollow(follower);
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
              : new Change(registered, watching.owner());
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
        Thread poller = new Thread(() -> poll(change), "coda-threshold");
        poller.setDaemon(true);
        poller.start();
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

    /** Without a recorder, the growth is the calling thread's doing. */
    private void grow(double amount, @Nullable Recorder recorder) {
      double total = sampler.grow(amount, recorder);
      if (Double.isNaN(total) || handling.get() != null) {
        return;
      }
      handling.set(true);
      try {
        handler.accept(total);
      } catch (Throwable e) {
        if (measurement.warnings().isFirst("handler of " + name)) {
          measurement
              .warnings()
              .print("the threshold handler of '" + name + "' threw " + e + ". It stays in use.");
        }
      } finally {
        handling.remove();
      }
    }
  }
}
