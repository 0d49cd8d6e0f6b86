package io.codaprof.internal.snapshot;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Where a rank stood when it took a snapshot. The names of its components, and of those within, are
 * stored in partial profiles.
 *
 * @param detail the exception's class and origin, or the signal, or empty
 * @param omittedThreads how many more had a region open
 * @param busyThread the name of a thread that may yet communicate without being woken, or empty
 * @param requests the non-blocking operations that the program has not completed
 * @param allRequests whether it has no others
 * @param collectives how many the rank has begun on each communicator, by its context
 * @param allCollectives whether it has begun none on any other
 */
public record RankPosition(
    RankPosition.Ending ending,
    String detail,
    List<ThreadPosition> threads,
    int omittedThreads,
    String busyThread,
    List<MpiOperation> requests,
    boolean allRequests,
    Map<Integer, Long> collectives,
    boolean allCollectives) {

  /** What a snapshot of version 1 says. */
  public static final RankPosition UNKNOWN =
      new RankPosition(Ending.UNKNOWN, "", List.of(), 0, "", List.of(), false, Map.of(), false);

  /** Why the rank ended. */
  public enum Ending {
    UNKNOWN,
    /** It had not. */
    RUNNING,
    /** An exception left {@code main}. */
    EXCEPTION,
    /** The main thread ended, by a return or by an exception that Coda did not see. */
    MAIN_ENDED,
    /** One of its threads called {@code System.exit}. */
    EXIT,
    SIGNAL,
    /** Another rank or the launcher ended its JVM. */
    JVM_ENDED
  }

  public RankPosition {
    Objects.requireNonNull(ending);
    Objects.requireNonNull(detail);
    Objects.requireNonNull(busyThread);
    threads = List.copyOf(threads);
    requests = List.copyOf(requests);
    collectives = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(collectives)));
  }

  public boolean isKnown() {
    return ending != Ending.UNKNOWN || !threads.isEmpty();
  }
}
