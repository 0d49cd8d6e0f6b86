package io.codaprof.internal.agent.probe;

import io.codaprof.internal.ThreadRef;
import io.codaprof.internal.record.Recorders;
import io.codaprof.internal.record.Tie;
import io.codaprof.internal.tasks.Submission;
import org.jspecify.annotations.Nullable;

/** The probes that tell a trace how threads depend on each other. They throw nothing. */
public final class Ties {
  private Ties() {}

  /** Initializes the classes, which would stay unusable if that failed on a full stack. */
  public static void prepare() {
    Tie.values();
  }

  public static void starts(@Nullable Object thread) {
    try {
      if (thread instanceof Thread child) {
        tell(Tie.START, ThreadRef.idOf(child));
      }
    } catch (Throwable notNow) {
      // The trace lacks this tie.
    }
  }

  /** A join with a time limit may have given up. */
  public static void joined(Object thread) {
    try {
      if (thread instanceof Thread child && !child.isAlive()) {
        tell(Tie.JOIN, ThreadRef.idOf(child));
      }
    } catch (Throwable notNow) {
      // The trace lacks this tie.
    }
  }

  public static void releases(@Nullable Object object) {
    try {
      tell(Tie.RELEASE, System.identityHashCode(object));
    } catch (Throwable notNow) {
      // The trace lacks this tie.
    }
  }

  public static void awaited(Object object) {
    try {
      tell(Tie.AWAIT, System.identityHashCode(object));
    } catch (Throwable notNow) {
      // The trace lacks this tie.
    }
  }

  /**
   * A thread that has recorded nothing yet, such as one that only counts down, joins a lone rank.
   */
  private static void tell(Tie tie, long subject) {
    Recorders rank =
        Recorders.ofAllRanks().size() == 1
            ? Recorders.ofAllRanks().get(0)
            : Submission.rankOfThisThread(Recorders.ofAllRanks());
    if (rank != null) {
      rank.current().meter().ties(tie, subject);
    }
  }
}
