package io.codaprof.model;

import io.codaprof.Region;
import io.codaprof.internal.record.Recorders;
import io.codaprof.internal.record.Unrecorded;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Region} that becomes a function of the model, made by {@link Models#block}. No filter
 * excludes it.
 */
public sealed class Block permits LoopBlock {
  private final String name;

  /** Null if Coda is off. */
  private final @Nullable Recorders recorders;

  private final int id;

  Block(String name, @Nullable Recorders recorders, int id) {
    this.name = name;
    this.recorders = recorders;
    this.id = id;
  }

  /** Begins one execution. End it by closing the result or by {@link #exit}, not both. */
  public final Region.Scope enter() {
    return recorders == null ? Unrecorded.SCOPE : recorders.current().enter(id);
  }

  /** Ends the execution, and with a warning any region that is still open inside it. */
  public final void exit() {
    if (recorders != null) {
      recorders.current().exit(id);
    }
  }

  /** The block's name. */
  @Override
  public final String toString() {
    return name;
  }
}
