package io.codaprof.internal.meter;

import io.codaprof.internal.events.EventSource;
import io.codaprof.internal.record.Recording;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.DoubleSupplier;

/** An event whose value the test decides. */
final class TestEvent implements EventSource {
  final List<Listener> listeners = new CopyOnWriteArrayList<>();
  volatile double value;
  volatile DoubleSupplier reader = () -> value;
  private final Definition definition;

  TestEvent(String name, Scope scope, boolean instant) {
    this(name, scope, instant, "things");
  }

  TestEvent(String name, Scope scope, boolean instant, String unit) {
    definition = new Definition(name, "About " + name, unit, false, instant, false, scope);
  }

  static TestEvent in(Recording recording, String name, Scope scope) {
    TestEvent event = new TestEvent(name, scope, false);
    recording.measurement.events().register(event);
    return event;
  }

  void add(double amount) {
    synchronized (this) {
      value += amount;
    }
    if (definition.scope() == Scope.ANNOUNCED) {
      listeners.forEach(listener -> listener.changed(amount));
    }
  }

  @Override
  public Definition definition() {
    return definition;
  }

  @Override
  public double read() {
    return reader.getAsDouble();
  }

  @Override
  public void addListener(Listener listener) {
    listeners.add(listener);
  }

  @Override
  public void removeListener(Listener listener) {
    listeners.remove(listener);
  }
}
