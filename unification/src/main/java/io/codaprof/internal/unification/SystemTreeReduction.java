package io.codaprof.internal.unification;

import io.codaprof.internal.systemtree.SystemTree;
import java.io.IOException;

/** Joins the system trees of all ranks. */
public final class SystemTreeReduction implements Reduction<SystemTree> {
  @Override
  public byte[] encode(SystemTree value) {
    return value.encode();
  }

  @Override
  public SystemTree decode(byte[] message) throws IOException {
    return SystemTree.decode(message);
  }

  @Override
  public SystemTree merge(SystemTree lower, SystemTree higher) throws Failure {
    try {
      return lower.merge(higher);
    } catch (IllegalArgumentException rankInBoth) {
      throw Failure.inconsistent(String.valueOf(rankInBoth.getMessage()));
    }
  }
}
