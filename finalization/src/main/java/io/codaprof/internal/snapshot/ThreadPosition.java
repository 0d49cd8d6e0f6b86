package io.codaprof.internal.snapshot;

import java.util.List;
import java.util.Objects;

/**
 * Where a thread stood, or several that stood alike.
 *
 * @param count how many threads; the name is that of the first
 * @param path the open regions, outermost first. The middle of a long one is {@link #GAP}
 * @param millis how long the innermost has been open on all of them, or {@link #UNKNOWN}
 * @param blocked whether it is in an MPI call and does nothing there but wait
 * @param awaited the call goes on when one of these ends. Empty if they are not known
 */
public record ThreadPosition(
    String name,
    int count,
    List<String> path,
    long millis,
    boolean blocked,
    List<MpiOperation> awaited) {
  public static final String GAP = "...";
  public static final long UNKNOWN = -1;

  public ThreadPosition {
    Objects.requireNonNull(name);
    path = List.copyOf(path);
    awaited = List.copyOf(awaited);
  }

  /** The innermost open region, or nothing. */
  public String region() {
    return path.isEmpty() ? "" : path.get(path.size() - 1);
  }
}
