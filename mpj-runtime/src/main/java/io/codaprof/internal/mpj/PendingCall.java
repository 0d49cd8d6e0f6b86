package io.codaprof.internal.mpj;

import io.codaprof.internal.snapshot.MpiOperation;
import java.util.List;

/**
 * The MPI call that a thread is in.
 *
 * @param region the name of the call that the program made
 * @param sinceNanos when it began, by {@link System#nanoTime}
 * @param spins whether MPJ waits in it without sleeping
 * @param awaited it goes on when one of these ends. Empty if they are not known
 */
public record PendingCall(
    String region, long sinceNanos, boolean spins, List<MpiOperation> awaited) {}
