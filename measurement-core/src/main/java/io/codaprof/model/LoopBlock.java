package io.codaprof.model;

import io.codaprof.internal.record.Recorders;
import org.jspecify.annotations.Nullable;

/**
 * A block around a whole loop, made by {@link Models#loop}. Its model is its trip count times that
 * of one iteration.
 *
 * <pre>{@code
 * try (var scope = CG.enter()) {
 *   while (residual > tolerance) {
 *     CG.iteration();
 *     residual = step();
 *   }
 * }
 * }</pre>
 */
public final class LoopBlock extends Block {
  private final Value trips;

  LoopBlock(String name, @Nullable Recorders recorders, int id, Value trips) {
    super(name, recorders, id);
    this.trips = trips;
  }

  /** Counts one iteration. Call it inside this loop, and outside the blocks within it. */
  public void iteration() {
    trips.capture(1);
  }
}
