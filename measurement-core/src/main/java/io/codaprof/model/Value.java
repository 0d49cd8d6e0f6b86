package io.codaprof.model;

import io.codaprof.internal.record.Recorders;
import org.jspecify.annotations.Nullable;

/** A number of the program that expressions use, made by {@link Models#value}. Thread-safe. */
public final class Value {
  private final String name;

  /** Null if Coda is off. */
  private final @Nullable Recorders recorders;

  private final int id;

  Value(String name, @Nullable Recorders recorders, int id) {
    this.name = name;
    this.recorders = recorders;
    this.id = id;
  }

  /**
   * Adds one instance on the present call path. Where the thread has done so before, this allocates
   * nothing and takes no lock. NaN and infinite numbers are left out, with a warning.
   */
  public void capture(double number) {
    if (recorders != null) {
      recorders.current().capture(id, number);
    }
  }

  /** The value's name. */
  @Override
  public String toString() {
    return name;
  }
}
