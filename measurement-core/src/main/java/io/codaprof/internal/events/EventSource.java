package io.codaprof.internal.events;

/** One event that can be read as a number. Any thread may use it. */
public interface EventSource {
  /** Whose doing a change of the value is. */
  enum Scope {
    /** Each thread has a value of its own, and reads that. */
    THREAD,
    /** One value for the rank, which changes without Coda seeing who did it. */
    PROCESS,
    /** One value for the JVM, which several ranks may share. */
    JVM,
    /** One value for the rank. Listeners hear of each change, on the thread that makes it. */
    ANNOUNCED
  }

  /**
   * What an event is.
   *
   * @param name such as {@code sde:::Library::event} or {@code jvm:::cpu_time}
   * @param unit as in a CUBE file: {@code sec}, {@code bytes}, {@code occ} or the library's own
   * @param integral whether its values are longs
   * @param instant whether the value itself counts, and not its change
   */
  record Definition(
      String name,
      String description,
      String unit,
      boolean integral,
      boolean instant,
      boolean writable,
      Scope scope) {}

  /** Somebody who wants the event's values. An event that nobody wants may stop recording. */
  interface Listener {
    /** An event of the scope {@link Scope#ANNOUNCED} has changed by this much. */
    default void changed(double amount) {}
  }

  Definition definition();

  /** The value now, not its change. It never throws; NaN means that there is none to be had. */
  double read();

  /** The same without rounding, for an integral event. */
  default long readLong() {
    return (long) read();
  }

  /** Another thread's value of an event of the scope {@link Scope#THREAD}, or NaN. */
  default double readOf(long threadId) {
    return Double.NaN;
  }

  /** The value as a {@code Long} if the event is integral and has one, else as a {@code Double}. */
  default Number value() {
    double value = read();
    if (definition().integral() && !Double.isNaN(value)) {
      return readLong();
    }
    return value;
  }

  /** Sets the value of a writable event. */
  default void write(Number value) {
    throw new UnsupportedOperationException(definition().name());
  }

  /** Whether a read runs code of the application, which may be slow or get stuck. */
  default boolean mayBlock() {
    return definition().scope() == Scope.PROCESS;
  }

  /** Whether some changes are missing, or were read late. */
  default boolean lostReadings() {
    return false;
  }

  /** The event is withdrawn, and must no longer call its library. */
  default void retire() {}

  default void addListener(Listener listener) {}

  default void removeListener(Listener listener) {}
}
