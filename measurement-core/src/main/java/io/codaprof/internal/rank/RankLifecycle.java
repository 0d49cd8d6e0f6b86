package io.codaprof.internal.rank;

import io.codaprof.internal.Privileged;
import org.jspecify.annotations.Nullable;

/** The measurement of one rank, with the means to end it. */
public interface RankLifecycle {
  Measurement measurement();

  /** Tells a rank that began in code without MPJ which MPJ is its own. */
  void bind(ClassLoader mpj);

  /** Writes the profile together with the other ranks, once. Never throws. */
  void finish();

  /** As {@link #finish}, from the program's code. */
  default void finishPrivileged() {
    new Privileged<@Nullable Void>() {
      @Override
      public @Nullable Void run() {
        finish();
        return null;
      }
    }.call();
  }
}
