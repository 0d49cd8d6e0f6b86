package io.codaprof.internal.events;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A group of events. Its first members decide its type and scope. */
public final class EventGroup implements EventSource {
  /** How two values become one. */
  public enum Operator {
    SUM,
    MIN,
    MAX;

    Number apply(Number a, Number b) {
      if (a instanceof Long x && b instanceof Long y) {
        return this == SUM ? x + y : this == MIN ? Math.min(x, y) : Math.max(x, y);
      }
      double x = a.doubleValue();
      double y = b.doubleValue();
      return this == SUM ? x + y : this == MIN ? Math.min(x, y) : Math.max(x, y);
    }
  }

  /** The offset keeps a member's past from looking like a change when it joins. */
  private record Member(EventSource source, Number offset) {}

  /** One lock for all groups, or two additions at once could close a cycle. */
  private static final Object STRUCTURE = new Object();

  private final Definition definition;
  private final Operator operator;
  private final List<Member> members = new CopyOnWriteArrayList<>();
  private final Listeners audience = new Listeners();
  private final Listener relay =
      new Listener() {
        @Override
        public void changed(double amount) {
          if (definition.scope() == Scope.ANNOUNCED) {
            audience.tell(amount);
          }
        }
      };
  private volatile long lastLong;

  public EventGroup(Definition wanted, Operator operator, List<EventSource> first) {
    boolean integral = !first.isEmpty();
    boolean instant = !first.isEmpty();
    boolean announced = !first.isEmpty() && operator == Operator.SUM;
    for (EventSource source : first) {
      integral &= source.definition().integral();
      instant &= source.definition().instant();
      announced &= source.definition().scope() == Scope.ANNOUNCED;
      if (!holds(source)) {
        members.add(new Member(source, 0L));
      }
    }
    this.operator = operator;
    this.definition =
        new Definition(
            wanted.name(),
            wanted.description(),
            wanted.unit(),
            integral,
            instant || wanted.instant() || operator != Operator.SUM,
            false,
            announced ? Scope.ANNOUNCED : Scope.PROCESS);
  }

  public void add(EventSource source) {
    Definition added = source.definition();
    if (definition.integral() && !added.integral()) {
      throw refusal(added, "the group began with longs. Begin with a double, or with no member.");
    } else if (definition.scope() == Scope.ANNOUNCED && added.scope() != Scope.ANNOUNCED) {
      throw refusal(added, "the group began with counters. Begin with this one, or with none.");
    }
    Number past = definition.instant() || audience.isEmpty() ? (Number) 0L : source.value();
    Number offset =
        Double.isNaN(past.doubleValue()) ? (Number) 0L : EventArithmetic.minus(0L, past);
    synchronized (STRUCTURE) {
      if (isWithin(source)) {
        throw refusal(added, "the group would contain itself.");
      }
      if (!holds(source)) {
        members.add(new Member(source, offset));
        if (!audience.isEmpty()) {
          source.addListener(relay);
        }
      }
    }
  }

  private IllegalArgumentException refusal(Definition added, String reason) {
    return new IllegalArgumentException(
        added.name() + " cannot join " + definition.name() + ": " + reason);
  }

  private boolean holds(EventSource source) {
    return members.stream().anyMatch(member -> member.source.equals(source));
  }

  private boolean isWithin(EventSource source) {
    return equals(source)
        || (source instanceof EventGroup group
            && group.members.stream().anyMatch(member -> isWithin(member.source)));
  }

  @Override
  public Definition definition() {
    return definition;
  }

  /** NaN if a member has no value, and for the minimum or maximum of nothing. */
  @Override
  public Number value() {
    Number result = null;
    for (Member member : members) {
      Number value = EventArithmetic.plus(member.source.value(), member.offset);
      result = result == null ? value : operator.apply(result, value);
    }
    if (result == null) {
      return operator == Operator.SUM ? 0.0 : Double.NaN;
    }
    return definition.integral() ? result : (Number) result.doubleValue();
  }

  @Override
  public boolean mayBlock() {
    for (Member member : members) {
      if (member.source.mayBlock()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public double read() {
    return value().doubleValue();
  }

  @Override
  public long readLong() {
    Number value = value();
    long result = Double.isNaN(value.doubleValue()) ? lastLong : value.longValue();
    lastLong = result;
    return result;
  }

  @Override
  public void addListener(Listener listener) {
    synchronized (STRUCTURE) {
      if (audience.isEmpty()) {
        members.forEach(member -> member.source.addListener(relay));
      }
      audience.add(listener);
    }
  }

  @Override
  public void removeListener(Listener listener) {
    synchronized (STRUCTURE) {
      audience.remove(listener);
      if (audience.isEmpty()) {
        members.forEach(member -> member.source.removeListener(relay));
      }
    }
  }
}
