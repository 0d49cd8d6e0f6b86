package io.codaprof.internal.finalization;

import io.codaprof.internal.systemtree.SystemTree;
import io.codaprof.internal.unification.Reduction;
import io.codaprof.internal.unification.SystemTreeReduction;
import java.io.IOException;
import java.util.Optional;

/**
 * Joins system trees where selection has left some ranks without a process. These send no bytes.
 */
final class OccupiedTrees implements Reduction<Optional<SystemTree>> {
  private final SystemTreeReduction trees = new SystemTreeReduction();

  @Override
  public byte[] encode(Optional<SystemTree> value) {
    return value.isEmpty() ? new byte[0] : trees.encode(value.get());
  }

  @Override
  public Optional<SystemTree> decode(byte[] message) throws IOException {
    return message.length == 0 ? Optional.empty() : Optional.of(trees.decode(message));
  }

  @Override
  public Optional<SystemTree> merge(Optional<SystemTree> lower, Optional<SystemTree> higher)
      throws IOException {
    if (lower.isEmpty() || higher.isEmpty()) {
      return lower.isEmpty() ? higher : lower;
    }
    return Optional.of(trees.merge(lower.get(), higher.get()));
  }
}
