package io.codaprof.internal.trace.walk;

import io.codaprof.internal.trace.LogIndex;
import java.util.List;

/**
 * The log of a rank in the terms of the whole trace.
 *
 * @param paths the trace's id for each of its call paths
 * @param communicators the trace's communicator for each of its groups
 */
@SuppressWarnings("ArrayRecordComponent") // Nobody changes or compares it.
record UnifiedLog(
    LogIndex index,
    int[] paths,
    List<TracedCommunicator> communicators,
    List<TracedThread> threads) {}
