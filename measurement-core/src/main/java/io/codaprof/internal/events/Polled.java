package io.codaprof.internal.events;

import io.codaprof.internal.Log;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A library's variable or callback, which is asked at each read. */
public final class Polled implements EventSource {
  private final Definition definition;
  private final boolean callback;
  private final AtomicBoolean warned = new AtomicBoolean();
  private volatile Supplier<Number> getter;
  private volatile @Nullable Consumer<Number> setter;
  private volatile boolean everRead;

  /** Stands in where a long must be returned, so that a failure does not look like a change. */
  private volatile long lastLong;

  public Polled(
      Definition definition,
      boolean callback,
      Supplier<Number> getter,
      @Nullable Consumer<Number> setter) {
    this.definition = definition;
    this.callback = callback;
    this.getter = getter;
    this.setter = setter;
  }

  @Override
  public Definition definition() {
    return definition;
  }

  @Override
  public boolean mayBlock() {
    return callback;
  }

  @Override
  public Number value() {
    if (!everRead) {
      everRead = true;
    }
    try {
      return getter.get();
    } catch (Throwable e) {
      if (!warned.getAndSet(true)) {
        Log.warn(
            "the callback of "
                + definition.name()
                + " threw "
                + e
                + ". The event has no value whenever it does.");
      }
      return Double.NaN;
    }
  }

  @Override
  public double read() {
    return value().doubleValue();
  }

  @Override
  public long readLong() {
    Number value = value();
    if (Double.isNaN(value.doubleValue())) {
      return lastLong;
    }
    lastLong = value.longValue();
    return value.longValue();
  }

  @Override
  public void write(Number value) {
    Consumer<Number> target = setter;
    if (target != null) {
      target.accept(value);
    }
  }

  @Override
  public void retire() {
    Number last = everRead ? value() : (Number) Double.NaN;
    getter = () -> last;
    setter = null;
  }
}
