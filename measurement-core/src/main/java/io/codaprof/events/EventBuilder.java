package io.codaprof.events;

import io.codaprof.internal.events.CounterValue;
import io.codaprof.internal.events.EventGroup;
import io.codaprof.internal.events.EventRegistry;
import io.codaprof.internal.events.EventSource;
import io.codaprof.internal.events.EventSource.Definition;
import io.codaprof.internal.events.EventSource.Scope;
import io.codaprof.internal.events.Multiset;
import io.codaprof.internal.events.Polled;
import io.codaprof.internal.events.RecordedValues;
import io.codaprof.internal.events.Variable;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Describes an event, and exports it as one of several kinds. Unless told otherwise, an event is
 * read-only and a delta: readers see its change since they started.
 *
 * <p>A counter, recorder or counting set that is exported twice in the same words is shared. Any
 * other event replaces an earlier one of its name.
 */
public final class EventBuilder {
  private final EventRegistry registry;
  private final String name;
  private String description = "";
  private String unit = "occ";
  private boolean instant;
  private boolean writable;

  EventBuilder(EventRegistry registry, String name) {
    this.registry = registry;
    this.name = name;
  }

  /** What {@code coda avail} and the profile say about the event. */
  public EventBuilder description(String text) {
    description = Objects.requireNonNull(text, "the description is null");
    return this;
  }

  /**
   * Such as {@code sec} or {@code bytes}. The default is {@code occ}, for occurrences. A rate, such
   * as {@code B/s}, gets a minimum and a maximum in the profile in place of a sum.
   */
  public EventBuilder unit(String text) {
    unit = Objects.requireNonNull(text, "the unit is null");
    return this;
  }

  /** Readers see the value itself, such as the length of a queue, and not its change. */
  public EventBuilder instant() {
    instant = true;
    return this;
  }

  /** Readers may set the value. Only for variables and counters. */
  public EventBuilder writable() {
    writable = true;
    return this;
  }

  /** Exports a variable that is read only when somebody asks. */
  public Event variable(AtomicLong variable) {
    Objects.requireNonNull(variable, "the variable is null");
    return polled(true, false, variable::get, value -> variable.set(value.longValue()));
  }

  /**
   * Exports a field or array element of type long, int, double or float.
   *
   * @param coordinates none for a static field, else the object, or the array and the index
   */
  public Event variable(VarHandle handle, Object... coordinates) {
    Variable variable = new Variable(name, handle, coordinates, writable);
    return polled(variable.isIntegral(), false, variable::get, variable::set);
  }

  /**
   * Exports a function that any thread may call at any time. As a metric it is called on a thread
   * of Coda's, and loses readings if it is slow or blocks. If it throws, the event has no value for
   * that read.
   */
  public Event longCallback(LongSupplier callback) {
    requireReadOnly("a callback");
    return polled(true, true, callback::getAsLong, null);
  }

  /** As {@link #longCallback}, for fractions. */
  public Event doubleCallback(DoubleSupplier callback) {
    requireReadOnly("a callback");
    return polled(false, true, callback::getAsDouble, null);
  }

  /** Exports a counter. A profile charges each change to the call path that makes it. */
  public Counter counter() {
    return new Counter(
        registry, registry.share(new CounterValue(definition(true, Scope.ANNOUNCED))));
  }

  /** As {@link #counter}, for fractions. */
  public DoubleCounter doubleCounter() {
    return new DoubleCounter(
        registry, registry.share(new CounterValue(definition(false, Scope.ANNOUNCED))));
  }

  /** Exports a series of values: their sum under this name, and {@code :CNT} and quantiles. */
  public ValueRecorder recorder() {
    requireReadOnly("a recorder");
    RecordedValues series = registry.share(new RecordedValues(definition(false, Scope.ANNOUNCED)));
    series.statistics().forEach(registry::register);
    return new ValueRecorder(registry, series);
  }

  /** Exports a set that counts equal elements. Its number is the sum of the counts. */
  public <T> CountingSet<T> countingSet() {
    requireReadOnly("a counting set");
    return new CountingSet<>(
        registry, registry.share(new Multiset(definition(true, Scope.ANNOUNCED))));
  }

  /** Exports the sum of other events. It is instant if they all are. */
  public Group sum(Event... members) {
    return group(EventGroup.Operator.SUM, members);
  }

  /** Exports the least present value of other events, as an instant event. */
  public Group min(Event... members) {
    return group(EventGroup.Operator.MIN, members);
  }

  /** Exports the greatest present value of other events, as an instant event. */
  public Group max(Event... members) {
    return group(EventGroup.Operator.MAX, members);
  }

  private Group group(EventGroup.Operator operator, Event... members) {
    requireReadOnly("a group");
    List<EventSource> sources = new ArrayList<>();
    for (Event member : members) {
      sources.add(member.source);
    }
    EventGroup fold = new EventGroup(definition(false, Scope.PROCESS), operator, sources);
    registry.register(fold);
    return new Group(registry, fold);
  }

  private Event polled(
      boolean integral,
      boolean callback,
      Supplier<Number> getter,
      @Nullable Consumer<Number> setter) {
    Polled source = new Polled(definition(integral, Scope.PROCESS), callback, getter, setter);
    registry.register(source);
    return new Event(registry, source);
  }

  private Definition definition(boolean integral, Scope scope) {
    return new Definition(name, description, unit, integral, instant, writable, scope);
  }

  private void requireReadOnly(String kind) {
    if (writable) {
      throw new IllegalStateException(
          name + " is " + kind + ", which cannot be writable. Use a variable or a counter.");
    }
  }
}
